"""Event streams and waiting requests are woken by NATS, and cost no queries while nothing changes."""

import asyncio
from collections import Counter
from contextlib import nullcontext

import pytest

from citeloom_common.bus.changes import Listener, Signals
from citeloom_common.graph.store import Graph
from citeloom_common.records.api_keys import create_key, revoke_key
from citeloom_query_api.base import jobs
from citeloom_query_api.http.events import watcher
from citeloom_query_api.http.events.feeds import Snapshot, WorkspaceFeed
from citeloom_query_api.http.routes import memory as memory_routes
from citeloom_query_api.memory import unit_of_work
from citeloom_query_api.memory.consolidation import cycles
from tests.support.library import assert_problem
from tests.support.memory import Memory
from tests.support.waiting import LIMIT_SECONDS, until

NEVER = 10 * LIMIT_SECONDS
STREAMS = 20


@pytest.fixture
def signals_alone(monkeypatch):
    """With no fallback and no time limit, a change that is not signalled is never seen."""
    for module in (jobs, watcher):
        monkeypatch.setattr(module, "FALLBACK_SECONDS", NEVER)
    for module in (jobs, unit_of_work):
        monkeypatch.setattr(module, "ERASURE_WAIT_SECONDS", NEVER)
    for module in (memory_routes, cycles):
        monkeypatch.setattr(module, "WAIT_SECONDS", NEVER)


@pytest.fixture
def reads(monkeypatch):
    """How often each statement has been read."""
    counts, read = Counter(), Graph.read

    def counting(graph, query, **parameters):
        counts[query.name] += 1
        return read(graph, query, **parameters)

    monkeypatch.setattr(Graph, "read", counting)
    return counts


async def next_named(stream, wanted, **fields):
    async for name, data in stream:
        if name == wanted and fields.items() <= data.items():
            return data
    raise AssertionError(f"The stream ended with no such {wanted}.")


async def test_signals_alone_wake_streams_and_requests_and_all_streams_share_one_read(system, signals_alone, reads):
    system.configure(max_event_streams=STREAMS + 1)
    await system.start("vectors", "query-api")
    library, other = await system.workspace("lab"), await system.workspace("other")
    key, secret = await create_key(system.stores.graph, "lab", "read", "")
    keyed, *streams = [library.with_key(None if n else secret).events("/events") for n in range(STREAMS)]
    await asyncio.gather(*map(anext, [keyed, *streams]))
    await revoke_key(system.stores.graph, key.id)

    # No worker runs, so this change is the API's own.
    reads.clear()
    note = await library.upload("Herons nest at Fenwold.", "herons.txt")
    for stream in streams:
        await next_named(stream, "document", id=note, status="queued")
    assert [event async for event in keyed] == []
    assert reads["changed_documents"] in (1, 2)

    followed, last = library.events(f"/documents/{note}/events"), other.events("/events")
    await asyncio.gather(anext(followed), anext(last))
    refused = await other.request("GET", "/events")
    assert_problem(refused, 429, "too_many_streams")
    assert "CITELOOM_MAX_EVENT_STREAMS" in refused.json()["detail"]
    await last.aclose()

    async def has_room():
        async with system.http.stream("GET", f"{other.base}/events") as response:
            return response.is_success

    await until(has_room)

    saying = asyncio.create_task(Memory(library, "ilse").say("I live in Brackwater."))
    await until(lambda: reads["read_jobs"] >= 2)
    await system.start(without=["vectors", "query-api"])
    await saying
    # One read for each signal at most, however long the workers took to start.
    assert reads["read_jobs"] <= 15
    await next_named(followed, "document", status="done")
    await next_named(streams[0], "status", pending=0, documents={"done": 1})

    await system.start("consolidator")
    cycle = await library.call("POST", "/cycles", json={"user_id": "ilse", "kind": "daily", "wait": True})
    assert cycle["status"] == "done"
    assert (await library.request("DELETE")).status_code == 204
    for stream in streams:
        assert {name async for name, _ in stream} <= {"document", "status"}

    left_open = other.events("/events")
    await anext(left_open)
    await system.stop("query-api")
    assert [event async for event in left_open] == []


async def test_lost_signals_only_delay(library):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Signals, "listen", lambda _, workspace, listener: nullcontext(listener))
        for module in (jobs, watcher):
            patch.setattr(module, "FALLBACK_SECONDS", 0.2)
        patch.setattr(memory_routes, "WAIT_SECONDS", NEVER)
        stream = library.events("/events")
        await anext(stream)
        note = await library.upload("Herons nest at Fenwold.", "herons.txt")

        await next_named(library.events(f"/documents/{note}/events"), "document", status="done")
        await next_named(stream, "document", id=note, status="done")
        await Memory(library, "ilse").say("I live in Brackwater.")
        await stream.aclose()


async def test_a_listener_keeps_the_signals_of_its_own_jobs():
    listener = Listener({"a", "b"})
    for job_id in "acab":
        listener.hear(job_id)

    assert [await listener.changes(NEVER), await listener.changes(0)] == [{"a", "b"}, set()]


def test_a_slow_reader_gets_each_documents_latest_state_and_the_status_last():
    feed = WorkspaceFeed(None)
    feed.update(Snapshot(b"busy ", {"a": b"a1 ", "b": b"b1 "}))
    feed.update(Snapshot(b"busy ", {"a": b"a2 "}))
    assert feed.take() == b"b1 a2 busy "

    feed.update(Snapshot(b"busy ", {"a": b"a2 "}))
    assert not feed.has_news.is_set()
