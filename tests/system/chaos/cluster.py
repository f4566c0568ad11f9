"""Three nats-servers on loopback, which form one JetStream cluster."""

import secrets

from citeloom_common.bus import queue
from citeloom_common.process.tasks import retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_launcher.children import Command
from citeloom_launcher.programs import ensure_nats
from citeloom_launcher.stores import NATS_HALT_SIGNS
from tests.support.ports import free_port
from tests.support.waiting import until

NODES = ("nats-1", "nats-2", "nats-3")
CONFIG = """\
server_name: {name}
listen: "127.0.0.1:{port}"
authorization {{ user: citeloom, password: "{password}" }}
jetstream {{ store_dir: ".", sync_interval: always }}
cluster {{ name: citeloom, listen: "127.0.0.1:{route_port}", routes: [{routes}] }}
"""


def start_cluster(processes, folder):
    """Returns each node's URL."""
    program, password = ensure_nats(Settings().cache_dir), secrets.token_hex(8)
    ports = {name: (free_port(), free_port()) for name in NODES}
    routes = ", ".join(f'"nats://127.0.0.1:{route_port}"' for _, route_port in ports.values())
    for name, (port, route_port) in ports.items():
        home = folder / name
        home.mkdir()
        config = CONFIG.format(name=name, port=port, route_port=route_port, routes=routes, password=password)
        (home / "nats.conf").write_text(config)
        processes.add(Command(name, [str(program), "--config", "nats.conf"], {}, home, NATS_HALT_SIGNS))
    return {name: f"nats://citeloom:{password}@127.0.0.1:{port}" for name, (port, _) in ports.items()}


async def stream_info(bus, stream=queue.STREAM):
    async def ask():
        async with bus.jetstream() as jetstream:
            return await jetstream.stream_info(stream)

    return await retry_with_backoff(ask, longest_wait=0.3)


async def leader_of(bus, stream=queue.STREAM):
    """Its leader's name, once all three copies are current."""

    async def leader():
        cluster = (await stream_info(bus, stream)).cluster
        return sum(bool(peer.current) for peer in cluster.replicas or ()) == len(NODES) - 1 and cluster.leader

    return await until(leader)
