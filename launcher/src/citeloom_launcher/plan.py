"""What `serve` runs: the stores that the settings do not name, and a process for each service."""

import socket
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from citeloom_common.process.ports import listen
from citeloom_common.process.terminal import announce
from citeloom_common.resources.embedding_model import find_model, model_folder
from citeloom_common.resources.english import english_is_present, make_english_importable
from citeloom_common.settings import Settings
from citeloom_launcher.children import Command
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.services import API, STAGES, VECTORS
from citeloom_launcher.stores import nats_command, neo4j_command

CITELOOM = [sys.executable, "-P", "-m", "citeloom_cli"]
CHILD_ENVIRONMENT = {
    # The services share the cores already, and idle threads of the maths libraries would spin on them.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


@dataclass(frozen=True)
class ServerPlan:
    # With the addresses of the local stores filled in.
    settings: Settings
    url: str
    ports: dict[str, int]
    # Each group stops before the next, so that work in hand can finish.
    groups: list[list[Command]]
    ready_urls: dict[str, str]


def plan_server(settings: Settings, folder: DataFolder, scale: Mapping[str, int]) -> ServerPlan:
    """Fetch what is missing, and choose the ports."""
    listen(settings.host, settings.port).close()
    _fetch_models(settings)
    workers = {f"{stage}-{number + 1}": stage for stage in STAGES for number in range(scale.get(stage, 1))}
    indexes = {} if settings.qdrant_url else {VECTORS: VECTORS}
    stores = [name for name, url in (("neo4j", settings.neo4j_url), ("nats", settings.nats_url)) if url is None]
    ports = choose_ports([*stores, *indexes, *workers], folder.runtime().ports, avoid=settings.port)
    joined = folder.with_local_stores(settings, ports)
    url = _own_url(settings)

    def services(names: Mapping[str, str]) -> list[Command]:
        return [_service(name, service, joined, folder, ports.get(name, 0)) for name, service in names.items()]

    return ServerPlan(
        joined,
        url,
        ports,
        [services({API: API} | workers), services(indexes), store_commands(settings, folder, ports)],
        {API: url} | {name: f"http://127.0.0.1:{ports[name]}" for name in workers | indexes},
    )


def store_commands(settings: Settings, folder: DataFolder, ports: Mapping[str, int]) -> list[Command]:
    makers = {"neo4j": neo4j_command, "nats": nats_command}
    return [make(settings, folder, ports[name]) for name, make in makers.items() if name in ports]


def choose_ports(names: list[str], earlier: Mapping[str, int], avoid: int = 0) -> dict[str, int]:
    """A free loopback port for each name: its earlier one where that is free."""
    ports: dict[str, int] = {}
    with ExitStack() as held:
        for wanted in (earlier, dict.fromkeys(names, 0)):
            for name in names:
                if name in wanted and name not in ports and (wanted[name] != avoid or not avoid):
                    with suppress(OSError):
                        listener = held.enter_context(socket.create_server(("127.0.0.1", wanted[name])))
                        ports[name] = listener.getsockname()[1]
    return ports


def _fetch_models(settings: Settings) -> None:
    if not settings.embedding_url:
        if not find_model(settings):
            announce(f"Fetching the embedding model {settings.embedding_model}")
        model_folder(settings)
    if not english_is_present(settings):
        announce("Fetching spaCy's English model")
    make_english_importable(settings)


def _service(name: str, service: str, settings: Settings, folder: DataFolder, health_port: int) -> Command:
    own = settings.model_copy(update={"health_host": "127.0.0.1", "health_port": health_port, "log_format": "json"})
    environment = CHILD_ENVIRONMENT | own.as_environment() | {"TMPDIR": str(folder.scratch)}
    return Command(name, [*CITELOOM, "worker", service], environment)


def _own_url(settings: Settings) -> str:
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"
