"""Deletes the changed names that nothing uses, and decides the matches of the rest.

A `RESEMBLES` edge is the decision of the name at its start, made from all that name's candidates. Every name that
resembles a changed one therefore decides again too, which is how a merge is undone.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import ConfigDict

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.llm.prompts import prompt_beside
from citeloom_common.records import dirty
from citeloom_common.records.verdicts import QUESTIONS_PER_REQUEST, Answers, VerdictKind, VerdictQuestion, read_verdicts
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.resolution.blocking import IndexRange, index_ranges
from citeloom_domain.resolution.memory import (
    MOST_CANDIDATES,
    SOLE,
    Decision,
    Match,
    MemoryName,
    Nearness,
    has_synonyms,
    matches_of,
    stands_for,
)
from citeloom_linker.memory.clusters import recluster
from citeloom_linker.memory.same_as import link_to_library

QUERIES = queries_beside(__file__)
# A dirty key's kind: the id of a name that needs a vector, or whose vector must go. No lock is held for that.
EMBEDDING = "meaning"
VERDICT_KIND = "thing"
# Bounds what is read of a name that is used often.
MOST_ASSERTIONS = 200
# A model that is unsure has been asked, and is not asked again.
DECISIONS: dict[str, Decision] = {"same": "same", "different": "different", "unsure": "different"}
CONTEXT_CHARACTERS = 150


@dataclass
class Comparison:
    """One name as it is stored, with the candidates that it is compared with."""

    name: MemoryName
    row: Row
    near: dict[str, Nearness]
    candidates: list[MemoryName] = field(default_factory=list)

    @property
    def alike_ids(self) -> set[str]:
        return {each.id for each in self.candidates if stands_for(self.name, each, self.near.get(each.id))}

    @property
    def dependent_ids(self) -> set[str]:
        """The names whose matches may depend on this one."""
        found = {each.id for each in self.candidates if stands_for(each, self.name, self.near.get(each.id))}
        return found | {other_id for other_id, *_, is_own in self.row["matches"] if not is_own}

    @property
    def ranges(self) -> dict[str, list[IndexRange]]:
        # The search for misspellings reads the most, so it is kept for the names that facts depend on.
        return index_ranges(keys.owner_of(self.name.id), self.name.name, with_misspellings=self.row["is_asserted"])

    @property
    def stored_matches(self) -> list[Match]:
        return sorted(Match(*match) for *match, is_own in self.row["matches"] if is_own)

    @property
    def wants_vector(self) -> bool:
        # A document's names have none, so that documents never wait for the linker's embedder.
        is_users = keys.owner_of(self.name.id) != keys.LIBRARY
        return is_users and self.row["is_asserted"] and has_synonyms(self.name)


def pair_key(one_id: str, other_id: str) -> str:
    return digest(*sorted((one_id, other_id)))


async def read_comparisons(graph: Graph | Transaction, ids: Iterable[str]) -> list[Comparison]:
    return [
        Comparison(
            MemoryName(row["id"], row["name"], row["kind"]),
            row,
            near={each[0]: each[3] for each in row["near"]},
            candidates=[MemoryName(*each[:3]) for each in row["near"]],
        )
        for row in await graph.rows(QUERIES["read_names"], ids=sorted(ids))
    ]


async def rematch_names(transaction: Transaction, ids: list[str]) -> list[str]:
    changed = await read_comparisons(transaction, ids)
    marks = dirty.dirty_keys(
        EMBEDDING, (each.name.id for each in changed if each.wants_vector != bool(each.row["has_vector"]))
    )
    unused = {each.name.id for each in changed if not each.row["is_used"]}
    left_roots: list[str] = []
    if unused:
        row = await transaction.one(QUERIES["delete_names"], ids=sorted(unused))
        left_roots = row["root_ids"]
        marks += [key for copies in row["keys"] for some in copies for key in some or ()]
    await _find_candidates(transaction, changed)
    affected = {other for each in changed for other in each.dependent_ids} - set(ids)
    others = await read_comparisons(transaction, affected) if affected else []
    await _find_candidates(transaction, others)
    comparisons = [each for each in (*changed, *others) if each.name.id not in unused]
    for comparison in comparisons:
        comparison.candidates = [each for each in comparison.candidates if each.id not in unused]
    joined = await _decide_matches(transaction, comparisons)
    grouped = [each.name.id for each in comparisons if each.row["is_grouped"]]
    marks += await link_to_library(transaction, ids)
    return [*marks, *await recluster(transaction, {*joined, *grouped, *left_roots})]


async def _find_candidates(transaction: Transaction, comparisons: list[Comparison]) -> None:
    if not comparisons:
        return
    by_id = {each.name.id: each for each in comparisons}
    ranges = [
        [name_id, index, *bounds]
        for name_id, each in by_id.items()
        for index, some in each.ranges.items()
        for bounds in some
    ]
    # One more, since a range may hold the name itself.
    rows = await transaction.rows(QUERIES["find_by_spelling"], rows=ranges, limit=MOST_CANDIDATES + 1)
    if asserted := [name_id for name_id, each in by_id.items() if each.row["is_asserted"]]:
        limits = {"limit": MOST_CANDIDATES, "assertions": MOST_ASSERTIONS}
        rows += await transaction.rows(QUERIES["find_by_neighbour"], ids=asserted, sole=SOLE, **limits)
    for row in rows:
        by_id[row["id"]].candidates += [MemoryName(*each) for each in row["others"]]


async def _decide_matches(transaction: Transaction, comparisons: list[Comparison]) -> list[str]:
    """Returns the names that are the same as another."""
    ids = {
        each for comparison in comparisons if (alike := comparison.alike_ids) for each in (comparison.name.id, *alike)
    }
    rows = await transaction.rows(QUERIES["read_contexts"], ids=sorted(ids), assertions=MOST_ASSERTIONS) if ids else []
    known: dict[str, Row] = defaultdict(dict)
    for row in rows:
        known[row["id"]] = {"is_speaker": row["is_speaker"], "contexts": frozenset(filter(None, row["contexts"]))}

    def informed(name: MemoryName) -> MemoryName:
        return replace(name, **known[name.id])

    by_rules = {
        each.name.id: matches_of(informed(each.name), map(informed, each.candidates), each.near)
        for each in comparisons
        if each.name.id in ids
    }
    decided = await _with_verdicts(transaction, by_rules)
    changes = [
        {"id": each.name.id, "matches": list(map(list, matches))}
        for each in comparisons
        if (matches := decided.get(each.name.id, [])) != each.stored_matches
    ]
    if changes:
        await transaction.rows(QUERIES["replace_matches"], rows=changes)
    return [name_id for name_id, matches in decided.items() if any(match.decision == "same" for match in matches)]


async def _with_verdicts(transaction: Transaction, matches: dict[str, list[Match]]) -> dict[str, list[Match]]:
    """A model settles only what the rules leave unclear."""
    unclear = [
        pair_key(one, match.other_id) for one in matches for match in matches[one] if match.decision == "unclear"
    ]
    verdicts = await read_verdicts(transaction, VERDICT_KIND, unclear)

    def settled(one: str, match: Match) -> Match:
        verdict = verdicts.get(pair_key(one, match.other_id)) if match.decision == "unclear" else None
        return match._replace(decision=DECISIONS[verdict.answer]) if verdict else match

    return {one: [settled(one, match) for match in some] for one, some in matches.items()}


class MatchAnswers(Answers[Literal["same", "different", "unsure"]]):
    # The title is part of the prompt's version, and so of the keys of cached replies.
    model_config = ConfigDict(title="SamenessAnswers")


MATCHES = VerdictKind(
    VERDICT_KIND,
    prompt_beside(__file__, MatchAnswers, name="sameness", tier="auxiliary", max_output_tokens=300),
    "pairs of names",
)


async def match_questions(graph: Graph, job_id: str) -> list[VerdictQuestion]:
    """Whether two names that the rules leave unclear are one entity.

    No more than one request holds. A pair that is left over is asked about when one of its names next comes up.
    """
    limits = {"limit": QUESTIONS_PER_REQUEST, "reach": CONTEXT_CHARACTERS}
    rows = await graph.rows(QUERIES["read_unclear"], source_id=job_id, **limits)
    # A side is missing if its last episode has just been erased.
    return [_question(*row["sides"]) for row in rows if len(row["sides"]) == 2]


def _question(one: Row, other: Row) -> VerdictQuestion:
    return VerdictQuestion(
        key=pair_key(one["id"], other["id"]),
        shown={"names": [{"name": side["name"], "passage": side["passage"]} for side in (one, other)]},
        draws_on=[one["id"], other["id"], one["episode_id"], other["episode_id"]],
        dirty_keys=dirty.dirty_keys(dirty.MEMORY_ENTITY, (one["id"], other["id"])),
    )
