"""Real servers: containers where a Docker engine answers, and otherwise the launcher's own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

import docker

from citeloom_common.settings import Settings
from citeloom_launcher.children import Reaper
from citeloom_launcher.folder import DataFolder, write_private
from citeloom_launcher.plan import store_commands
from tests.support.folders import store_folder
from tests.support.ports import free_port

KEPT_VARIABLE = "TEST_SERVERS"
KEPT_FILE = "servers.json"
NEO4J_TUNING = {
    # The graph grows and is emptied all the time, which would have every statement planned again.
    "dbms.cypher.min_replan_interval": "24h",
    "server.memory.query_cache.per_db_cache_num_entries": "5000",
    # A plan would otherwise depend on which test's data was there when the indexes were last sampled.
    "db.index_sampling.background_enabled": "false",
    # With ALL the server gives the driver a read timeout, for which it starts a task at every read.
    "server.bolt.connection_keep_alive_for_requests": "STREAMING",
}
# The planner makes much short-lived garbage, and the default collector's own threads take time from the tests.
JAVA_TUNING = {"JDK_JAVA_OPTIONS": "-XX:+UseSerialGC -Xms1g -Xmn400m"}
HEAP_MB = 1536


def docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


def real_servers(folder):
    if kept := os.environ.get(KEPT_VARIABLE):
        return nullcontext(Settings(**json.loads((Path(kept) / KEPT_FILE).read_text())))
    return _containers() if docker_answers() else launched_servers(folder, tuned=True)


@contextmanager
def _containers():
    from testcontainers.community.nats import NatsContainer
    from testcontainers.community.neo4j import Neo4jContainer
    from testcontainers.community.qdrant import QdrantContainer

    from tests.system.deploy.files import pinned_image, variables_in

    tuning = variables_in("neo4j.env") | {
        f"NEO4J_{name.replace('_', '__').replace('.', '_')}": value for name, value in NEO4J_TUNING.items()
    }
    with (
        Neo4jContainer(pinned_image("neo4j"), password="test-password").with_envs(**tuning) as neo4j,
        NatsContainer(pinned_image("nats"), jetstream=True) as nats,
        QdrantContainer(pinned_image("qdrant"), api_key="test-key").with_envs(**variables_in("qdrant.env")) as qdrant,
    ):
        yield Settings(
            neo4j_url=neo4j.get_connection_url(),
            neo4j_password=neo4j.password,
            nats_url=nats.nats_uri(),
            qdrant_url=f"http://{qdrant.rest_host_address}",
            qdrant_api_key="test-key",
        )


@contextmanager
def launched_servers(path, tuned=False):
    """As `citeloom serve` runs them, or `tuned` for many short tests."""
    settings, folder = Settings(data_dir=path, **{"neo4j_heap_mb": HEAP_MB} if tuned else {}), DataFolder(path)
    folder.prepare()
    ports = {"neo4j": free_port(), "nats": free_port()}
    commands = store_commands(settings, folder, ports)
    if tuned:
        _tune(path / "neo4j" / "conf" / "neo4j.conf")
    reaper = Reaper()
    with ExitStack() as stack:
        for command in commands:
            log = stack.enter_context((folder.logs / f"{command.name}.log").open("w"))
            process = subprocess.Popen(
                command.arguments,
                env=os.environ | command.environment | (JAVA_TUNING if tuned else {}),
                cwd=command.folder,
                stdout=log,
                stderr=log,
                process_group=reaper.group,
            )
            stack.callback(process.wait)
        stack.callback(reaper.close)
        yield folder.with_local_stores(settings, ports)


def _tune(config):
    """Neo4j refuses a setting that is given twice."""
    kept = [line for line in config.read_text().splitlines() if line.partition("=")[0] not in NEO4J_TUNING]
    config.write_text("\n".join([*kept, *(f"{name}={value}" for name, value in NEO4J_TUNING.items())]))


def keep_servers(folder):
    """Run until stopped, for test runs that name the folder in TEST_SERVERS. Neo4j keeps its plans between them."""
    folder.mkdir(parents=True, exist_ok=True)
    with store_folder(folder) as data, launched_servers(data, tuned=True) as settings:
        addresses = {
            "neo4j_url": settings.neo4j_url,
            "neo4j_password": settings.neo4j_password.get_secret_value(),
            "nats_url": settings.nats_url.get_secret_value(),
        }
        write_private(folder / KEPT_FILE, json.dumps(addresses))
        print(f"Run tests with {KEPT_VARIABLE}={folder}", flush=True)
        stops = {signal.SIGINT, signal.SIGTERM}
        signal.pthread_sigmask(signal.SIG_BLOCK, stops)
        signal.sigwait(stops)


if __name__ == "__main__":
    keep_servers(Path(sys.argv[1]).resolve())
