"""Real servers: containers where a Docker engine answers, and otherwise the launcher's own."""

import json
import os
import re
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


def docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


def real_servers(folder):
    if kept := os.environ.get(KEPT_VARIABLE):
        return nullcontext(Settings(**json.loads((Path(kept) / KEPT_FILE).read_text())))
    return _containers() if docker_answers() else launched_servers(folder)


@contextmanager
def _containers():
    from testcontainers.community.nats import NatsContainer
    from testcontainers.community.neo4j import Neo4jContainer
    from testcontainers.community.qdrant import QdrantContainer

    from tests.system.deploy.files import pinned_image, variables_in

    # Each test empties the graph, which would have every statement planned again.
    tuning = variables_in("neo4j.env") | {"NEO4J_dbms_cypher_min__replan__interval": "1h"}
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
def launched_servers(path):
    settings, folder = Settings(data_dir=path), DataFolder(path)
    folder.prepare()
    ports = {"neo4j": free_port(), "nats": free_port()}
    commands = store_commands(settings, folder, ports)
    # Each test empties the graph, which would have every statement planned again.
    config = path / "neo4j" / "conf" / "neo4j.conf"
    config.write_text(re.sub("(?<=min_replan_interval=).*", "1h", config.read_text()))
    reaper = Reaper()
    with ExitStack() as stack:
        for command in commands:
            log = stack.enter_context((folder.logs / f"{command.name}.log").open("w"))
            process = subprocess.Popen(
                command.arguments,
                env=os.environ | command.environment,
                cwd=command.folder,
                stdout=log,
                stderr=log,
                process_group=reaper.group,
            )
            stack.callback(process.wait)
        stack.callback(reaper.close)
        yield folder.with_local_stores(settings, ports)


def keep_servers(folder):
    """Run until stopped, for test runs that name the folder in TEST_SERVERS. Neo4j keeps its plans between them."""
    folder.mkdir(parents=True, exist_ok=True)
    with store_folder(folder) as data, launched_servers(data) as settings:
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
