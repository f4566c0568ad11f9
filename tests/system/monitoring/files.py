"""What deploy/monitoring holds."""

import json
import re

import yaml

from tests.support.folders import ROOT

FOLDER = ROOT / "deploy/monitoring"
SELECTOR = re.compile(r"\b(citeloom_\w+|process_\w+|up|ALERTS)\b(\{[^}]*\})?")


def read(name):
    return yaml.safe_load((FOLDER / name).read_text())


def alerts():
    return {rule["alert"]: rule for group in read("alerts.yml")["groups"] for rule in group["rules"]}


def dashboards():
    return [json.loads(path.read_text()) for path in sorted(FOLDER.glob("grafana/dashboards/*.json"))]


def panels():
    """Also those of a collapsed row."""
    listed = [each for dashboard in dashboards() for each in dashboard["panels"]]
    return [each for outer in listed for each in (outer["panels"] if outer["type"] == "row" else [outer])]


def expressions():
    shown = [target["expr"] for panel in panels() for target in panel["targets"]]
    return shown + [rule["expr"] for rule in alerts().values()]
