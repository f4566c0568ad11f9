"""The frame of the cycles, with steps that only leave a mark."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Query
from citeloom_consolidator import steps
from citeloom_domain.memory import keys
from tests.support.library import assert_problem
from tests.support.waiting import until

MARK = Query(
    "test", "MATCH (o:Item {workspace: $workspace, id: 'memory_' + $user}) SET o.marks = coalesce(o.marks, 0) + 1"
)
MARKS = "MATCH (o:MemoryOwner) RETURN o.user_id AS user, o.marks AS marks"
EXPIRE_LEASES = "MATCH (o:Agenda) WHERE o.lease IS NOT NULL SET o.leased_until = datetime('2000-01-01T00:00Z')"


async def mark(run):
    await run.write_query(MARK)
    run.counts["marks"] += 1


async def test_each_cycle_runs_once_whatever_befalls_it(ageing, system, monkeypatch):
    def daily(step):
        monkeypatch.setattr(steps, "CYCLES", {"session": (), "daily": (step,), "weekly": ()})

    async def marks():
        return {row["user"]: row["marks"] for row in await system.cypher(MARKS)}

    for name in ("INTAKE", "UPKEEP", "IDLE_SESSIONS"):
        monkeypatch.setattr(steps, name, ())
    daily(mark)
    ilse, one, other = ageing.memory("ilse"), ageing.consolidator, replace(ageing.consolidator)
    for user in ("ilse", "sam"):
        await ageing.say(user, "I live in Marlby.")
    await ageing.consolidate()

    # Two replicas come back at once after forty days.
    ageing.now += timedelta(days=40)
    await asyncio.gather(one.catch_up(), other.catch_up())
    await ageing.consolidate(hours=1)
    assert await marks() == {"ilse": 1, "sam": 1}
    log = await ilse.all("/cycles", limit=1)
    assert [(each["kind"], each["status"]) for each in log] == [("weekly", "done"), ("daily", "done")]

    request = {"user_id": "ilse", "kind": "daily", "dry_run": True, "wait": True}
    waiting = asyncio.create_task(ageing.library.request("POST", "/cycles", json=request))
    await until(lambda: ilse.all("/cycles", status="queued"))
    await one.catch_up()
    reply = await waiting
    assert (reply.status_code, reply.json()["counts"], await marks()) == (200, {"marks": 1}, {"ilse": 1, "sam": 1})
    assert (await ilse.all("/cycles"))[0] == reply.json()
    assert_problem(await ageing.memory("sam").request("GET", f"/cycles/{reply.json()['id']}"), 404, "cycle_not_found")
    assert_problem(
        await ageing.library.request("POST", "/cycles", json=request | {"user_id": "x"}), 404, "user_not_found"
    )
    for_library = await ageing.library.request("POST", "/cycles", json={"kind": "weekly"})
    await one.catch_up()
    assert (for_library.status_code, [each["status"] for each in await ageing.library.all("/cycles")]) == (
        202,
        ["done"],
    )

    stalled = []

    async def stall_past_the_lease(run):
        daily(mark)
        await system.cypher(EXPIRE_LEASES)
        await other.catch_up()
        stalled.append(run)
        await mark(run)

    daily(stall_past_the_lease)
    await ageing.library.call("POST", "/cycles", json={"user_id": "ilse", "kind": "daily"})
    await ageing.consolidate()
    assert await marks() == {"ilse": 2, "sam": 1}
    with pytest.raises(Superseded):
        await mark(stalled[0])

    async def fail_for_ilse(run):
        if run.owner == keys.user_key("ilse"):
            raise ValueError("a broken step")
        await mark(run)

    daily(fail_for_ilse)
    ageing.now += timedelta(days=1)
    await one.catch_up()
    (failed,) = await ilse.all("/cycles", status="failed")
    assert (failed["error"]["message"], await marks()) == ("ValueError: a broken step", {"ilse": 2, "sam": 2})
    daily(mark)
    await system.cypher("MATCH (o:Agenda) REMOVE o.retry_at")
    await ageing.consolidate()
    assert await marks() == {"ilse": 3, "sam": 2}
