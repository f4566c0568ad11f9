"""An outage of a store pauses work, uses up no attempts, and ends by itself."""

import asyncio
from contextlib import suppress

import httpx
import pytest

from citeloom_common.bus import files
from citeloom_common.bus.events import Topic
from citeloom_common.embedding import endpoint
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Query
from citeloom_common.jobs.ledger import lock_job
from citeloom_common.worker import delivery
from tests.support.library import Library, assert_problem, steps
from tests.support.papers import FENBENCH, QUILLNET
from tests.support.waiting import LIMIT_SECONDS, until


@pytest.mark.parametrize("store", ["neo4j", "nats", "vectors"])
@pytest.mark.outage
@pytest.mark.swept
async def test_work_in_hand_waits_out_an_outage(system, store):
    began, cut = asyncio.Event(), asyncio.Event()

    async def meets_the_outage(run, work):
        began.set()
        await cut.wait()
        return await run(work)

    async def parser_is_unready():
        return not await system.is_ready("parser")

    system.configure(max_attempts=1)
    await system.start(without=["parser"])
    await system.start_altered("parser", meets_the_outage)
    library = await system.workspace("lab")
    paper = await library.upload(QUILLNET)
    await began.wait()

    await system.cut(store)
    cut.set()
    await until(parser_is_unready)
    refused = await library.request("POST", "/search", json={"query": "bittern"})
    if store == "nats" and "qdrant" in system.links:  # Search then needs no NATS, and an upload does.
        refused = await library.request("POST", "/documents", files={"file": ("other.pdf", FENBENCH)})
    assert_problem(refused, 503, "store_unavailable")
    assert refused.headers["retry-after"]
    assert_problem(await system.http.get("/health/ready"), 503, "store_unavailable")
    for name in ("query-api", "parser"):
        assert (await system.http.get(f"{system.health[name]}/health/live")).status_code == 200
    await asyncio.sleep(3)  # Past the ack wait.

    await system.restore(store)
    await library.settle()
    document = await library.document(paper)
    assert (document["status"], steps(document, "retrying")) == ("done", [])
    await until(lambda: system.is_ready("parser"))
    assert (await library.search("bittern nests"))[0]["document_id"] == paper


async def test_a_full_file_store_is_not_reported_as_a_silent_one(system):
    await system.start("query-api", "vectors")
    library = await system.workspace("lab")
    async with system.stores.bus.jetstream() as jetstream:
        config = (await jetstream.stream_info(files.STREAM)).config
        await jetstream.update_stream(config.evolve(max_bytes=len(QUILLNET) // 2))

    refused = await library.request("POST", "/documents", files={"file": ("paper.pdf", QUILLNET)})

    assert_problem(refused, 503, "store_unavailable")
    assert "maximum bytes exceeded" in refused.json()["detail"]
    assert await library.all("/documents") == []


@pytest.mark.outage
async def test_services_started_before_their_stores_wait_for_them(system):
    async def api_answers():
        return "query-api" in system.health and (await probe()) is not None

    async def critic_names_the_cause():
        with suppress(httpx.TransportError):
            return "NATS does not answer." in (await system.http.get(f"{system.health['critic']}/health/ready")).text

    async def probe():
        try:
            return await Library(system.http, "default").request("GET", "/status")
        except Exception:
            return None

    await system.cut("neo4j")
    await system.cut("nats")
    starting = asyncio.create_task(system.start())
    await until(api_answers)
    assert_problem(await probe(), 503, "store_unavailable")
    await until(critic_names_the_cause)

    await system.restore("neo4j")
    await system.restore("nats")
    await starting

    assert (await Library(system.http, "default").add(QUILLNET))["status"] == "done"


@pytest.mark.parametrize("status", [503, 504])
async def test_an_embedding_endpoint_that_is_down_costs_no_attempts(system, embedder, status):
    system.configure(max_attempts=1, **embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    known = await library.add(FENBENCH)

    embedder.status, asked = status, len(embedder.texts)
    paper = await library.upload(QUILLNET)
    await until(lambda: len(embedder.texts) > asked + 3)
    found = await library.call("POST", "/search", json={"query": "peat drainage"})
    embedder.status = 200
    await library.settle()

    assert (found["items"][0]["document_id"], len(found["warnings"])) == (known["id"], 1)
    assert (await library.document(paper))["status"] == "done"


async def test_a_paper_that_the_endpoint_never_answers_fails_and_frees_its_worker(system, embedder, monkeypatch):
    monkeypatch.setattr(endpoint, "REQUEST_SECONDS", 3)
    system.configure(concurrency=1, max_attempts=2, **embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    embedder.held_words.add("bittern")

    silent = await library.upload(QUILLNET)
    other = await library.add(FENBENCH)

    (letter,) = await library.all("/dead-letters")
    assert (letter["id"], letter["error"]["code"], other["status"]) == (silent, "timed_out", "done")


async def test_a_transaction_that_never_ends_in_time_fails_its_source(system):
    async def endless(transaction):
        while True:
            await transaction.rows(Query("test", "RETURN 1"))
            await asyncio.sleep(0.05)

    system.configure(max_attempts=1)
    await system.start(without=["linker"])
    await system.start_altered("linker", lambda _, work: work.workspace.graph.atomically(endless, seconds=0.1))
    library = await system.workspace("lab")

    document = await library.add(QUILLNET)

    assert (document["status"], document["stage"], document["error"]["code"]) == ("failed", "linker", "timed_out")


async def test_running_out_of_time_behind_a_lock_costs_no_attempts(system):
    async def waits_its_turn(run, work):
        async def take_lock(transaction):
            tries.append(work.source_id)
            await lock_job(transaction, held)

        await work.workspace.graph.atomically(take_lock, seconds=2)
        return await run(work)

    async def hold(transaction):
        await lock_job(transaction, held)
        uploads.append(await library.upload(QUILLNET))
        await until(lambda: len(tries) > 1)

    tries, uploads = [], []
    system.configure(max_attempts=1)
    await system.start()
    library = await system.workspace("lab")
    held = (await library.add(FENBENCH))["id"]
    await system.stop("critic")
    await system.start_altered("critic", waits_its_turn)

    await system.stores.graph.within("lab").atomically(hold, seconds=LIMIT_SECONDS)
    await library.settle()

    assert (await library.document(uploads[0]))["status"] == "done"


async def test_a_stalled_writer_loses_its_lock_and_its_late_commit_fails(system, library):
    paper = (await library.add(QUILLNET))["id"]
    locked, woken = asyncio.Event(), asyncio.Event()

    async def stall(transaction):
        await lock_job(transaction, paper)
        locked.set()
        await woken.wait()
        return "committed late"

    stalled = asyncio.create_task(system.stores.graph.within(library.name).atomically(stall, seconds=1))
    await locked.wait()
    await library.call("POST", f"/documents/{paper}/reprocess")
    woken.set()

    with pytest.raises(StoreDown):
        await stalled
    await library.settle()
    assert (await library.document(paper))["status"] == "done"


@pytest.mark.swept
async def test_a_paper_that_the_endpoint_keeps_turning_away_is_paused_and_frees_its_worker(
    system, embedder, monkeypatch
):
    monkeypatch.setattr(delivery, "MAX_REFUSALS", 2)
    system.configure(concurrency=1, max_attempts=1, **embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    embedder.refused_words.add("bittern")

    refused = await library.upload(QUILLNET)
    assert (await library.add(FENBENCH))["status"] == "done"
    causes = [step["cause"]["code"] for step in (await library.document(refused))["history"] if step["cause"]]
    assert set(causes) == {"source_refused"}

    async def has_finished():
        return (await library.document(refused))["status"] == "done"

    embedder.refused_words.clear()
    await until(has_finished)


async def test_a_topic_whose_worker_has_gone_is_unattended(system):
    async def is_unattended():
        return not await system.stores.queue.is_attended(Topic.LINKS_RESOLVED)

    await system.start("critic")
    await until(lambda: system.stores.queue.is_attended(Topic.LINKS_RESOLVED))
    await system.stop("critic")

    assert await until(is_unattended)
