"""Associations between a user's concepts. Each stores its supporting episodes, from which its weight is computed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_consolidator.context import Run
from citeloom_consolidator.strength.association_rules import STEPS, Pair, borne_out_by
from citeloom_consolidator.strength.decay import halved, since, stale_before, together
from citeloom_domain.grouping import batches
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
SUPPORTS_KEPT = 20
PINNED_AT_ONCE = 50
READING = {"roles": ["user", "tool"], "related": 2, "turns": 3, "characters": 3000}
# The time of each.
Supports = Mapping[str, int]


async def associate(run: Run, source_ids: Sequence[str]) -> None:
    if not run.is_library:
        await run.write(partial(_associate, run, list(source_ids)))


async def renew_pinned(run: Run) -> None:
    """A pinned episode counts as said today, so what it bears out never decays."""
    if not run.is_library:
        (row,) = await run.read(QUERIES["read_pinned"])
        for ids in batches(row["ids"], PINNED_AT_ONCE):
            await associate(run, ids)


async def _associate(run: Run, ids: list[str], transaction: Transaction) -> None:
    episodes = (await transaction.one(QUERIES["read_episodes"], ids=ids, user=run.owner, **READING))["episodes"]
    found: defaultdict[Pair, dict[str, int]] = defaultdict(dict)
    revived: set[str] = set()
    for episode in episodes:
        time = max(since(episode), int(run.now.timestamp())) if episode["pinned"] else since(episode)
        revived.update(episode["archived_ids"] if time >= stale_before(run) else ())
        for pair, support in borne_out_by(episode | _neighbours(episode)):
            found[pair][support] = max(time, found[pair].get(support, time))
    if found:
        await _add_supports(run, found, transaction)
    if revived:
        await transaction.rows(QUERIES["revive"], ids=sorted(revived))


def _neighbours(episode: Row) -> Row:
    """Small talk has no tags, and is passed over."""
    sides = {
        side: [other for other in episode["near"] if other["side"] == side and other["tags"]]
        for side in ("related", "earlier", "later")
    }
    return sides | {"earlier": sides["earlier"][:1], "later": sides["later"][:1]}


async def _add_supports(run: Run, found: Mapping[Pair, Supports], transaction: Transaction) -> None:
    edges = (await transaction.one(QUERIES["read_supports"], pairs=list(map(list, found))))["edges"]
    stored = {Pair(*pair): dict(zip(supports, times, strict=True)) for pair, supports, times in edges}
    kept = {pair: merged(stored.get(pair, {}), supports) for pair, supports in found.items()}
    if rows := [_weighed(run, pair, supports) for pair, supports in kept.items() if supports != stored.get(pair)]:
        await transaction.rows(QUERIES["write_associations"], rows=rows)


def merged(stored: Supports, new: Supports) -> dict[str, int]:
    """The latest, in order."""
    times = sorted((max(stored.get(each, 0), new.get(each, 0)), each) for each in {*stored, *new})
    return {support: time for time, support in times[-SUPPORTS_KEPT:]}


def _weighed(run: Run, pair: Pair, supports: Supports) -> Row:
    step, now = STEPS[pair.kind], run.now.timestamp()
    parts = [step * halved(now - time, run.settings.half_life_days) for time in supports.values()]
    lists = {"supports": list(supports), "times": list(supports.values()), "parts": parts}
    return edge_row(pair, weight=together(parts), **lists)


def edge_row(pair: Pair, **properties: object) -> Row:
    return {"start": pair.start, "end": pair.end, "properties": {"id": pair.id, "kind": pair.kind, **properties}}


async def join_names(run: Run) -> None:
    if not run.is_library:
        groups = [sorted(row["concept_ids"]) for row in await run.read(QUERIES["read_merged"])]
        pairs = [Pair("same_as", group[0], other) for group in groups for other in group[1:]]
        await run.write(partial(_replace, run.owner, pairs))


async def _replace(owner: str, pairs: list[Pair], transaction: Transaction) -> None:
    kept = {"start_ids": sorted({pair.start for pair in pairs}), "edge_ids": [pair.id for pair in pairs]}
    await transaction.rows(QUERIES["drop_others"], owner_id=keys.owner_id(owner), **kept)
    if rows := [edge_row(pair, weight=1.0, supports=[], times=[], parts=[]) for pair in pairs]:
        await transaction.rows(QUERIES["write_associations"], rows=rows)
