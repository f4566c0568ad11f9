"""docker-compose.yml, as `docker-compose config` reads it."""

import re
import shutil
import stat
import subprocess
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from citeloom_launcher.jars import locked_jars
from citeloom_launcher.programs import NATS_MODULE
from citeloom_launcher.stores import NEO4J_CONFIG
from tests.support.folders import ROOT
from tests.system.deploy.dockerfile import stages, variables_of
from tests.system.deploy.files import PASSWORDS, SERVICES, compose, compose_services, pinned_image, variables_in
from tests.system.deploy.settings import settings_from

DATA = {
    "nats": "/data",
    "neo4j": "/data",
    "qdrant": "/qdrant/storage",
    "prometheus": "/prometheus",
    "grafana": "/var/lib/grafana",
    "ollama": "/root/.ollama",
}


def test_everything_starts_but_ollama_which_has_a_profile():
    assert compose_services().keys() == {*SERVICES, *DATA}
    assert set(compose("config", "--services").stdout.split()) == compose_services().keys() - {"ollama"}


def test_every_container_is_pinned_checked_confined_and_on_loopback():
    for name, service in compose_services().items():
        assert re.fullmatch(r"[a-z0-9/-]+:v?\d+\.\d+\.\d+(-[a-z]+)?", service["image"]), name
        assert service["healthcheck"]["test"], name
        assert (service["restart"], service["cap_drop"]) == ("unless-stopped", ["ALL"]), name
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", [])), name


def test_data_is_in_named_volumes_and_mounted_files_exist():
    for name, folder in DATA.items():
        mounts = {mount["target"]: mount for mount in compose_services()[name]["volumes"]}
        assert (mounts[folder]["type"], mounts[folder]["source"]) == ("volume", name)
        for mount in mounts.values():
            assert mount["type"] == "volume" or (mount["read_only"] and Path(mount["source"]).exists()), mount


@pytest.mark.parametrize("missing", PASSWORDS)
def test_no_password_has_a_default(missing):
    result = compose("config", passwords={name: value for name, value in PASSWORDS.items() if name != missing})
    assert result.returncode != 0
    assert f"{missing} is missing a value" in result.stderr


def test_passwords_are_made_once_and_kept_private(tmp_path):
    def make():
        return subprocess.run([ROOT / "deploy/compose/make-env.sh"], cwd=tmp_path, capture_output=True).returncode

    shutil.copy(ROOT / ".env.example", tmp_path)
    assert make() == 0
    text = (tmp_path / ".env").read_text()
    made = dict(re.findall(r"^(\w+)=([0-9a-f]{48})$", text, re.MULTILINE))
    assert made.keys() == PASSWORDS.keys()
    assert len(set(made.values())) == len(made)
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    assert make() == 1
    assert (tmp_path / ".env").read_text() == text


@pytest.mark.parametrize("name", SERVICES)
def test_a_service_is_built_from_its_target_and_has_the_stores_passwords(name):
    services = compose_services()
    service, settings = services[name], settings_from(services[name]["environment"])
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (service["build"]["target"], service["image"]) == (name, f"citeloom/{name}:{release}")
    declared = {rest.split("=")[0] for steps in stages().values() for word, rest in steps if word == "ARG"}
    assert service["build"]["args"].keys() == declared
    assert service["read_only"]
    assert int(service["stop_grace_period"].removesuffix("s")) > settings.drain_timeout

    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == f"neo4j/{settings.neo4j_password.get_secret_value()}"
    assert services["qdrant"]["environment"]["QDRANT__SERVICE__API_KEY"] == settings.qdrant_api_key.get_secret_value()
    assert settings.nats_url.get_secret_value() == f"nats://citeloom:{PASSWORDS['NATS_PASSWORD']}@nats:4222"
    for other in ("nats", "neo4j", "qdrant", "prometheus", "ollama"):
        assert service["networks"].keys() & services[other]["networks"].keys(), other


def test_nothing_keeps_a_worker_from_being_scaled():
    for name in set(SERVICES) - {"query-api"}:
        assert not compose_services()[name].keys() & {"container_name", "hostname", "ports", "volumes"}, name


def test_prometheus_scrapes_each_service_where_its_image_serves_metrics():
    jobs = yaml.safe_load((ROOT / "deploy/monitoring/prometheus.yml").read_text())["scrape_configs"]
    scraped = {name: found["port"] for job in jobs for found in job["dns_sd_configs"] for name in found["names"]}
    assert scraped == {name: settings_from(variables_of(name)).health_port for name in SERVICES}


def test_the_stores_are_the_versions_that_are_tested_without_containers():
    neo4j = next(jar.version for jar in locked_jars() if jar.artifact == "neo4j")
    assert pinned_image("neo4j") == f"neo4j:{neo4j}-community"
    assert pinned_image("nats") == f"nats:{NATS_MODULE.split('@v')[1]}-alpine"
    client = version("qdrant-client").rsplit(".", 1)[0]
    assert pinned_image("qdrant").startswith(f"qdrant/qdrant:v{client}.")


def test_neo4j_keeps_the_launchers_settings_for_privacy_and_planning():
    given = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in variables_in("neo4j.env").items()
    }
    local = dict(line.split("=") for line in NEO4J_CONFIG.splitlines() if not line.startswith("#"))
    shared = {name: value for name, value in local.items() if re.search("cypher|retention|usage_report", name)}
    assert len(shared) == 4
    assert shared.items() <= given.items()
