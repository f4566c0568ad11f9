"""Memory's policy: whether two of a user's names are one entity. A wrong merge is worse than a missed one.

A member is a name. A "same" from the rules or from a model is a match, and a merge or a split puts names in groups.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from citeloom_domain.memory.spelling import Spelling, spelling_of
from citeloom_domain.resolution.blocking import MOST_WORDS, SHORTEST_MISSPELT
from citeloom_domain.resolution.clusters import Policy

Decision = Literal["same", "unclear", "different"]
Similarity = Literal["form", "start", "surname", "initials", "slip", "spelling", "synonym", "meaning"]
Nearness = Literal["synonym", "meaning"]
# The most names that one range of an index, or one search, may give.
MOST_CANDIDATES = 8
# Starts the context of a value whose relation holds one at a time, such as an employer.
SOLE = "sole "
SHORTENINGS = ("start", "surname", "initials")
MOST_WORDS_WITH_VECTOR = 2


@dataclass(frozen=True)
class MemoryName:
    """One name in an owner's memory, which the graph stores as a `Thing`. A memory entity is a cluster of them."""

    id: str
    name: str
    kind: str
    is_speaker: bool = False
    # One for each relation that it has to a neighbour. Two names with one context share that neighbour.
    contexts: frozenset[str] = frozenset()

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.name)


class Match(NamedTuple):
    """What one name has decided about another."""

    other_id: str
    similarity: Similarity
    decision: Decision


# The fullest name stands for its entity, in its plainest form.
MEMORY_POLICY = Policy[MemoryName](precedence=lambda name: (-len(name.spelling.core), len(name.name)))


def has_synonyms(name: MemoryName) -> bool:
    """Only a short common noun has synonyms. Two proper names with close vectors are just two of a kind."""
    spelling = name.spelling
    is_short = len(spelling.words) <= MOST_WORDS_WITH_VECTOR
    return spelling.is_common_noun and is_short and not spelling.numbers and name.kind != "person"


def similarity(one: MemoryName, other: MemoryName, nearness: Nearness | None = None) -> Similarity | None:
    """`nearness` is what their vectors say."""
    short, long = sorted((one.spelling, other.spelling), key=_fullness)
    if short.numbers != long.numbers or short.is_common_noun != long.is_common_noun or _are_marked_apart(short, long):
        return None
    if short.words == long.words:
        return "form"
    if len(long.words) > MOST_WORDS:
        return None
    found = _shortening(short, long, one.kind == other.kind == "person") or _misspelling(short, long)
    if found or not (has_synonyms(one) and has_synonyms(other)):
        return found
    # A word in common brings vectors close, and the other word tells them apart: red wine and white wine.
    if not set(short.words).isdisjoint(long.words):
        return None
    return "meaning" if nearness and len(long.words) > 1 else nearness


def _fullness(spelling: Spelling) -> tuple[int, int, int]:
    return len(spelling.core), len(spelling.words), bool(spelling.title) + bool(spelling.legal_form)


def _are_marked_apart(one: Spelling, other: Spelling) -> bool:
    """Different titles or legal forms: Mr Orrin is not Mrs Orrin."""
    marks = ((one.title, other.title), (one.legal_form, other.legal_form))
    return any(first and second and first != second for first, second in marks)


def _shortening(short: Spelling, long: Spelling, are_people: bool) -> Similarity | None:
    if short.is_capitals and "".join(short.words) == long.initials:
        return "initials"
    if short.is_common_noun or not long.is_unbroken:
        return None
    if long.words[: len(short.words)] == short.words:
        return "start"
    # Only a person goes by the end of their name. York is not New York.
    return "surname" if are_people and long.words[-1:] == short.words else None


def _misspelling(short: Spelling, long: Spelling) -> Similarity | None:
    first, second = short.core, long.core
    if len(first) < SHORTEST_MISSPELT or short.numbers or OSA.distance(first, second, score_cutoff=1) != 1:
        return None
    # A letter that is doubled, or two that change places. Any other letter may make another name.
    doubled = (first[: index + 1] + first[index:] for index in range(len(first)))
    return "slip" if sorted(first) == sorted(second) or second in doubled else "spelling"


def decide(one: MemoryName, other: MemoryName, nearness: Nearness | None = None) -> Decision:
    """For the two alone. `matches_of` also weighs the other names that one of them could stand for."""
    found, shared = similarity(one, other, nearness), one.contexts & other.contexts
    if found is None:
        return "different"
    if found in ("form", "start") and _share_sole_place(one, other) and "place" not in (one.kind, other.kind):
        return "same"
    if _kinds_clash(one, other) and not shared:
        return "different"
    is_same = {
        "form": True,
        "start": _is_first_name(one, other) or _is_first_name(other, one),
        "initials": bool(shared),
        "slip": bool(shared),
        "synonym": bool(shared),
    }
    return "same" if is_same.get(found) else "unclear"


def _share_sole_place(one: MemoryName, other: MemoryName) -> bool:
    """Someone may like both Pellam and Pellam Foods, but has only one employer, so that is strong evidence."""
    return any(context.startswith(SOLE) for context in one.contexts & other.contexts)


def _kinds_clash(one: MemoryName, other: MemoryName) -> bool:
    """The other kinds are given too loosely to tell entities apart."""
    kinds = {one.kind, other.kind} - {"thing"}
    return len(kinds) > 1 and not kinds.isdisjoint({"person", "place"})


def _is_first_name(short: MemoryName, long: MemoryName) -> bool:
    """A speaker is not matched by first name, since a full name in their conversation is mostly someone else's."""
    is_bare = len(short.spelling.words) == 1 and not short.spelling.title
    return is_bare and short.kind == long.kind == "person" and not short.is_speaker


def stands_for(name: MemoryName, other: MemoryName, nearness: Nearness | None) -> Similarity | None:
    """Their similarity, if `name` decides this pair. The shorter name decides a shortening, and both decide others."""
    found = similarity(name, other, nearness)
    return None if found in ("form", *SHORTENINGS) and _fullness(name.spelling) > _fullness(other.spelling) else found


def matches_of(name: MemoryName, candidates: Iterable[MemoryName], near: Mapping[str, Nearness]) -> list[Match]:
    others = {each.id: each for each in candidates if each.id != name.id}
    matches = [
        Match(other.id, found, decide(name, other, near.get(other.id)))
        for other in others.values()
        if (found := stands_for(name, other, near.get(other.id)))
        # A name that is only mentioned does not look for its misspellings, so none may find it either.
        and (found not in ("slip", "spelling") or (name.contexts and other.contexts))
    ]
    # The index may hold more longer names than were read.
    words = name.spelling.words
    is_crowded = sum(each.spelling.words[: len(words)] == words for each in others.values()) >= MOST_CANDIDATES
    refused: set[str] = set()
    for kinds in (("form",), SHORTENINGS):
        rivals = [
            others[each.other_id] for each in matches if each.similarity in kinds and each.decision != "different"
        ]
        meant = _meant(name, rivals, is_crowded and kinds == SHORTENINGS)
        refused |= {each.id for each in rivals if each not in meant}
    return sorted(each._replace(decision="different") if each.other_id in refused else each for each in matches)


def _meant(name: MemoryName, rivals: list[MemoryName], is_crowded: bool) -> list[MemoryName]:
    """A short name stands for a longer one only while there is no second that it could stand for."""
    placed = [each for each in rivals if each.kind != "person" and _share_sole_place(name, each)]
    meant = placed or ([] if is_crowded else rivals)
    return meant if all(similarity(*two) == "form" for two in combinations(meant, 2)) else []
