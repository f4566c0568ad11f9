"""The daily decay, and the weekly archiving of what it has left weak or isolated. The library has neither."""

from citeloom_common.graph.store import Row, queries_beside
from citeloom_consolidator.context import PassContext, pages_of
from citeloom_consolidator.strength import facts
from citeloom_consolidator.strength.association_rules import STEP_WEIGHTS
from citeloom_consolidator.strength.decay import DAY, stale_before

QUERIES = queries_beside(__file__)
WEAKEST_ASSOCIATION = 0.05
# Per kind and cycle. The rest wait for the next cycle.
MAX_ARCHIVED = 10_000
# One episode can have both an ABOUT and a MENTIONS edge to an entity.
EDGES_OF_ONE_EPISODE = 2


async def decay(context: PassContext) -> None:
    if not context.is_library:
        await _decay_associations(context, room=0)
        await _decay_facts(context, room=0)


async def archive(context: PassContext) -> None:
    """Decays first, so that nothing is archived by an outdated weight."""
    if not context.is_library:
        associations = await _decay_associations(context, MAX_ARCHIVED)
        await _archive_isolated(context, "concept", associations, "concepts_archived")
        await _archive_isolated(context, "thing", await _decay_facts(context, MAX_ARCHIVED), "entities_archived")


async def _decay_associations(context: PassContext, room: int) -> list[str]:
    ageing = {
        "steps": STEP_WEIGHTS,
        "seconds": context.now.timestamp(),
        "half_life": float(context.settings.half_life_days * DAY),
    }
    archiving = {"weakest": WEAKEST_ASSOCIATION, "stale": stale_before(context), "cycle_id": context.cycle_id}
    archived: list[str] = []
    async for ids in pages_of(context, "concept"):
        query = QUERIES["decay_associations"]
        (row,) = await context.write_query(query, ids=ids, room=room - len(archived), **ageing, **archiving)
        context.counts.update(associations_decayed=row["decayed"], associations_archived=len(row["archived_ids"]))
        archived += row["archived_ids"]
    return archived


async def _decay_facts(context: PassContext, room: int) -> list[str]:
    archived: list[str] = []
    async for ids in pages_of(context, "fact"):
        archived += await facts.weigh(context, ids, room - len(archived))
    context.counts["facts_archived"] += len(archived)
    return archived


async def _archive_isolated(context: PassContext, kind: str, archived_ids: list[str], count: str) -> None:
    given: Row = {"stale": stale_before(context), "cycle_id": context.cycle_id, "mentions": EDGES_OF_ONE_EPISODE}
    given["archived_ids"] = archived_ids if context.is_dry else []
    async for ids in pages_of(context, kind):
        room = MAX_ARCHIVED - context.counts[count]
        (row,) = await context.write_query(QUERIES["archive_isolated"], ids=ids, room=room, **given)
        context.counts[count] += row["archived"]
