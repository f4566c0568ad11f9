"""Citeloom as a team runs it: a process for each service, Neo4j, and a NATS cluster."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import httpx

from citeloom_common.graph.store import Query
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.stores import open_stores
from citeloom_launcher.children import Command
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.plan import CITELOOM
from citeloom_launcher.services import API, NAMES
from citeloom_launcher.stores import neo4j_command
from tests.support.ports import free_port
from tests.support.system import NO_TLS
from tests.support.tokens import make_tokens
from tests.support.waiting import LIMIT_SECONDS, until
from tests.system.chaos.cluster import NODES, start_cluster
from tests.system.chaos.processes import Processes

NEO4J = "neo4j"
# The stages that take locks have a second process, which goes on while the first is stalled.
LOCKERS = ("linker", "linker-2", "critic", "critic-2")
SERVICES = tuple(dict.fromkeys((*NAMES, *LOCKERS)))
# Only waits are shortened. Attempts, and the limits of transactions, are as in production.
OPTIONS = {"ack_wait": 3, "sweep_interval": 5, "retry_delay": 0.2, "consolidation_delay": 0, "consolidation_share": 1}
IN_HAND = re.compile(r"^citeloom_messages_in_hand\S* (\S+)$", re.MULTILINE)


class Deployment:
    def __init__(self, processes, settings, stores, http, disk):
        self.processes = processes
        self.settings = settings
        self.stores = stores
        self.http = http
        self.disk = disk
        self._ports = {name: free_port() for name in SERVICES}

    def start_services(self):
        for name, port in self._ports.items():
            own = self.settings.model_copy(update={"health_port": port}).as_environment()
            # A killed parser leaves its scratch files.
            environment = own | {"TMPDIR": str(self.settings.data_dir / "tmp")}
            self.processes.add(Command(name, [*CITELOOM, "worker", name.removesuffix("-2")], environment))

    async def until_ready(self, *names):
        async def is_ready():
            self.processes.require_alive()
            return all([await self._ask(name, "/health/ready") for name in names or SERVICES])

        await until(is_ready)

    async def in_hand(self, *names):
        """How many messages these workers hold, by their own count."""
        pages = await asyncio.gather(*(self._ask(name, "/metrics") for name in names))
        return sum(float(count) for page in pages for count in IN_HAND.findall(page))

    async def cypher(self, text, **parameters):
        return await retry_with_backoff(
            lambda: self.stores.graph.read(Query("test", text), **parameters), longest_wait=0.3
        )

    async def _ask(self, name, path):
        port = self.settings.port if name == API else self._ports[name]
        with suppress(httpx.TransportError):
            response = await self.http.get(f"http://127.0.0.1:{port}{path}", timeout=2)
            return response.text if response.is_success else ""
        return ""


@asynccontextmanager
async def deployed(path, logs, disk, **options):
    folder, port = DataFolder(path), free_port()
    folder.prepare()
    with Processes(logs) as processes:
        urls = ",".join(start_cluster(processes, path).values())
        given = Settings(data_dir=path, port=free_port(), nats_url=urls, nats_replicas=len(NODES), **OPTIONS | options)
        command = neo4j_command(given, folder, port)
        # The graph grows from nothing, which would have every statement planned again and again.
        config = command.folder / "conf" / "neo4j.conf"
        config.write_text(re.sub("(?<=min_replan_interval=).*", "1h", config.read_text()))
        processes.add(command)
        settings = folder.with_local_stores(given, {NEO4J: port})
        url = f"http://127.0.0.1:{settings.port}"
        async with (
            open_stores(settings) as stores,
            httpx.AsyncClient(base_url=url, timeout=LIMIT_SECONDS, trust_env=False, verify=NO_TLS) as http,
        ):
            deployment = Deployment(processes, settings, stores, http, disk)
            # They all start at once on empty stores, and so race to migrate and to make the streams.
            deployment.start_services()
            await make_tokens(settings)
            await deployment.until_ready()
            await retry_with_backoff(stores.prepare)
            yield deployment
