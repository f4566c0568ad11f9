"""Twice equals once, and accepted means kept, whatever the queue does."""

import asyncio
import random

import pytest

from citeloom_common.bus.events import Topic
from citeloom_common.bus.queue import STREAM
from citeloom_common.jobs.ledger import read_job
from citeloom_common.worker import delivery
from tests.support.library import assert_problem, steps
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper
from tests.support.waiting import until

STATUS_ORDER = ["queued", "processing", "done"]


async def send(system, subject, body):
    async with system.stores.bus.jetstream() as jetstream:
        await jetstream.publish(subject, body.encode(), stream=STREAM)


async def drained(system):
    async def is_empty():
        return await system.queued() == 0

    await until(is_empty)


@pytest.mark.swept
async def test_a_job_longer_than_the_ack_wait_runs_once_and_a_replay_changes_nothing(system):
    runs = []

    async def slow(run, work):
        runs.append(work.event)
        await asyncio.sleep(10)
        return await run(work)

    system.configure(ack_wait=2)
    await system.start(without=["extractor"])
    for number in range(3):
        await system.start_altered("extractor", slow, f"extractor-{number}")
    library = await system.workspace("lab")
    padding = b"%" + random.Random(1).randbytes(2_600_000).hex().encode() + b"\n"
    large = QUILLNET + padding + QUILLNET[QUILLNET.rindex(b"startxref") :]

    document = await library.add(large)
    graph, holdings = await library.graph(), await system.holdings(library)
    for topic in (Topic.PDF_UPLOADED, Topic.CHUNKS_PARSED, Topic.LINKS_RESOLVED):
        event = runs[0].model_copy(update={"topic": topic})
        await send(system, event.subject, event.model_dump_json())
    await drained(system)

    assert (len(runs), document["status"], document["size"] > 5_000_000) == (1, "done", True)
    assert await library.document(document["id"]) == document
    assert (await library.graph(), await system.holdings(library)) == (graph, holdings)
    statuses = [step["status"] for step in document["history"]]
    assert statuses == sorted(statuses, key=STATUS_ORDER.index)
    assert (await library.request("GET", f"/documents/{document['id']}/file")).content == large


async def test_a_stage_that_runs_twice_at_once_gives_the_graph_of_a_clean_run(system):
    async def twice(run, work):
        return (await asyncio.gather(run(work), run(work)))[0]

    await system.start()
    clean = await system.workspace("clean")
    await clean.add(QUILLNET)
    stages = ["parser", "extractor", "linker", "critic"]
    await system.stop(*stages)
    for stage in stages:
        await system.start_altered(stage, twice)
    doubled = await system.workspace("doubled")

    await doubled.add(QUILLNET)

    assert (await doubled.graph(), await system.holdings(doubled)) == (
        await clean.graph(),
        await system.holdings(clean),
    )


@pytest.mark.swept
async def test_the_sweeper_sends_work_whose_message_was_lost_and_no_other(system):
    await system.start(without=["extractor"])
    library = await system.workspace("lab")
    paper = await library.upload(QUILLNET)

    async def waits_for_the_extractor():
        job = await read_job(system.stores.graph.within("lab"), paper)
        return job if job.stage == "extractor" and await system.stores.queue.backlog(Topic.PDF_UPLOADED) == 0 else None

    job = await until(waits_for_the_extractor)
    assert not await system.stores.queue.publish_if_absent(job.event())
    await system.purge_queue()
    await system.start("extractor")
    await library.settle()

    assert (await library.document(paper))["status"] == "done"


async def test_a_passing_fault_is_retried_and_a_lasting_one_becomes_a_dead_letter(system):
    faults_left = {}

    async def flaky(run, work):
        if faults_left.get((await work.source())["filename"]):
            faults_left[(await work.source())["filename"]] -= 1
            raise ValueError("the loom jammed")
        return await run(work)

    system.configure(max_attempts=3)
    await system.start(without=["linker"])
    await system.start_altered("linker", flaky)
    library = await system.workspace("lab")
    faults_left |= {"passing.pdf": 2, "lasting.pdf": 3}

    lasting = await library.add(FENBENCH, "lasting.pdf")
    passing = await library.add(QUILLNET, "passing.pdf")

    assert (passing["status"], steps(passing, "retrying")) == ("done", ["linker", "linker"])
    assert (lasting["status"], lasting["stage"]) == ("failed", "linker")
    assert lasting["error"] == {"code": "internal_error", "message": "ValueError: the loom jammed"}
    (letter,) = await library.all("/dead-letters")
    assert (letter["id"], letter["stage"], letter["attempts"]) == (lasting["id"], "linker", 3)
    assert (await library.get("/status"))["failed"] == 1
    assert_problem(await library.request("POST", f"/documents/{passing['id']}/retry"), 409, "not_failed")

    assert await library.call("POST", "/dead-letters/replay") == {"replayed": [lasting["id"]]}
    await library.settle()
    replayed = await library.document(lasting["id"])
    assert (replayed["status"], replayed["error"], steps(replayed, "started").count("parser")) == ("done", None, 1)
    assert await library.all("/dead-letters") == []


@pytest.mark.swept
async def test_a_worker_holds_no_more_messages_than_its_concurrency(system):
    in_hand, peak = set(), []

    async def counted(run, work):
        in_hand.add(work.source_id)
        peak.append(len(in_hand))
        await asyncio.sleep(0.3)
        in_hand.remove(work.source_id)
        return await run(work)

    async def all_wait_for_the_critic():
        return (await library.get("/status"))["stages"] == {"critic": 7}

    await system.start(without=["critic"])
    library = await system.workspace("lab")
    for number in range(7):
        await library.upload(numbered_paper(number))
    await until(all_wait_for_the_critic)
    system.configure(concurrency=3)
    await system.start_altered("critic", counted)
    await library.settle()

    assert (len(peak), max(peak)) == (7, 3)


async def test_a_stopping_worker_finishes_what_it_can_and_hands_back_the_rest(system):
    began, stopping = [], asyncio.Event()

    async def slow_or_stuck(run, work):
        began.append(work.source_id)
        await (stopping if work.source_id == short else asyncio.Event()).wait()
        return await run(work)

    await system.start(without=["critic"])
    library = await system.workspace("lab")
    short, stuck = await library.upload(QUILLNET), await library.upload(FENBENCH)
    # So long that only a message that was handed back could come again.
    system.configure(ack_wait=3600, sweep_interval=3600)
    await system.start_altered("critic", slow_or_stuck)
    await until(lambda: len(began) == 2)

    asyncio.get_running_loop().call_later(0.2, stopping.set)
    await system.stop("critic")

    job = await read_job(system.stores.graph.within("lab"), stuck)
    assert (await library.document(short))["status"] == "done"
    assert (job.status, job.attempts, job.open_starts) == ("processing", 0, 0)
    await system.start("critic")
    await library.settle()
    assert (await library.document(stuck))["status"] == "done"


async def test_a_source_that_keeps_killing_its_worker_fails(system):
    await system.start(without=["parser"])
    library = await system.workspace("lab")
    paper = await library.upload(QUILLNET)
    await system.cypher("MATCH (j:Job) SET j.open_starts = $crashes", crashes=delivery.MAX_CRASHES)

    await system.start("parser")
    await library.settle()

    assert (await library.document(paper))["error"]["code"] == "worker_crashed"


async def test_a_garbled_message_is_dropped_and_a_newer_one_is_kept(system, library):
    subject = f"citeloom.work.chunks.parsed.{library.name}.doc_x"
    await send(system, subject, "not json")
    await send(system, subject, '{"version": 1}')
    await drained(system)

    await send(system, subject, '{"version": 2, "shape": "unknown"}')

    assert (await library.add(QUILLNET))["status"] == "done"
    await asyncio.sleep(0.2)
    assert await system.queued() == 1


async def test_a_deleted_consumer_is_made_again(system, library):
    async with system.stores.bus.jetstream() as jetstream:
        await jetstream.delete_consumer(STREAM, Topic.CHUNKS_PARSED.consumer)

    assert (await library.add(QUILLNET))["status"] == "done"
