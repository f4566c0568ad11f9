"""Reviews things that have changed: deletes those that nothing names, and decides the pairs of the rest.

A `RESEMBLES` edge is what its first thing has decided, from all its candidates. So whatever is like a changed
thing decides again too, and that is how a merge is undone.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.verdicts import read_verdicts
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.resolution.blocking import Span, index_spans
from citeloom_domain.resolution.memory import (
    MOST_CANDIDATES,
    SOLE,
    Decision,
    Nearness,
    Pair,
    Thing,
    is_known_by_meaning,
    pairs_of,
    stands_for,
)
from citeloom_linker.memory.clusters import regroup
from citeloom_linker.memory.same_as import link_to_library

QUERIES = queries_beside(__file__)
# A dirty key's kind: the id of a thing that needs a vector, or whose vector must go. No lock is held for that.
MEANING = "meaning"
VERDICT_KIND = "thing"
# What is read of a much-named thing.
MOST_ASSERTIONS = 200
# A model that is unsure has been asked, and is not asked again.
DECISIONS: dict[str, Decision] = {"same": "same", "different": "different", "unsure": "different"}


@dataclass
class Review:
    thing: Thing
    row: Row
    near: dict[str, Nearness]
    candidates: list[Thing] = field(default_factory=list)

    @property
    def alike_ids(self) -> set[str]:
        return {each.id for each in self.candidates if stands_for(self.thing, each, self.near.get(each.id))}

    @property
    def dependent_ids(self) -> set[str]:
        """Those that stand for this one, or may now."""
        found = {each.id for each in self.candidates if stands_for(each, self.thing, self.near.get(each.id))}
        return found | {other_id for other_id, *_, is_own in self.row["pairs"] if not is_own}

    @property
    def spans(self) -> dict[str, list[Span]]:
        # The search for misspellings reads the most, so it is kept for the names that facts depend on.
        return index_spans(keys.owner_of(self.thing.id), self.thing.name, with_misspellings=self.row["is_asserted"])

    @property
    def stored_pairs(self) -> list[Pair]:
        return sorted(Pair(*pair) for *pair, is_own in self.row["pairs"] if is_own)

    @property
    def wants_vector(self) -> bool:
        # A document's things have none, so that documents never wait for the linker's embedder.
        is_users = keys.owner_of(self.thing.id) != keys.LIBRARY
        return is_users and self.row["is_asserted"] and is_known_by_meaning(self.thing)


def pair_key(one_id: str, other_id: str) -> str:
    return digest(*sorted((one_id, other_id)))


async def read_reviews(graph: Graph | Transaction, ids: Iterable[str]) -> list[Review]:
    return [
        Review(
            Thing(row["id"], row["name"], row["kind"]),
            row,
            near={each[0]: each[3] for each in row["near"]},
            candidates=[Thing(*each[:3]) for each in row["near"]],
        )
        for row in await graph.rows(QUERIES["read_things"], ids=sorted(ids))
    ]


async def review_things(transaction: Transaction, ids: list[str]) -> list[str]:
    changed = await read_reviews(transaction, ids)
    marks = dirty.dirty_keys(
        MEANING, (each.thing.id for each in changed if each.wants_vector != bool(each.row["has_vector"]))
    )
    unused = {each.thing.id for each in changed if not each.row["is_used"]}
    left_roots: list[str] = []
    if unused:
        row = await transaction.one(QUERIES["delete_things"], ids=sorted(unused))
        left_roots = row["root_ids"]
        marks += [key for copies in row["keys"] for some in copies for key in some or ()]
    await _find_candidates(transaction, changed)
    affected = {other for each in changed for other in each.dependent_ids} - set(ids)
    others = await read_reviews(transaction, affected) if affected else []
    await _find_candidates(transaction, others)
    reviews = [each for each in (*changed, *others) if each.thing.id not in unused]
    for review in reviews:
        review.candidates = [each for each in review.candidates if each.id not in unused]
    joined = await _decide_pairs(transaction, reviews)
    grouped = [each.thing.id for each in reviews if each.row["is_grouped"]]
    marks += await link_to_library(transaction, ids)
    return [*marks, *await regroup(transaction, {*joined, *grouped, *left_roots})]


async def _find_candidates(transaction: Transaction, reviews: list[Review]) -> None:
    if not reviews:
        return
    by_id = {each.thing.id: each for each in reviews}
    spans = [
        [thing_id, index, *span]
        for thing_id, each in by_id.items()
        for index, some in each.spans.items()
        for span in some
    ]
    # One more, since a span may hold the thing itself.
    rows = await transaction.rows(QUERIES["find_by_spelling"], rows=spans, limit=MOST_CANDIDATES + 1)
    if asserted := [thing_id for thing_id, each in by_id.items() if each.row["is_asserted"]]:
        limits = {"limit": MOST_CANDIDATES, "assertions": MOST_ASSERTIONS}
        rows += await transaction.rows(QUERIES["find_by_neighbour"], ids=asserted, sole=SOLE, **limits)
    for row in rows:
        by_id[row["id"]].candidates += [Thing(*each) for each in row["others"]]


async def _decide_pairs(transaction: Transaction, reviews: list[Review]) -> list[str]:
    """Returns the things that have a pair which joins them to another."""
    ids = {each for review in reviews if (alike := review.alike_ids) for each in (review.thing.id, *alike)}
    rows = await transaction.rows(QUERIES["read_contexts"], ids=sorted(ids), assertions=MOST_ASSERTIONS) if ids else []
    known: dict[str, Row] = defaultdict(dict)
    for row in rows:
        known[row["id"]] = {"is_speaker": row["is_speaker"], "contexts": frozenset(filter(None, row["contexts"]))}

    def informed(thing: Thing) -> Thing:
        return replace(thing, **known[thing.id])

    by_rules = {
        each.thing.id: pairs_of(informed(each.thing), map(informed, each.candidates), each.near)
        for each in reviews
        if each.thing.id in ids
    }
    decided = await _with_verdicts(transaction, by_rules)
    changes = [
        {"id": each.thing.id, "pairs": list(map(list, pairs))}
        for each in reviews
        if (pairs := decided.get(each.thing.id, [])) != each.stored_pairs
    ]
    if changes:
        await transaction.rows(QUERIES["replace_pairs"], rows=changes)
    return [thing_id for thing_id, pairs in decided.items() if any(pair.decision == "same" for pair in pairs)]


async def _with_verdicts(transaction: Transaction, pairs: dict[str, list[Pair]]) -> dict[str, list[Pair]]:
    """A model settles only what the rules leave unclear."""
    unclear = [pair_key(one, pair.other_id) for one in pairs for pair in pairs[one] if pair.decision == "unclear"]
    verdicts = await read_verdicts(transaction, VERDICT_KIND, unclear)

    def settled(one: str, pair: Pair) -> Pair:
        verdict = verdicts.get(pair_key(one, pair.other_id)) if pair.decision == "unclear" else None
        return pair._replace(decision=DECISIONS[verdict.answer]) if verdict else pair

    return {one: [settled(one, pair) for pair in some] for one, some in pairs.items()}
