"""Deleted stays deleted, in every store."""

import asyncio
from datetime import timedelta

import pytest

from citeloom_common.bus.files import PIECE_SUBJECTS, STREAM
from citeloom_common.records import dirty
from citeloom_linker.erasure import stages as erasure
from citeloom_linker.erasure.strays import remove_stray_files
from citeloom_query_api.base import jobs
from tests.support.library import assert_problem, steps
from tests.support.papers import FENBENCH, QUILLNET
from tests.support.waiting import until

NOTHING = {"nodes": 0, "vectors": 0, "files": 0}


@pytest.mark.parametrize("index_is_down", [False, True])
@pytest.mark.outage
async def test_deleting_a_paper_cleans_every_store_and_keeps_what_others_say(system, library, index_is_down):
    other = await library.add(FENBENCH)
    without, held_without = await library.graph(), await system.holdings(library)
    paper = await library.add(QUILLNET)
    with_both = await library.graph()
    assert (await library.entities())["FenBench"]["sources"] == 2

    if index_is_down:
        await system.cut("vectors")
    await library.delete(paper["id"])
    assert_problem(await library.request("GET", f"/documents/{paper['id']}"), 404, "document_not_found")
    if index_is_down:
        await until(lambda: only_the_record_is_left(system, paper["id"]))
        status = await library.get("/status")
        assert (status["stages"], status["failed"]) == ({"eraser": 1}, 0)
        await system.restore("vectors")
    await library.settle()

    assert (await library.graph(), await system.holdings(library)) == (without, held_without)
    assert (await library.entities())["FenBench"]["sources"] == 1
    assert {hit["document_id"] for hit in await library.search("Quillnet bittern nests")} == {other["id"]}

    again = await library.add(QUILLNET)
    assert steps(again, "finished") == ["parser", "extractor", "linker", "critic"]
    assert await library.graph() == with_both


async def only_the_record_is_left(system, document_id):
    return not await system.cypher("MATCH (n:Evidence {source_id: $id}) RETURN n", id=document_id)


async def test_a_document_is_hidden_before_its_erasure_runs(system, library):
    paper = await library.add(QUILLNET)
    await system.stop("linker")

    await library.delete(paper["id"])

    assert await library.search("bittern nests") == []
    assert await library.all("/documents") == await library.all("/graph/nodes", type="Chunk") == []
    assert await library.all("/graph/edges") == []
    assert (await library.get("/status"))["pending"] == 1


@pytest.mark.shared
async def test_uploading_again_straight_after_deleting_is_processed_in_full(system, library):
    paper = await library.add(QUILLNET)
    holdings = await system.holdings(library)

    await library.delete(paper["id"])
    again = await library.add(QUILLNET)

    assert (again["status"], await system.holdings(library)) == ("done", holdings)
    assert (await library.request("GET", f"/documents/{paper['id']}/file")).content == QUILLNET


@pytest.mark.parametrize("stage", ["parser", "extractor", "linker", "critic"])
async def test_a_worker_that_wakes_after_the_deletion_brings_nothing_back(system, stage):
    began, deleted = asyncio.Event(), asyncio.Event()

    async def late(run, work):
        began.set()
        await deleted.wait()
        return await run(work)

    await system.start(without=[stage])
    await system.start_altered(stage, late)
    library = await system.workspace("lab")
    paper = await library.upload(QUILLNET)
    await began.wait()
    await library.delete(paper)

    async def is_erased():
        return not await system.cypher("MATCH (n {id: $id}) RETURN n", id=paper)

    await until(is_erased)
    deleted.set()
    await library.settle()
    await until(lambda: queue_is_empty(system))

    assert await system.holdings(library) == NOTHING


async def test_vectors_written_after_the_erasure_are_taken_back(system):
    async def write_late(run, work):
        vectors, real_upsert = work.workspace.vectors, work.workspace.vectors.upsert

        async def upsert(*arguments):
            await library.delete(work.source_id)
            await library.settle()
            await real_upsert(*arguments)
            written.append(await vectors.count())

        vectors.upsert = upsert
        return await run(work)

    written = []
    await system.start(without=["parser"])
    await system.start_altered("parser", write_late)
    library = await system.workspace("lab")

    await library.upload(QUILLNET)
    await until(lambda: queue_is_empty(system))

    assert written[0] > 0
    assert await system.holdings(library) == NOTHING


async def queue_is_empty(system):
    return await system.queued() == 0


async def test_erasing_a_workspace_leaves_nothing_and_frees_its_name(system, library):
    neighbour = await system.workspace(f"{library.name}-2")
    await neighbour.add(QUILLNET)
    held = await system.holdings(neighbour)
    await library.add(QUILLNET)
    await library.upload(FENBENCH)

    assert (await library.request("DELETE")).status_code == 204

    await until(lambda: queue_is_empty(system))
    assert_problem(await library.request("GET", "/status"), 404, "workspace_not_found")
    assert (await system.holdings(library), await system.holdings(neighbour)) == (NOTHING, held)
    assert (await library.request("PUT")).status_code == 201
    assert (await library.add(QUILLNET))["status"] == "done"


@pytest.mark.swept
async def test_an_interrupted_workspace_erasure_finishes_by_itself(system, library, monkeypatch):
    monkeypatch.setattr(jobs, "ERASURE_WAIT_SECONDS", 0.2)
    await library.add(QUILLNET)
    await system.stop("linker")

    assert (await library.request("DELETE")).status_code == 202
    assert_problem(await library.request("PUT"), 409, "erasure_pending")
    await system.purge_queue()
    await system.start("linker")

    async def is_free():
        return (await library.request("PUT")).status_code == 201

    await until(is_free)
    assert await system.holdings(library) == NOTHING


async def test_files_that_no_record_points_at_are_removed_and_no_others(system, library):
    await library.add(QUILLNET)
    held = await system.holdings(library)
    await system.stores.workspace(library.name).files.put("doc_never_recorded", b"left by a crash")
    async with system.stores.bus.jetstream() as jetstream:
        await jetstream.publish(f"{PIECE_SUBJECTS}.cutoff", b"half an upload")

        await remove_stray_files(system.stores)
        assert (await system.holdings(library))["files"] == held["files"] + 1

        await remove_stray_files(system.stores, older_than=timedelta(0))
        pieces = (await jetstream.stream_info(STREAM, subjects_filter=f"{PIECE_SUBJECTS}.*")).state.subjects
    assert (await system.holdings(library), len(pieces)) == (held, held["files"])


async def test_no_file_is_removed_on_the_word_of_another_graph(system, library):
    await system.stores.workspace(library.name).files.put("doc_of_the_first_graph", b"the only copy")
    async with system.stores.bus.jetstream() as jetstream:
        config = (await jetstream.stream_info(STREAM)).config
        await jetstream.update_stream(config.evolve(description="another install"))

    await remove_stray_files(system.stores, older_than=timedelta(0))

    assert (await system.holdings(library))["files"] == 1


@pytest.mark.parametrize("erased", ["document", "workspace"])
async def test_an_erasure_that_failed_is_taken_up_when_its_place_is_wanted(system, library, monkeypatch, erased):
    monkeypatch.setattr(jobs, "ERASURE_WAIT_SECONDS", 0.1)
    paper = await library.add(QUILLNET)
    await system.stop("linker")
    await library.call("DELETE", f"/documents/{paper['id']}" if erased == "document" else "")
    await system.cypher("MATCH (j:Job {stage: 'eraser'}) SET j.status = 'failed', j.open = false, j.due_at = null")
    await system.start("linker")
    monkeypatch.setattr(jobs, "ERASURE_WAIT_SECONDS", 60)

    await library.call("PUT")

    assert steps(await library.add(QUILLNET), "finished") == ["parser", "extractor", "linker", "critic"]


@pytest.mark.shared
async def test_keys_that_a_second_delivery_marks_late_in_an_erasure_are_recomputed(system, library, monkeypatch):
    paper, note_change = await library.add(FENBENCH), erasure.note_change

    async def marking_again(work, owner):
        keys = dirty.dirty_keys(dirty.RESULTS, [paper["paper_id"]])
        await work.write(lambda transaction: dirty.mark_dirty(transaction, work.source_id, keys))
        await note_change(work, owner)

    monkeypatch.setattr(erasure, "note_change", marking_again)
    await library.delete(paper["id"])
    await library.settle()

    assert await system.cypher("MATCH (d:DirtyKeys {workspace: $name}) RETURN d.kind", name=library.name) == []
