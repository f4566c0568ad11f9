"""Time that a transaction loses to a stall is not held against its source, and a late worker undoes nothing."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

from citeloom_common.graph.store import Query
from tests.support.library import steps
from tests.support.papers import QUILLNET


async def test_a_write_that_runs_out_of_time_once_uses_no_attempt(system):
    limits = [30, 0.1]

    async def stall(transaction):
        while limits:
            await asyncio.sleep(0.1)
            await transaction.rows(Query("test", "RETURN 1"))

    async def stalling_first(run, work):
        graph = SimpleNamespace(atomically=lambda change: work.workspace.graph.atomically(change, seconds=limits.pop()))
        await replace(work, workspace=replace(work.workspace, graph=graph)).write(stall)
        return await run(work)

    system.configure(max_attempts=1)
    await system.start(without=["linker"])
    await system.start_altered("linker", stalling_first)

    document = await (await system.workspace("lab")).add(QUILLNET)

    assert (document["status"], steps(document, "retrying"), limits) == ("done", [], [])


async def test_a_second_delivery_that_is_a_step_behind_wipes_nothing_that_a_linker_has_added(system):
    chunks = "MATCH (c:Chunk {workspace: $name})"

    async def twice(run, work):
        await run(work)
        lists = "SET c.closest_ids = [], c.closest_generations = [], c.closest_weights = []"
        await system.cypher(f"{chunks} {lists}", name=work.workspace.name)
        return await run(work)

    await system.start(without=["parser"])
    await system.start_altered("parser", twice)
    library = await system.workspace("lab")
    await library.add(QUILLNET)

    kept = await system.cypher(f"{chunks} RETURN DISTINCT c.closest_ids IS NOT NULL AS is_kept", name=library.name)
    assert kept == [{"is_kept": True}]
