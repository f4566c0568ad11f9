"""The alerts under promtool, and what the files of deploy/monitoring must agree on."""

import re
import subprocess
from itertools import product

import pytest

from citeloom_common.jobs.job import ROUTES
from citeloom_launcher.services import API, STAGES
from tests.support.folders import ROOT
from tests.system.monitoring.files import FOLDER, alerts, dashboards, expressions, panels, read
from tests.system.monitoring.promtool import promtool

# Each API process reports the same value of these, as each of a topic's workers does of the last.
OF_THE_INSTALL = re.compile(r"citeloom_(jobs|backlog_age_seconds|owners?_\w+|backlog)\b")
DEDUPLICATED = re.compile(r"(max( by \([^)]*\) )?|absent)\(\s*(max_over_time\()?$")


@pytest.mark.parametrize("command", ["check config --lint-fatal prometheus.yml", "test rules alerts.test.yml"])
def test_promtool_passes(command):
    done = subprocess.run([promtool(), *command.split()], cwd=FOLDER, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr


def test_each_alert_is_tested_firing_and_not():
    checks = [check for test in read("alerts.test.yml")["tests"] for check in test["alert_rule_test"]]

    assert {(each["alertname"], bool(each["exp_alerts"])) for each in checks} == set(product(alerts(), (True, False)))


def test_the_manual_says_what_to_do_for_each_alert():
    section = (ROOT / "docs/operations.md").read_text().partition("\n## Alerts\n")[2].partition("\n## ")[0]

    rows = dict(re.findall(r"^\| `(Citeloom\w+)` \| (\w+) \|", section, re.MULTILINE))

    assert rows == {name: rule["labels"]["severity"] for name, rule in alerts().items()}


def test_each_service_is_found_by_its_name_on_the_port_that_needs_no_key():
    jobs = {job["job_name"]: job["dns_sd_configs"][0] for job in read("prometheus.yml")["scrape_configs"]}

    assert {name: (each["names"], each["type"], each["port"]) for name, each in jobs.items()} == {
        name: ([name], "A", 9100) for name in (*STAGES, API)
    }


def test_a_stall_is_overlooked_on_the_topics_of_the_model_pass_alone():
    waiting, model_pass = [route.with_model for route in ROUTES.values()], set()
    while waiting:
        if topic := waiting.pop():
            model_pass.add(topic)
            waiting.append(ROUTES[topic].then)

    assert set(re.search(r'topic!~"(.*)"', alerts()["CiteloomStageStalled"]["expr"])[1].split("|")) == model_pass


def test_no_query_sums_replicas_of_one_value_or_masks_a_missing_metric():
    for expression in expressions():
        assert "vector(" not in expression
        for use in OF_THE_INSTALL.finditer(expression):
            assert DEDUPLICATED.search(expression[: use.start()]), expression


def test_grafana_is_given_the_data_source_that_its_panels_use():
    (source,) = read("grafana/provisioning/datasources/prometheus.yml")["datasources"]
    (provider,) = read("grafana/provisioning/dashboards/citeloom.yml")["providers"]

    assert (source["url"], provider["options"]["path"]) == ("http://prometheus:9090", "/etc/grafana/dashboards")
    assert source["jsonData"]["timeInterval"] == read("prometheus.yml")["global"]["scrape_interval"]
    for dashboard in dashboards():
        (variable,) = dashboard["templating"]["list"]
        assert (variable["name"], variable["current"]["value"]) == ("datasource", source["uid"])
    assert {panel["datasource"]["uid"] for panel in panels()} == {"${datasource}"}


def test_panels_have_their_own_ids_and_places():
    for dashboard in dashboards():
        ids = [panel["id"] for panel in dashboard["panels"]]
        places = [panel["gridPos"] for panel in dashboard["panels"]]
        cells = [(at["x"] + x, at["y"] + y) for at in places for x, y in product(range(at["w"]), range(at["h"]))]

        assert len(set(ids)) == len(ids)
        assert len(set(cells)) == len(cells)
        assert max(x for x, _ in cells) < 24
