"""The daily decay, and the weekly archiving of what it has left weak or isolated. The library has neither."""

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_consolidator.context import PassContext, pages_of
from citeloom_consolidator.strength import facts
from citeloom_consolidator.strength.association_rules import STEP_WEIGHTS
from citeloom_consolidator.strength.decay import DAY, stale_before

QUERIES = queries_beside(__file__)
WEAKEST_ASSOCIATION = 0.05
# Of each kind in one run. The rest wait for the next.
MAX_ARCHIVED = 10_000
# One episode can both have a thing as its title and name it.
EDGES_OF_ONE_EPISODE = 2


async def decay(run: PassContext) -> None:
    if not run.is_library:
        await _decay_associations(run, room=0)
        await _decay_facts(run, room=0)


async def archive(run: PassContext) -> None:
    """It decays them first, so that it never goes by an old weight."""
    if not run.is_library:
        await _archive_isolated(run, "concept", await _decay_associations(run, MAX_ARCHIVED), "concepts_archived")
        await _archive_isolated(run, "thing", await _decay_facts(run, MAX_ARCHIVED), "entities_archived")


async def _decay_associations(run: PassContext, room: int) -> list[str]:
    ageing = {
        "steps": STEP_WEIGHTS,
        "seconds": run.now.timestamp(),
        "half_life": float(run.settings.half_life_days * DAY),
    }
    archiving = {"weakest": WEAKEST_ASSOCIATION, "stale": stale_before(run), "cycle_id": run.cycle_id}
    archived: list[str] = []
    async for ids in pages_of(run, "concept"):
        query = QUERIES["decay_associations"]
        (row,) = await run.write_query(query, ids=ids, room=room - len(archived), **ageing, **archiving)
        run.counts.update(associations_decayed=row["decayed"], associations_archived=len(row["archived_ids"]))
        archived += row["archived_ids"]
    return archived


async def _decay_facts(run: PassContext, room: int) -> list[str]:
    archived: list[str] = []
    async for ids in pages_of(run, "fact"):
        archived += await facts.weigh(run, ids, room - len(archived))
    run.counts["facts_archived"] += len(archived)
    return archived


async def _archive_isolated(run: PassContext, kind: str, archived_ids: list[str], count: str) -> None:
    given: Row = {"stale": stale_before(run), "cycle_id": run.cycle_id, "mentions": EDGES_OF_ONE_EPISODE}
    given["archived_ids"] = archived_ids if run.is_dry else []
    async for ids in pages_of(run, kind):
        room = MAX_ARCHIVED - run.counts[count]
        (row,) = await run.write_query(QUERIES["archive_isolated"], ids=ids, room=room, **given)
        run.counts[count] += row["archived"]
