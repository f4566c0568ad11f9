import asyncio
import shutil

import neo4j
import pytest

from citeloom_common.errors import CannotStart
from citeloom_common.graph import schema

NEWEST = max(schema.known_migrations())
COUNT_RUNS = """
// name: count_runs
MERGE (n:Item {workspace: 'lab', id: 'runs'}) SET n.runs = coalesce(n.runs, 0) + 1;

// name: rewrite_in_batches
MATCH (n:Item {workspace: 'lab'}) WHERE n.old IS NOT NULL
WITH n LIMIT 2 SET n.new = 10 / n.old REMOVE n.old RETURN count(*) AS changed;
"""


@pytest.fixture
async def later_release(system, tmp_path):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (folder / f"{NEWEST + 1:04}_later.cypher").write_text(COUNT_RUNS)
    await system.cypher("UNWIND range(1, 5) AS i CREATE (:Item {workspace: 'lab', id: toString(i), old: i})")
    yield folder
    await system.stores.graph.rows(schema.QUERIES["write_version"], version=NEWEST)


async def test_replicas_that_start_together_migrate_once(system, later_release):
    applied = await asyncio.gather(*(schema.migrate(system.stores.graph, later_release) for _ in range(3)))

    assert sorted(applied) == [[], [], [NEWEST + 1]]
    assert await system.cypher("MATCH (n:Item) RETURN sum(n.runs) AS runs, count(n.new) AS new") == [
        {"runs": 1, "new": 5}
    ]


async def test_an_interrupted_migration_is_taken_up_again(system, later_release):
    await system.cypher("MATCH (n:Item {id: '4'}) SET n.old = 0")
    with pytest.raises(neo4j.exceptions.ClientError, match="by zero"):
        await schema.migrate(system.stores.graph, later_release)
    assert await schema.stored_version(system.stores.graph) == NEWEST

    await system.cypher("MATCH (n:Item {id: '4'}) SET n.old = 4")

    assert await schema.migrate(system.stores.graph, later_release) == [NEWEST + 1]
    assert await system.cypher("MATCH (n:Item) RETURN count(n.new) AS new") == [{"new": 5}]


@pytest.mark.parametrize("service", ["critic", "query-api"])
async def test_a_service_refuses_a_newer_graph(system, later_release, service):
    await schema.migrate(system.stores.graph, later_release)

    with pytest.raises(CannotStart, match=f"schema version {NEWEST + 1}"):
        await system.start(service)


async def test_a_service_refuses_a_newer_vector_format(system):
    await system.cypher("CREATE (:Install {id: 'vectors', format: 99})")

    with pytest.raises(CannotStart, match="format 99"):
        await system.start("linker")


async def test_a_wrong_password_is_named_rather_than_waited_for(system):
    system.configure(neo4j_password="wrong")

    with pytest.raises(CannotStart, match="password"):
        await system.start("critic")
