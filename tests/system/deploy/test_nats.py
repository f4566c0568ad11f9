"""Both NATS configurations on real servers, with only their ports, hosts and folders changed."""

import re
import subprocess
from contextlib import AsyncExitStack, ExitStack, aclosing, suppress

import httpx
import nats
import pytest

from citeloom_common.bus.connection import Bus
from citeloom_common.bus.queue import STREAM
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_launcher.programs import ensure_nats
from tests.support.folders import ROOT
from tests.support.ports import free_port
from tests.support.system import NO_TLS
from tests.support.waiting import until
from tests.system.deploy.files import OVERLAYS, compose_services, environment_of, named, pods, secret_for
from tests.system.deploy.schemas import keda_source

PORTS = (4222, 6222, 8222)
PODS = ("nats-0", "nats-1", "nats-2")


class Server:
    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        self.ports = {port: free_port() for port in PORTS}

    def start(self, stack, config, variables):
        config = re.sub("|".join(map(str, PORTS)), lambda port: str(self.ports[int(port[0])]), config)
        config = config.replace('"/data"', '"."').replace("/tmp/", "").replace("45GB", "1GB")
        config = config.replace("cluster {", 'cluster {\n  host: "127.0.0.1"')
        config = re.sub(r"http_port: (\d+)", r'http: "127.0.0.1:\1"', config)
        (self.folder / "nats.conf").write_text(config)
        command = [ensure_nats(Settings().cache_dir), "--config", "nats.conf", "--addr", "127.0.0.1", "--log", "log"]
        self.process = subprocess.Popen(command, cwd=self.folder, env=variables)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)

    async def get(self, http, path):
        assert self.process.poll() is None
        with suppress(httpx.TransportError):
            response = await http.get(f"http://127.0.0.1:{self.ports[8222]}{path}")
            return response.is_success and response.json()


@pytest.fixture
async def http():
    async with aclosing(httpx.AsyncClient(trust_env=False, verify=NO_TLS)) as client:
        yield client


async def check_guarded_and_durable(server, http):
    assert (await server.get(http, "/jsz"))["config"]["sync_always"]
    with pytest.raises(nats.errors.Error, match="Authorization Violation"):
        await nats.connect(f"nats://127.0.0.1:{server.ports[4222]}", allow_reconnect=False)


async def test_a_client_that_is_refused_as_it_reconnects_keeps_trying(tmp_path):
    server = Server(tmp_path / "nats")
    bus = Bus(Settings(nats_url=f"nats://user:right@127.0.0.1:{server.ports[4222]}"))
    async with AsyncExitStack() as closing:
        closing.push_async_callback(bus.close)
        for password in ("right", "wrong", "right"):
            with ExitStack() as stack:
                server.start(stack, f"port: 4222\nauthorization {{ user: user, password: {password} }}", {})
                await retry_with_backoff(bus.connect)
                if password == "right":
                    await until(lambda: bus.is_connected)
                else:
                    await until(lambda: "authentication error" in (server.folder / "log").read_text())


async def test_composes_server_takes_the_services_password_and_syncs_each_write(tmp_path, http):
    services, server = compose_services(), Server(tmp_path / "nats")
    with ExitStack() as stack:
        server.start(stack, (ROOT / "deploy/compose/nats.conf").read_text(), services["nats"]["environment"])
        await until(lambda: server.get(http, "/healthz"))
        await check_guarded_and_durable(server, http)
        url = services["parser"]["environment"]["CITELOOM_NATS_URL"]
        async with await nats.connect(url.replace("nats:4222", f"127.0.0.1:{server.ports[4222]}")) as client:
            await client.jetstream().account_info()


async def test_the_three_servers_form_a_cluster_whose_lag_keda_can_read(tmp_path, http):
    servers = {pod: Server(tmp_path / pod) for pod in PODS}
    config = (OVERLAYS / "bundled/nats.conf").read_text()
    (container,) = pods("bundled")["nats"]["spec"]["containers"]

    def here(text):
        return re.sub(r"(nats-\d)\.nats:(\d+)", lambda at: f"127.0.0.1:{servers[at[1]].ports[int(at[2])]}", text)

    with ExitStack() as stack:
        for pod, server in servers.items():
            variables = environment_of("bundled", "nats", secret_for("bundled"), pod)
            server.start(stack, config, {name: here(value) for name, value in variables.items()})
        for server in servers.values():
            for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
                path = container[probe]["httpGet"]["path"]
                await until(lambda server=server, path=path: server.get(http, path))
            await check_guarded_and_durable(server, http)

        urls = here(environment_of("bundled", "parser", secret_for("bundled"))["CITELOOM_NATS_URL"]).split(",")
        async with await nats.connect(urls) as client:
            await queue_five_and_take_two(client.jetstream(timeout=30), "chunks-parsed")
            assert await lag_as_keda_reads_it(servers, http, "chunks-parsed") == (3, 2)

        hook = [part.replace("/tmp/", "") for part in container["lifecycle"]["preStop"]["exec"]["command"]]
        leaving = servers["nats-0"]
        subprocess.run([ensure_nats(Settings().cache_dir), *hook[1:]], cwd=leaving.folder, check=True)
        await until(lambda: "lame duck" in (leaving.folder / "log").read_text())


def test_keda_can_turn_each_route_into_a_servers_address():
    """It puts the first part of a route's host before the endpoint, and expects that to be the server's name."""
    routes = environment_of("bundled", "nats", secret_for("bundled"))["ROUTES"]
    cluster, service = named("bundled", "StatefulSet")["nats"]["spec"], named("bundled", "Service")["nats"]["spec"]
    assert re.findall(r"@([^.]+)\.", routes) == [f"nats-{number}" for number in range(cluster["replicas"])] == [*PODS]
    endpoint = named("bundled", "ConfigMap")["nats-monitoring"]["data"]["endpoint"]
    assert endpoint == f"{cluster['serviceName']}.citeloom.svc:8222"
    assert (service["clusterIP"], service["publishNotReadyAddresses"]) == ("None", True)


async def queue_five_and_take_two(jetstream, consumer):
    async def make_stream():
        # Just after an election, the leader may not yet count the others as present.
        with suppress(nats.js.errors.APIError):
            return await jetstream.add_stream(name=STREAM, subjects=["work"], retention="workqueue", num_replicas=3)

    await until(make_stream)
    subscription = await jetstream.pull_subscribe("work", consumer)
    for _ in range(5):
        await jetstream.publish("work")
    assert len(await subscription.fetch(2, timeout=30)) == 2


async def lag_as_keda_reads_it(servers, http, name):
    """Follows the scaler's source, which must still read each field that is read here."""
    source = (keda_source() / "pkg/scalers/nats_jetstream_scaler.go").read_text()

    def read(answer, field):
        assert f'json:"{field}"' in source
        return answer.get(field)

    account = named("bundled", "ConfigMap")["nats-monitoring"]["data"]["account"]
    about = await servers["nats-0"].get(http, "/varz")
    assert not read(about, "connect_urls")
    assert len(read(read(about, "cluster"), "urls")) == len(servers)
    for pod, server in servers.items():
        answer = await server.get(http, f"/jsz?acc={account}&consumers=true&config=true")
        assert read(read(answer, "meta_cluster"), "cluster_size") == len(servers)
        (details,) = [each for each in read(answer, "account_details") if read(each, "name") == account]
        for stream in read(details, "stream_detail") or []:
            for consumer in read(stream, "consumer_detail") or []:
                if (stream["name"], consumer["name"], read(consumer["cluster"], "leader")) == (STREAM, name, pod):
                    return read(consumer, "num_pending"), read(consumer, "num_ack_pending")
    raise AssertionError("No server says that it leads the consumer.")
