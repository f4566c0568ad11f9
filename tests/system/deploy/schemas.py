"""Kubernetes' own schemas, and KEDA's from its source. An unknown field or kind is an error."""

import json
import os
import shutil
import subprocess
from functools import cache
from importlib.resources import files

import jsonschema
import yaml

from citeloom_common.resources.cache import fetch_once
from citeloom_common.settings import Settings
from tests.support.programs import program

# The oldest with `preStop.sleep` on by default, and the newest that kubernetes-validate holds.
KUBERNETES_VERSIONS = ("1.30", "1.37")
# Go will not fetch a module that needs a newer Go than itself.
KEDA_VERSION = "v2.20.2"
KEDA_MODULE = f"github.com/kedacore/keda/v2@{KEDA_VERSION}"
KEDA_KINDS = ("ScaledObject", "TriggerAuthentication")


def keda_source():
    def download(folder):
        go = shutil.which("go") or program("go", "go-nocgo")
        variables = os.environ | {"GOPATH": str(folder), "GOMODCACHE": str(folder), "GOFLAGS": "-modcacherw"}
        subprocess.run([go, "mod", "download", KEDA_MODULE], cwd=folder, env=variables, check=True)

    folder = Settings().cache_dir / f"check-keda-{KEDA_VERSION}"
    return fetch_once(folder, download, what="KEDA's source", advice="Only the tests need it.") / KEDA_MODULE


def keda_definition(kind):
    return keda_source() / f"config/crd/bases/keda.sh_{kind.lower()}s.yaml"


def faults(resource, version=KUBERNETES_VERSIONS[-1]):
    validator = _validator(resource["apiVersion"], resource["kind"], version)
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(resource)]


@cache
def _validator(api_version, kind, version):
    group, _, served = api_version.rpartition("/")
    if group == "keda.sh":
        versions = yaml.load(keda_definition(kind).read_text(), yaml.CSafeLoader)["spec"]["versions"]
        (schema,) = [each["schema"]["openAPIV3Schema"] for each in versions if each["name"] == served]
        return jsonschema.Draft4Validator(_closed(schema))
    # The package's own function reads a megabyte of definitions again for each resource.
    definitions = _definitions(version)
    wanted = {"group": group, "kind": kind, "version": served}
    (schema,) = [each for each in definitions.values() if wanted in each.get("x-kubernetes-group-version-kind", [])]
    return jsonschema.Draft202012Validator(schema | {"$defs": definitions})


@cache
def _definitions(version):
    path = files("kubernetes_validate") / f"kubernetes-json-schema/v{version}.0-local-strict/_definitions.json"
    return json.loads(path.read_text())["$defs"]


def _closed(schema):
    """An API server drops the fields that a custom resource's schema lacks, so a misspelt one would do nothing."""
    if "items" in schema:
        return schema | {"items": _closed(schema["items"])}
    if "properties" in schema:
        properties = {name: _closed(each) for name, each in schema["properties"].items()}
        return schema | {"properties": properties, "additionalProperties": False}
    return schema
