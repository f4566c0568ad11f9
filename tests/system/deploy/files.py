"""The deployment files, as the tools that read them see them."""

import json
import os
import subprocess
from functools import cache

import yaml

from citeloom_launcher.services import API, STAGES
from tests.support.folders import ROOT
from tests.support.programs import program

COMPOSE = ROOT / "docker-compose.yml"
OVERLAYS = ROOT / "deploy/k8s/overlays"
SERVICES = (*STAGES, API)
PASSWORDS = {
    "NEO4J_PASSWORD": "secret4neo4j",
    # NATS would read this one as a number, unless it is quoted.
    "NATS_PASSWORD": "12345678",
    "QDRANT_API_KEY": "secret4qdrant",
    "GRAFANA_PASSWORD": "secret4grafana",
}


def pinned_image(service):
    return yaml.safe_load(COMPOSE.read_text())["services"][service]["image"]


def variables_in(name):
    """The settings that Compose and Kubernetes both give a store."""
    lines = (OVERLAYS / "bundled" / name).read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if not line.startswith("#"))


def compose(*arguments, passwords=PASSWORDS):
    """With the example in place of a developer's own .env."""
    command = [program("docker-compose"), "--file", COMPOSE, "--env-file", ROOT / ".env.example", *arguments]
    return subprocess.run(command, env={"PATH": os.environ["PATH"]} | passwords, capture_output=True, text=True)


@cache
def compose_services():
    result = compose("--profile", "ollama", "config", "--format", "json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)["services"]


@cache
def built(overlay):
    result = subprocess.run([program("kustomize"), "build", OVERLAYS / overlay], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return list(yaml.load_all(result.stdout, yaml.CSafeLoader))


def named(overlay, *kinds):
    return {each["metadata"]["name"]: each for each in built(overlay) if each["kind"] in kinds}


def pods(overlay):
    workloads = named(overlay, "Deployment", "StatefulSet", "Job")
    return {name: workload["spec"]["template"] for name, workload in workloads.items()}


def environment_of(overlay, name, secret, pod_name=""):
    """What the kubelet gives the pod's container. `secret` holds the keys of the operator's Secret."""
    (container,) = pods(overlay)[name]["spec"]["containers"]
    variables = {}
    for source in container.get("envFrom", []):
        config = source.get("configMapRef")
        variables |= named(overlay, "ConfigMap")[config["name"]]["data"] if config else secret
    for variable in container.get("env", []):
        if source := variable.get("valueFrom"):
            value = pod_name if "fieldRef" in source else secret[source["secretKeyRef"]["key"]]
        else:
            value = variable["value"]
            for earlier, text in variables.items():
                value = value.replace(f"$({earlier})", text)
        variables[variable["name"]] = value
    return variables


def secret_for(overlay):
    """The keys that docs/operations.md asks for."""
    nats = {"NATS_PASSWORD": PASSWORDS["NATS_PASSWORD"]}
    if overlay == "external":
        nats = {"CITELOOM_NATS_URL": "tls://user:secret4nats@nats.example.com:4222"}
    return nats | {
        "CITELOOM_NEO4J_PASSWORD": PASSWORDS["NEO4J_PASSWORD"],
        "CITELOOM_QDRANT_API_KEY": PASSWORDS["QDRANT_API_KEY"],
    }
