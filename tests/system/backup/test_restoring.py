"""An archive of the first release is imported through interruptions, upgrades and other embedding models."""

import asyncio
from datetime import timedelta
from itertools import count

import pytest

from citeloom_common.bus.events import Topic
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Query
from citeloom_common.jobs.ledger import claim_idle_events, lock_job
from citeloom_common.records.episodes import lock_memory
from citeloom_domain.errors import CiteloomError
from citeloom_domain.memory.keys import LIBRARY, user_key
from citeloom_launcher.services import API, VECTORS
from citeloom_linker.erasure.strays import remove_stray_files
from citeloom_tools.archive import importer, upgrades
from citeloom_tools.archive.manifest import ArchiveRefused
from citeloom_tools.archive.snapshot_lock import with_snapshot_lock
from citeloom_tools.archive.staging import Staging
from tests.support.library import Library, assert_problem
from tests.support.memory import Memory
from tests.support.waiting import until
from tests.system.backup.archives import (
    FIRST_ARCHIVE,
    assert_same_vectors,
    consolidate,
    export,
    graph_of,
    restore,
    vectors_of,
)

EVERY_TYPE = """{
    whole: 1, real: 1.0, huge: 9223372036854775807, tiny: 4.9e-324, nan: NaN, infinite: -Infinity, truth: false,
    text: 'é \\u2028 \\n "𝄞"', like_a_time: '2024-01-01T00:00Z', wholes: [1, 2], reals: [1.0, 2.5], none: [],
    z: datetime('2024-01-01T00:00:00.123456789Z'), utc: datetime('2024-01-01T00:00[UTC]'),
    offset: datetime('2024-01-01T00:00+05:45'), old: datetime('0001-01-01T00:00Z'),
    twice: [datetime('2024-10-27T02:30+02:00[Europe/Berlin]'), datetime('2024-10-27T02:30+01:00[Europe/Berlin]')],
    one: [date('2024-02-29')], local: localdatetime('2024-01-01T10:00'), clock: time('10:00-03:00'),
    wall: localtime('23:59:59.5'), span: duration('P1Y2M3DT4H-5.25S')
}"""
WAITING = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN count(*) AS waiting"


@pytest.fixture
async def system(system, embedder):
    embedder.dimensions = 16
    system.configure(**embedder.settings())
    return system


def interrupt(monkeypatch, every):
    """As when the store goes away just after a commit."""
    write, writes = Staging.write, count(1)

    async def write_and_fail(self, query, rows, /, **parameters):
        result = await write(self, query, rows, **parameters)
        if rows and next(writes) % every == 0:
            raise StoreDown("Neo4j does not answer.")
        return result

    monkeypatch.setattr(Staging, "write", write_and_fail)


async def assert_whole(library):
    assert [each["status"] for each in await library.all("/documents")] == ["done", "done"]
    assert "bitterns" in (await library.search("Who counts bitterns?"))[0]["text"]
    assert "Fen Benchmark" in await library.entities()
    memory = Memory(library, "ilse")
    assert (await memory.objects(origin="user"), await memory.objects("2024-06-01")) == (["Fenwold"], ["Marlby"])


async def test_an_interrupted_import_is_hidden_and_is_finished_by_running_it_again(system, tmp_path, monkeypatch):
    await system.start(VECTORS, API)
    whole = await restore(system, FIRST_ARCHIVE)
    assert (whole.workspace, whole.vectors_copied, whole.vectors_embedded) == ("first", whole.counts.vectors, 0)
    await assert_whole(Library(system.http, "first"))

    # Give it every type of property, twin edges, an unfinished job and an agenda that is due and leased.
    await system.cypher(
        f"CREATE (n:Item:Note {{workspace: 'first', id: 'note'}}) SET n += {EVERY_TYPE} "
        f"FOREACH (_ IN [1, 2] | CREATE (n)-[:NOTES {EVERY_TYPE}]->(n))"
    )
    await Library(system.http, "first").upload("Eels pass the weir at night.", "eels.txt")
    original = await graph_of(system, "first")
    await system.cypher("MATCH (a:Agenda) SET a.lease = 'theirs', a.leased_until = datetime('2999-01-01T00:00Z')")
    assert (await export(system, "first", tmp_path / "a.zip")).warnings == []
    await export(system, "default", tmp_path / "empty.zip")
    assert (tmp_path / "a.zip").stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.glob(".citeloom*")) == []

    library, breaks = Library(system.http, "default"), 0
    monkeypatch.setattr(importer, "ROWS_PER_WRITE", 25)
    interrupt(monkeypatch, every=2)
    while True:
        try:
            report = await restore(system, tmp_path / "a.zip", "default")
            break
        except CiteloomError as error:
            cause = error.message
        assert "Run it again" in cause
        breaks += 1
        assert_problem(await library.request("GET", "/status"), 404, "workspace_not_found")
        assert [each["name"] for each in (await system.http.get("/v1/workspaces")).json()["items"]] == ["first"]
        due = await claim_idle_events(system.stores.graph, Topic.FILE_UPLOADED, 0, 10)
        agendas = await system.cypher("MATCH (a:Agenda) RETURN DISTINCT a.workspace AS name")
        assert ([each.workspace for each in due], agendas) == (["first"], [{"name": "first"}])
        await remove_stray_files(system.stores, timedelta(0))
        with pytest.raises(ArchiveRefused, match="another archive"):
            await restore(system, tmp_path / "empty.zip", "default")
    assert (report.outcome, breaks >= 4) == ("resumed", True)
    assert await graph_of(system, "default") == original
    assert_same_vectors(await vectors_of(system, "default"), await vectors_of(system, "first"))
    assert await system.holdings(library) == await system.holdings(Library(system.http, "first"))

    # One that is not wanted any more is deleted like any workspace.
    with pytest.raises(CiteloomError, match="unfinished"):
        await restore(system, FIRST_ARCHIVE, "unwanted")
    await system.start("linker")
    unwanted = Library(system.http, "unwanted")
    await unwanted.call("DELETE")

    async def is_gone():
        return not await system.cypher("MATCH (w:Workspace {name: 'unwanted'}) RETURN w.name")

    await until(is_gone)
    assert await system.holdings(unwanted) == {"nodes": 0, "vectors": 0, "files": 0}


async def upgraded_graph_of(system, name):
    """The jobs that an upgrade queues have the time of the import, and their dirty keys have random ids."""
    nodes, edges = await graph_of(system, name)
    for job in (node for node_id, node in nodes.items() if "_upgrade_" in node_id):
        del job["changed_at"]
    marks = [nodes.pop(node_id) | {"id": None} for node_id in list(nodes) if node_id.startswith("dirty_")]
    return nodes, edges, sorted(marks, key=lambda mark: (mark["source_id"], mark["kind"], mark["keys"]))


async def test_other_models_a_later_schema_and_two_imports_at_once(system, embedder, monkeypatch):
    await system.start(VECTORS)
    # With no embedder to ask, an empty index adopts the archive's model.
    embedder.status = 503
    adopted = await restore(system, FIRST_ARCHIVE, "adopted")
    assert (adopted.vectors_copied, "citeloom reconcile" in adopted.warnings[0]) == (adopted.counts.vectors, True)
    expected = await vectors_of(system, "adopted")
    await system.cypher("MATCH (v:Install {id: 'vectors'}) DELETE v")

    # An install with another model embeds the same texts again, and a later release upgrades that workspace alone.
    embedder.status, embedder.dimensions = 200, 24
    later = "MATCH (d:Document {workspace: $workspace}) WHERE d.steps IS NULL WITH d LIMIT 1 SET d.steps = [6] "
    statements = {
        "v7_next": "MATCH (d:Document {workspace: $workspace}) SET d.steps = d.steps + 7",
        "v6_first": later + "RETURN count(d) AS changed",
        "v5_done_before": "MATCH (d:Document {workspace: $workspace}) SET d.steps = [5]",
    }
    with monkeypatch.context() as patch:
        patch.setattr(upgrades, "QUERIES", {name: Query(name, text) for name, text in statements.items()})
        rebuilt = await restore(system, FIRST_ARCHIVE, "rebuilt")
    assert (rebuilt.vectors_copied, rebuilt.vectors_embedded) == (0, len(expected))
    vectors = await vectors_of(system, "rebuilt")
    assert {key[:2] for key in vectors} == {key[:2] for key in expected}
    assert {len(point.dense) for point in vectors.values()} == {24}
    steps = await system.cypher("MATCH (d:Document) RETURN DISTINCT d.workspace AS name, d.steps AS steps")
    assert {row["name"]: row["steps"] for row in steps} == {"adopted": None, "rebuilt": [6, 7]}

    both = await asyncio.gather(*(restore(system, FIRST_ARCHIVE, "twice") for _ in range(2)), return_exceptions=True)
    assert sorted(getattr(each, "code", "ok") for each in both) in (["ok", "superseded"], ["ok", "ok"])
    assert await upgraded_graph_of(system, "twice") == await upgraded_graph_of(system, "adopted")

    await system.start(API)
    await consolidate(system)
    await assert_whole(Library(system.http, "rebuilt"))


async def test_while_a_workspace_is_held_still_every_kind_of_writer_waits_and_readers_do_not(system):
    await system.start(VECTORS, API)
    await restore(system, FIRST_ARCHIVE)
    library, other = Library(system.http, "first"), await system.workspace("other")
    graph, writers = system.stores.workspace("first").graph, []
    (document, _) = await library.all("/documents")

    async def all_wait():
        return await system.cypher(WAITING) == [{"waiting": len(writers)}] or any(each.done() for each in writers)

    async def look():
        changes = [
            library.upload("Eels pass the weir at night.", "eels.txt"),
            graph.atomically(lambda transaction: lock_job(transaction, document["id"])),
            graph.atomically(lambda transaction: lock_memory(transaction, LIBRARY)),
            graph.atomically(lambda transaction: lock_memory(transaction, user_key("ilse"))),
        ]
        writers.extend(map(asyncio.create_task, changes))
        await until(all_wait)
        await assert_whole(library)
        await other.upload("Otters.", "otters.txt")
        return [each.done() for each in writers]

    assert await with_snapshot_lock(graph, look) == [False] * 4
    assert all(await asyncio.gather(*writers))


async def test_an_import_brings_back_nothing_that_was_deleted_during_it_or_after_it(system, monkeypatch):
    await system.start(VECTORS, API, "linker", "critic")
    await restore(system, FIRST_ARCHIVE)
    await system.cypher("MATCH (n:Item {workspace: 'first'}) WHERE NOT n:Lock DETACH DELETE n")
    assert (await restore(system, FIRST_ARCHIVE)).outcome == "unchanged"

    load_vectors, doomed = importer._load_vectors, Library(system.http, "doomed")

    async def after_its_erasure(*arguments):
        await doomed.call("DELETE")
        await load_vectors(*arguments)

    monkeypatch.setattr(importer, "_load_vectors", after_its_erasure)
    with pytest.raises(CiteloomError, match="deleted during the import"):
        await restore(system, FIRST_ARCHIVE, "doomed")
    assert (await system.holdings(doomed))["vectors"] == 0
