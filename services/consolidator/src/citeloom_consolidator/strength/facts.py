"""A fact's tier and strength. They depend on what was said and when, never on how often it was recalled."""

from functools import partial

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.settings import Settings
from citeloom_consolidator.context import IDS_PER_PAGE, PassContext
from citeloom_consolidator.strength.decay import age_start, episodic_strength
from citeloom_domain.grouping import batches
from citeloom_domain.memory.tiers import Tier, is_permanent

QUERIES = queries_beside(__file__)
OCCASIONS_TO_LAST = 2
# A weaker fact is archived. This is two half-lives after its `episodic_days`.
WEAKEST_FACT = 0.25


def tier_and_strength(fact: Row, now: float, settings: Settings) -> tuple[Tier, float]:
    sayings = fact["sayings"]
    is_repeated = len({each["occasion"] for each in sayings}) >= OCCASIONS_TO_LAST
    if is_repeated or is_permanent(fact) or any(each["pinned"] for each in sayings):
        return "semantic", 1.0
    # A fact about the future does not decay before its date.
    latest = max([*map(age_start, sayings), fact["begins"] or 0, fact["restored"] or 0])
    return "episodic", episodic_strength(now - latest, settings.episodic_days, settings.half_life_days)


async def weigh_asserted(context: PassContext, source_ids: list[str]) -> None:
    for ids in batches(await context.read_value(QUERIES["read_asserted"], ids=source_ids), IDS_PER_PAGE):
        await weigh(context, list(ids))


async def weigh_after_erasure(context: PassContext) -> None:
    while rows := await context.read(QUERIES["read_unweighed"], limit=IDS_PER_PAGE):
        if not (ids := rows[0]["ids"]):
            return
        await weigh(context, ids)
        await context.write_query(QUERIES["clear_unweighed"], count=len(ids))


async def weigh(context: PassContext, ids: list[str], room: int = 0) -> list[str]:
    """Updates tiers and strengths, archives up to `room` weak facts, and returns the ids of those."""
    changes = await context.write(partial(_weigh, context, ids, room))
    context.counts["facts_weighed"] += len(changes)
    return [each["id"] for each in changes if each.get("archived_at")]


async def _weigh(context: PassContext, ids: list[str], room: int, transaction: Transaction) -> list[Row]:
    changes = []
    for fact in (await transaction.one(QUERIES["read_facts"], ids=ids))["facts"]:
        tier, strength = tier_and_strength(fact, context.now.timestamp(), context.settings)
        is_unchanged = (tier, strength) == (fact["tier"], fact["strength"])
        change: Row = {} if is_unchanged else {"tier": tier, "strength": strength}
        if fact["is_archived"] and strength >= WEAKEST_FACT:
            change |= {"archived_at": None, "archive_key": None}
        elif not fact["is_archived"] and strength < WEAKEST_FACT and room > 0:
            change |= {"archived_at": context.now, "archive_key": f"{context.cycle_id} {fact['id']}"}
            room -= 1
        if change:
            changes.append(change | {"id": fact["id"]})
    if changes:
        await transaction.rows(QUERIES["write_strengths"], rows=changes)
    return changes
