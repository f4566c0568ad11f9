"""A real Prometheus scrapes the six services. Each is a process, since one registry would hide who exports what."""

import asyncio
import re
import time
from contextlib import suppress

import psutil

from citeloom_common.records.api_keys import EVERY_WORKSPACE, create_key
from citeloom_launcher.services import API, STAGES, VECTORS
from tests.support.folders import ROOT
from tests.support.library import Library
from tests.support.llm import Refusal, ScriptedModel
from tests.support.waiting import until
from tests.system.monitoring.files import SELECTOR, alerts, expressions, panels, read
from tests.system.monitoring.prometheus import running_prometheus

SERVICES = (*STAGES, API)
SETTINGS = {"max_attempts": 2, "require_keys": True, "consolidation_share": 1, "ack_wait": 30}
SPARE_SCRAPES, SCRAPE_SECONDS = 6, 5
WORKSPACE = "fen-lab"
SOUND = "Ada Venn drained Hollow Fen in 1998, and measured how fast its peat sank in the years after."
DOOMED = "The Marrowgate survey found that the sedge of Hollow Fen had returned within ten years of the flood."


def answer(name, data):
    if name == "chat":
        return "Ada Venn did."
    return Refusal(500) if "Marrowgate" in str(data) else {"entities": [], "relations": [], "claims": []}


async def test_every_panel_and_alert_has_its_data(system, tmp_path):
    with ScriptedModel(answer) as model:
        system.configure(api_health=True, **model.settings(), **SETTINGS)
        await system.start(VECTORS)
        processes = dict(zip(SERVICES, await asyncio.gather(*map(system.spawn, SERVICES)), strict=True))
        with running_prometheus(system.http, tmp_path, health_addresses(processes)) as prometheus:
            _, key = await create_key(system.stores.graph, EVERY_WORKSPACE, "write", "operator", all_users=True)
            library = Library(system.http, WORKSPACE, key)
            await library.call("PUT")
            await look_up(system, library)
            await check_the_start(prometheus)

            await work(library)
            await look_up(system, library)
            processes["parser"].kill()
            processes["parser"].wait()
            await library.upload("Nobody is left to read this.", "late.txt")
            await until_seen(prometheus)

            await at_a_later_scrape_if_need_be(lambda: check_the_values(prometheus, model))
            await at_a_later_scrape_if_need_be(lambda: check_the_panels(prometheus))
            await check_the_names(prometheus)


def health_addresses(processes):
    ports = {name: psutil.Process(each.pid).environ()["CITELOOM_HEALTH_PORT"] for name, each in processes.items()}
    return {name: f"127.0.0.1:{port}" for name, port in ports.items()}


async def look_up(system, library):
    assert (await system.http.get("/metrics")).status_code == 401
    assert (await system.http.get("/health/live")).is_success
    await library.search("peat")
    await library.call("POST", "/recall", json={"user_id": "ilse", "query": "Where is the fen?"})


async def check_the_start(prometheus):
    """Before anything has happened, each service has its own counters at 0, and no other's."""

    async def all_are_ready():
        return await prometheus.by("job", "citeloom_ready") == dict.fromkeys(SERVICES, 1)

    await until(all_are_ready)
    dead = await prometheus.series('citeloom_messages_total{outcome="dead_letter"}')
    own = {(name, name, 0) for name in ("parser", "extractor", "linker", "critic")}
    assert {(labels["job"], labels["stage"], value) for labels, value in dead} == own | {("linker", "eraser", 0)}
    for counter in ("tokens", "calls", "errors"):
        exporters = await prometheus.by("job", f"sum by (job) (citeloom_llm_{counter}_total)")
        assert exporters == dict.fromkeys(set(SERVICES) - {"parser"}, 0)
    assert await prometheus.by("job", 'sum by (job) (citeloom_cycles_total{outcome="failed"})') == {"consolidator": 0}
    assert await prometheus.by("job", 'citeloom_requests_total{outcome="failed"}') == {API: 0}


async def work(library):
    documents = [await library.upload(text, "note.txt") for text in (SOUND, DOOMED)]
    await library.settle()
    sound, doomed = [await library.document(each) for each in documents]
    assert (sound["status"], doomed["status"]) == ("done", "failed"), sound["warnings"]
    assert (await library.call("POST", "/cycles", json={"kind": "daily", "wait": True}))["status"] == "done"
    question = {"user_id": "ilse", "message": "Who drained it?", "read_only": True, "token_budget": 0}
    await library.call("POST", "/chat", json=question)


async def until_seen(prometheus):
    now = time.time()

    async def is_seen():
        return (
            await prometheus.series(f"min(timestamp(up)) > {now}")
            and await prometheus.series('citeloom_backlog_age_seconds{stage="parser"} > 0')
            and await prometheus.series('ALERTS{alertname="CiteloomServiceDown", job="parser"}')
        )

    await until(is_seen)


async def at_a_later_scrape_if_need_be(check):
    """The consolidator works in its own time, and a busy machine can miss a scrape."""
    for _ in range(SPARE_SCRAPES):
        with suppress(AssertionError):
            return await check()
        await asyncio.sleep(SCRAPE_SECONDS)
    return await check()


async def check_the_values(prometheus, model):
    async def shown(title, label=None):
        (panel,) = [each for each in panels() if each["title"] == title]
        values = await prometheus.by(label, panel["targets"][0]["expr"])
        return {name: value for name, value in values.items() if value}

    assert await shown("Backlog", "stage") == {"parser": 1}
    assert await shown("Dead letters") == {None: 1}
    assert (await shown("Age of the backlog", "stage")).keys() == {"parser"}
    assert (
        (await shown("Retries", "stage")).keys() == (await shown("New dead letters", "stage")).keys() == {"extractor"}
    )
    assert (await shown("Memory cycles", "kind")).keys() == {"upkeep", "daily"}
    assert (await shown("Model latency", "until")).keys() == {"reply", "first_piece"}
    assert "500" in await shown("Model errors", "cause")
    assert "CiteloomNewDeadLetters" in await shown("Firing alerts", "alertname")
    assert await shown("Stores", "store") == {"neo4j": 1, "nats": 1, "vectors": 1}
    tokens = await prometheus.by("direction", "sum by (direction) (citeloom_llm_tokens_total)")
    assert tokens == {direction: model.usage()[f"{direction}_tokens"] for direction in ("input", "output")}
    assert await prometheus.by(None, "sum(citeloom_llm_request_seconds_count)") == {None: len(model.requests)}


async def check_the_panels(prometheus):
    for panel in panels():
        for target in panel["targets"]:
            series = await prometheus.series(target["expr"])
            assert series, f"{panel['title']} has no data"
            in_legend = set(re.findall(r"{{(\w+)}}", target.get("legendFormat", "")))
            assert all(in_legend <= labels.keys() for labels, _ in series), panel["title"]


async def check_the_names(prometheus):
    """Of metrics, labels and their values: in the queries, in the series that promtool is given, and in the manual."""
    everything = await prometheus.get("series", **{"match[]": '{__name__=~".+"}'})
    labels_of = {}
    for labels in everything:
        for label, value in labels.items():
            labels_of.setdefault(labels["__name__"], {}).setdefault(label, set()).add(value)

    for metric, matchers in {found for expression in expressions() for found in SELECTOR.findall(expression)}:
        assert metric in labels_of
        for label, patterns in re.findall(r'(\w+)[=!~]+"([^"]*)"', matchers):
            for pattern in patterns.split("|"):
                assert any(re.fullmatch(pattern, value) for value in labels_of[metric][label]), (metric, pattern)
    for given in (each["series"] for test in read("alerts.test.yml")["tests"] for each in test["input_series"]):
        assert set(re.findall(r"(\w+)=", given)) <= labels_of[SELECTOR.match(given)[1]].keys(), given

    rules = [rule for group in (await prometheus.get("rules"))["groups"] for rule in group["rules"]]
    assert {rule["name"]: rule["health"] for rule in rules} == dict.fromkeys(alerts(), "ok")
    exported = {re.sub(r"_(bucket|count|sum)$", "", name) for name in labels_of if not name.endswith("_created")}
    documented = set(re.findall(r"`(citeloom_\w+)", (ROOT / "docs/operations.md").read_text()))
    assert {name for name in exported if name.startswith("citeloom_")} == documented
    assert not [labels for labels in everything if re.search(rf"{WORKSPACE}|ilse|\bdoc_", str(labels))]
