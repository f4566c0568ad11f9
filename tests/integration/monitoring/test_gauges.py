"""What the API reads from the record, what it shows in an outage, and how outcomes are counted."""

import asyncio
import re
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client import REGISTRY

from citeloom_common.bus.events import Topic
from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.jobs.job import Cause, Job
from citeloom_common.jobs.ledger import save_job
from citeloom_common.process.ports import listen
from citeloom_common.records.schedule import wake
from citeloom_common.stores import open_stores
from citeloom_common.worker import metrics
from citeloom_common.worker.health import Health
from citeloom_consolidator.metrics import measured, start_at_zero
from citeloom_domain.memory import keys
from citeloom_query_api.base.context import Context
from citeloom_query_api.http.telemetry import outcome_of
from citeloom_query_api.monitoring import collector, gauges
from tests.support.ports import free_port
from tests.support.waiting import until

HOUR = 3600
AGE = "MATCH (j:Job) WHERE j.id IN $ids SET j.changed_at = j.changed_at - $seconds * 1000"
ADD_WORKSPACES = "CREATE (:Workspace {name: 'lab'}), (:Workspace {name: 'draft', expires_at: 1})"
ADD_OWNERS = "UNWIND $owners AS owner CREATE (a:Item:Agenda {workspace: 'lab'}) SET a += owner"


async def add_job(system, workspace, job_id, topic, **state):
    job = Job(workspace=workspace, id=job_id, topic=topic, generation=1, correlation_id="test", **state)
    await system.stores.graph.within(workspace).atomically(lambda transaction: save_job(transaction, job))


def nonzero(backlog, name):
    (gauge,) = [each for each in backlog.collect() if each.name == name]
    return {" ".join(sample.labels.values()): sample.value for sample in gauge.samples if sample.value}


def in_hours(ages):
    return {labels: int(seconds // HOUR) for labels, seconds in ages.items()}


async def test_jobs_and_owners_of_all_workspaces_are_counted_with_their_ages(system, monkeypatch):
    backlog, now, graph = collector.BacklogCollector(), datetime.now(UTC), system.stores.graph
    await backlog.refresh(graph, now)
    assert {sample.value for gauge in backlog.collect() for sample in gauge.samples} == {0}

    await system.cypher(ADD_WORKSPACES)
    await add_job(system, "default", "old", Topic.PDF_UPLOADED)
    await add_job(system, "lab", "new", Topic.PDF_UPLOADED, status="processing")
    await add_job(system, "lab", "done", Topic.LINKS_RESOLVED, status="done")
    await add_job(system, "lab", "capped", Topic.RULES_APPLIED, paused=Cause(code="cap", message="At the cap."))
    for workspace in ("default", "lab", "draft"):
        await add_job(system, workspace, "failed", Topic.PDF_UPLOADED, status="failed")
    await system.cypher(AGE, ids=["old"], seconds=2 * HOUR)
    await system.cypher(AGE, ids=["done", "capped", "failed"], seconds=9 * HOUR)
    ago = {hours: now - timedelta(hours=hours, minutes=10) for hours in (-1, 1, 3, 5, 9)}
    owners = [
        {"id": "busy", "changed_at": now, "first_changed_at": ago[3], "next_at": ago[-1]},
        {"id": "late", "next_at": ago[5], "failures": 2},
        {"id": "erased", "changed_at": ago[9], "first_changed_at": ago[9], "next_at": ago[9], "erasing": True},
        {"id": keys.owner_id(keys.LIBRARY)},
    ]
    await system.cypher(ADD_OWNERS, owners=owners)
    await graph.within("lab").atomically(lambda transaction: wake(transaction, keys.LIBRARY))
    await backlog.refresh(graph, now)

    assert nonzero(backlog, "citeloom_jobs") == {
        "parser pdf.uploaded pending": 2,
        "parser pdf.uploaded dead_letter": 2,
        "extractor rules.applied paused": 1,
    }
    assert in_hours(nonzero(backlog, "citeloom_backlog_age_seconds")) == {"parser pdf.uploaded": 2}
    assert nonzero(backlog, "citeloom_owners_due") == {"change": 2, "schedule": 1}
    assert nonzero(backlog, "citeloom_owners_failing") == {"schedule": 1}
    assert in_hours(nonzero(backlog, "citeloom_owner_wait_seconds")) == {"change": 3, "schedule": 5}

    monkeypatch.setattr(collector, "FRESH_SECONDS", 0)
    assert not backlog.collect()


@pytest.mark.outage
async def test_an_outage_is_named_and_leaves_no_old_count(system, monkeypatch):
    monkeypatch.setattr(gauges, "CHECK_SECONDS", 0.2)
    await system.start("vectors")
    settings = system.settings(api_health=True, health_port=free_port(), sweep_interval=0.2)
    url = f"http://127.0.0.1:{settings.health_port}"

    async def shows(is_up):
        text = (await system.http.get(f"{url}/metrics")).text
        is_counted = bool(re.search(r"^citeloom_jobs{", text, re.MULTILINE))
        is_ready = (await system.http.get(f"{url}/health/ready")).is_success
        return f'citeloom_store_up{{store="neo4j"}} {is_up:.1f}' in text and is_counted == is_ready == is_up

    async with open_stores(settings) as stores, gauges.monitored(context := Context(settings, stores, None)):
        assert (await system.http.get(f"{url}/health/ready")).status_code == 503
        await stores.prepare()
        context.prepared.set()
        await until(lambda: shows(True))
        backlog = collector.BacklogCollector()
        await backlog.refresh(stores.graph, context.clock())

        await system.cut("neo4j")
        await until(lambda: shows(False))
        with pytest.raises(StoreDown):
            await backlog.refresh(stores.graph, context.clock())
        assert not backlog.collect()

        await system.restore("neo4j")
        await until(lambda: shows(True))
    assert not gauges.BACKLOG.collect()


async def test_the_api_leaves_the_health_port_to_a_worker_with_the_same_settings(system):
    settings = system.settings(health_port=free_port())
    with listen(settings.health_host, settings.health_port):
        async with gauges.monitored(Context(settings, system.stores, None)) as health:
            assert health.port == 0


def test_a_worker_that_has_lost_nats_drops_its_count_of_the_queue():
    health, labels = Health(), {"topic": Topic.PDF_UPLOADED}
    metrics.BACKLOG.labels(**labels).set(7)

    health.report({"neo4j": "Neo4j does not answer."})
    assert REGISTRY.get_sample_value("citeloom_backlog", labels) == 7
    health.report({"nats": "NATS does not answer."})
    assert REGISTRY.get_sample_value("citeloom_backlog", labels) is None


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        (None, "done"),
        (ValueError(), "failed"),
        (StoreDown("Down."), "interrupted"),
        (Superseded("Lost."), "interrupted"),
        (asyncio.CancelledError(), "interrupted"),
    ],
)
def test_a_cycle_fails_only_by_its_own_fault(error, outcome):
    def count():
        return REGISTRY.get_sample_value("citeloom_cycles_total", {"kind": "weekly", "outcome": outcome})

    start_at_zero()
    before = count()

    with pytest.raises(type(error)) if error else nullcontext(), measured("weekly"):
        if error:
            raise error

    assert count() == before + 1


def test_statuses_are_sorted_by_whose_fault_they_are():
    outcomes = {202: "answered", 307: "answered", 404: "refused", 429: "throttled", 500: "failed", 503: "unavailable"}

    assert {status: outcome_of(status) for status in outcomes} == outcomes
