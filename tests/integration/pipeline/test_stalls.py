"""Time that a transaction loses to a stall is not held against its source, and a late worker undoes nothing."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

from citeloom_common.graph.queries import Query
from citeloom_parser import stage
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


async def test_a_second_delivery_that_is_a_step_behind_wipes_nothing_that_the_first_has_added(system, monkeypatch):
    async def overtaken(*_):
        raise InterruptedError

    async def twice(run, work):
        notices = await run(work)
        with monkeypatch.context() as patch, suppress(InterruptedError):
            patch.setattr(stage, "associate_chunks", overtaken)
            await run(work)
        return notices

    await system.start(without=["parser"])
    await system.start_altered("parser", twice)
    await (await system.workspace("lab")).add(QUILLNET)

    assert await system.cypher("MATCH (c:Chunk {workspace: 'lab'}) WHERE c.wording IS NOT NULL RETURN c.id")
