"""An upgrade from the release before the consolidator, whose schema ends at version 4, with jobs left in the queue."""

import asyncio
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from citeloom_common import stores
from citeloom_common.bus import files, queue
from citeloom_common.errors import CannotStart
from citeloom_common.graph import schema
from citeloom_common.graph.store import Query
from citeloom_launcher.plan import CITELOOM
from citeloom_launcher.services import API, STAGES
from tests.support.library import steps
from tests.support.memory import Memory
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, board
from tests.support.waiting import until

PREVIOUS, NEWEST = 4, max(schema.known_migrations())
# That release knew nothing of what migration 5 adds.
UNDO_MIGRATION_5 = """
    MATCH (n:Item {workspace: 'lab'}) REMOVE n.fresh_in
    WITH n WHERE n:Agenda REMOVE n:Agenda, n.changed_at, n.first_changed_at
"""
EVERYTHING = """
    MATCH (n) RETURN labels(n), properties(n), [(n)-[edge]->(other) | [type(edge), properties(edge), other.id]]
    ORDER BY elementId(n)
"""


@pytest.fixture
async def previous_release(system, tmp_path):
    """Services that start within this know only the earlier migrations."""
    folder = tmp_path / "migrations"
    folder.mkdir()
    for version in range(1, PREVIOUS + 1):
        shutil.copy(schema.known_migrations()[version], folder)

    @contextmanager
    def running():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(stores, "migrate", partial(schema.migrate, folder=folder))
            yield

    await system.stores.graph.rows(schema.QUERIES["write_version"], version=PREVIOUS)
    yield running
    await system.stores.graph.rows(schema.QUERIES["write_version"], version=NEWEST)


async def answers(library, memory, documents):
    hits = await library.search("links between the entries of a notebook", k=1)
    return {
        "documents": [await library.document(each["id"]) for each in documents],
        "graph": await library.graph(),
        "search": [(hit["document_id"], hit["text"]) for hit in hits],
        "board": await board(library),
        "facts": [await memory.call("GET", f"/facts/{each['id']}") for each in await memory.facts(all_times=True)],
    }


async def leave_the_queue_as_that_release_did(system):
    """Its messages are spelt out, so that a change to Event cannot change them too. It had one consumer a topic."""
    jobs = await system.cypher("MATCH (j:Job {workspace: 'lab', open: true}) RETURN properties(j) AS job")
    await system.purge_queue()
    async with system.stores.bus.jetstream() as jetstream:
        for consumer in await jetstream.consumers_info(queue.STREAM):
            if consumer.name.endswith("-turns"):
                await jetstream.delete_consumer(queue.STREAM, consumer.name)
        for job in (row["job"] for row in jobs):
            fields = {name: job[name] for name in ("topic", "workspace", "generation", "run", "correlation_id")}
            message = json.dumps({"version": 1, "source_id": job["id"], **fields})
            await jetstream.publish(f"citeloom.work.{job['topic']}.lab.{job['id']}", message.encode())
    return sorted(row["job"]["topic"] for row in jobs)


async def kill_a_migration_halfway(system):
    """It is held up at a document, by when it has rewritten the episodes."""

    async def is_held_up():
        return await system.cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status")

    async def holding_documents(transaction):
        await transaction.rows(Query("test", "MATCH (d:Document {workspace: 'lab'}) SET d.id = d.id"))
        with subprocess.Popen([*CITELOOM, "migrate"], env=os.environ | system.settings().as_environment()) as process:
            try:
                await until(is_held_up)
            finally:
                process.kill()

    await system.stores.graph.atomically(holding_documents, seconds=600)


async def fresh_sources(system):
    rows = await system.cypher("MATCH (n:Item {workspace: 'lab'}) WHERE n.fresh_in IS NOT NULL RETURN n.id AS id")
    return sorted(row["id"].partition("_")[0] for row in rows)


async def start_two_replicas_at_once(system, tmp_path):
    """Returns the versions that they applied. Both have found the schema out of date before either can go on."""
    log = tmp_path / "critic.log"

    async def both_wait():
        return len(await system.cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'")) == 2

    async def holding_the_lock(transaction):
        await transaction.rows(schema.QUERIES["take_lock"])
        starts = asyncio.gather(system.spawn("critic"), system.spawn("critic"))
        await until(both_wait)
        return [starts]

    (starts,) = await system.stores.graph.atomically(holding_the_lock, seconds=600)
    replicas = await starts
    await until(lambda: log.read_text().count('"worker.ready"') == 2)
    records = [json.loads(line) for line in log.read_text().splitlines()]
    return replicas, [record["version"] for record in records if record["event"] == "schema.migrated"]


async def all_that_is_stored(system):
    async with system.stores.bus.jetstream() as jetstream:
        streams = [(await jetstream.stream_info(name)).state for name in (queue.STREAM, files.STREAM)]
        consumers = {each.name: each.config for each in await jetstream.consumers_info(queue.STREAM)}
    return await system.cypher(EVERYTHING), streams, consumers


async def test_an_upgrade_keeps_everything_and_the_old_release_then_refuses(
    system, previous_release, tmp_path, embedder
):
    # With no sweeps, only the old messages can wake the old jobs.
    system.configure(sweep_interval=3600, **embedder.settings())
    with previous_release():
        await system.start()
        library = await system.workspace("lab")
        memory = Memory(library, "ilse")
        documents = await add_all(library, FENBENCH, QUILLNET)
        await memory.say("I live in Marlby.", "2024-03-03")
        await memory.say("I moved to Fenwold.", "2025-03-03")
        await system.stop("parser")
        queued_id = await library.upload(MARROWGATE.text, "paper.md")
        await library.call("POST", "/episodes", json={"episodes": [memory.episode("I work at Pellam Foods.")]})
        before = await answers(library, memory, documents)
        await system.stop()
    await system.cypher(UNDO_MIGRATION_5)
    assert await leave_the_queue_as_that_release_did(system) == ["episodes.added", "file.uploaded"]
    assert (len(before["facts"]), before["board"][0]) == (2, ("Quillnet", 61.2))

    await kill_a_migration_halfway(system)
    assert (await schema.stored_version(system.stores.graph), await fresh_sources(system)) == (
        PREVIOUS,
        ["episode"] * 3,
    )

    replicas, applied = await start_two_replicas_at_once(system, tmp_path)
    assert applied == list(range(PREVIOUS + 1, NEWEST + 1))
    assert await fresh_sources(system) == ["doc"] * 2 + ["episode"] * 3

    await system.start(without=["parser", "critic"])
    assert await answers(library, memory, documents) == before

    await system.start("parser")
    await library.settle()
    assert steps(await library.document(queued_id), "finished") == ["parser", "extractor", "linker", "critic"]
    assert (await board(library))[0] == ("Marrowgate", 64.0)
    assert await memory.objects() == ["Fenwold", "Pellam Foods"]

    await system.stop()
    for replica in replicas:
        replica.kill()
        replica.wait()
    stored = await all_that_is_stored(system)
    system.configure(ack_wait=7)  # It would show in the consumers, if the old release touched them.
    with previous_release():
        for service in (*STAGES, API):
            with pytest.raises(
                CannotStart, match=f"version {NEWEST}, and this release knows up to {PREVIOUS}. Nothing"
            ):
                await system.start(service)
    assert await all_that_is_stored(system) == stored
