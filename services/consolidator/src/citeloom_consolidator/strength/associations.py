"""Associations between a user's concepts.

Each stores its supporting episodes, from which its weight is computed. An episode that is delivered twice therefore
counts once, and erasing one removes its share of the weight.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.strength.association_rules import STEP_WEIGHTS, Association, supported_by
from citeloom_consolidator.strength.decay import age_start, combined_weight, decay_factor, stale_before
from citeloom_domain.grouping import batches

QUERIES = queries_beside(__file__)
SUPPORTS_KEPT = 20
PINNED_AT_ONCE = 50
EVIDENCE_ROLES = ["user", "tool"]
READ_PARAMETERS = {"roles": EVIDENCE_ROLES, "related": 2, "turns": 3, "characters": 3000}
# The time of each support, in Unix seconds.
Supports = Mapping[str, int]


async def associate(context: PassContext, source_ids: Sequence[str]) -> None:
    if not context.is_library:
        await context.write(partial(_associate, context, list(source_ids)))


async def renew_pinned(context: PassContext) -> None:
    """A pinned episode counts as said today, so the associations that it supports never decay."""
    if not context.is_library:
        for ids in batches(await context.read_value(QUERIES["read_pinned"]), PINNED_AT_ONCE):
            await associate(context, ids)


async def _associate(context: PassContext, ids: list[str], transaction: Transaction) -> None:
    row = await transaction.one(QUERIES["read_episodes"], ids=ids, user=context.owner, **READ_PARAMETERS)
    found: defaultdict[Association, dict[str, int]] = defaultdict(dict)
    revived: set[str] = set()
    for episode in row["episodes"]:
        time = max(age_start(episode), int(context.now.timestamp())) if episode["pinned"] else age_start(episode)
        revived.update(episode["archived_ids"] if time >= stale_before(context) else ())
        for pair, support in supported_by(episode | _neighbours(episode)):
            found[pair][support] = max(time, found[pair].get(support, time))
    if found:
        await _add_supports(context, found, transaction)
    if revived:
        await transaction.rows(QUERIES["revive"], ids=sorted(revived))


def _neighbours(episode: Row) -> Row:
    """Small talk has no tags, and is passed over."""
    sides = {
        side: [other for other in episode["near"] if other["side"] == side and other["tags"]]
        for side in ("related", "earlier", "later")
    }
    return sides | {"earlier": sides["earlier"][:1], "later": sides["later"][:1]}


async def _add_supports(context: PassContext, found: Mapping[Association, Supports], transaction: Transaction) -> None:
    edges = (await transaction.one(QUERIES["read_supports"], pairs=list(map(list, found))))["edges"]
    stored = {Association(*pair): dict(zip(supports, times, strict=True)) for pair, supports, times in edges}
    kept = {pair: merged(stored.get(pair, {}), supports) for pair, supports in found.items()}
    if rows := [_weighed(context, pair, supports) for pair, supports in kept.items() if supports != stored.get(pair)]:
        await transaction.rows(QUERIES["write_associations"], rows=rows)


def merged(stored: Supports, new: Supports) -> dict[str, int]:
    """The latest supports of both, oldest first."""
    times = sorted((max(stored.get(each, 0), new.get(each, 0)), each) for each in {*stored, *new})
    return {support: time for time, support in times[-SUPPORTS_KEPT:]}


def _weighed(context: PassContext, pair: Association, supports: Supports) -> Row:
    step, now = STEP_WEIGHTS[pair.kind], context.now.timestamp()
    parts = [step * decay_factor(now - time, context.settings.half_life_days) for time in supports.values()]
    lists = {"supports": list(supports), "times": list(supports.values()), "parts": parts}
    return edge_row(pair, weight=combined_weight(parts), **lists)


def edge_row(pair: Association, **properties: object) -> Row:
    return {"start": pair.start, "end": pair.end, "properties": {"id": pair.id, "kind": pair.kind, **properties}}


async def link_synonyms(context: PassContext) -> None:
    """Links the concepts that are names of one entity. Such an association has weight 1 and does not decay."""
    if not context.is_library:
        groups = [sorted(row["concept_ids"]) for row in await context.read(QUERIES["read_merged"])]
        pairs = [Association("same_as", group[0], other) for group in groups for other in group[1:]]
        await context.write(partial(_replace, context.owner_id, pairs))


async def _replace(owner_id: str, pairs: list[Association], transaction: Transaction) -> None:
    kept = {"start_ids": sorted({pair.start for pair in pairs}), "edge_ids": [pair.id for pair in pairs]}
    await transaction.rows(QUERIES["drop_others"], owner_id=owner_id, **kept)
    if rows := [edge_row(pair, weight=1.0, supports=[], times=[], parts=[]) for pair in pairs]:
        await transaction.rows(QUERIES["write_associations"], rows=rows)
