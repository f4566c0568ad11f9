"""Whether two names of one user's are one thing. A wrong merge is worse than a missed one.

The rules read only what is stored now, and never which name came first.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from citeloom_domain.memory.spelling import Spelling, spelling_of
from citeloom_domain.resolution.blocking import MOST_WORDS, SHORTEST_MISSPELT

Decision = Literal["same", "unclear", "different"]
Likeness = Literal["form", "start", "surname", "initials", "slip", "spelling", "synonym", "meaning"]
Nearness = Literal["synonym", "meaning"]
# The most names that one range of an index, or one search, may give.
MOST_CANDIDATES = 8
# Starts the context of a value whose relation holds one at a time, such as an employer.
SOLE = "sole "
SHORTENINGS = ("start", "surname", "initials")
MOST_WORDS_WITH_VECTOR = 2


@dataclass(frozen=True)
class Thing:
    id: str
    name: str
    kind: str
    is_speaker: bool = False
    # One for each relation that it has to a neighbour. Two things with one context share that neighbour.
    contexts: frozenset[str] = frozenset()

    @property
    def spelling(self) -> Spelling:
        return spelling_of(self.name)


class Pair(NamedTuple):
    other_id: str
    likeness: Likeness
    decision: Decision


def is_known_by_meaning(thing: Thing) -> bool:
    """Only a short common noun has synonyms. Two proper names with close vectors are just two of a kind."""
    spelling = thing.spelling
    is_short = len(spelling.words) <= MOST_WORDS_WITH_VECTOR
    return spelling.is_common_noun and is_short and not spelling.numbers and thing.kind != "person"


def likeness(one: Thing, other: Thing, nearness: Nearness | None = None) -> Likeness | None:
    """`nearness` is what their vectors say."""
    short, long = sorted((one.spelling, other.spelling), key=_fullness)
    if short.numbers != long.numbers or short.is_common_noun != long.is_common_noun or _are_marked_apart(short, long):
        return None
    if short.words == long.words:
        return "form"
    if len(long.words) > MOST_WORDS:
        return None
    found = _shortening(short, long, one.kind == other.kind == "person") or _misspelling(short, long)
    if found or not (is_known_by_meaning(one) and is_known_by_meaning(other)):
        return found
    # A word in common brings vectors close, and the other word tells the things apart: red wine and white wine.
    if not set(short.words).isdisjoint(long.words):
        return None
    return "meaning" if nearness and len(long.words) > 1 else nearness


def _fullness(spelling: Spelling) -> tuple[int, int, int]:
    return len(spelling.core), len(spelling.words), bool(spelling.title) + bool(spelling.legal_form)


def _are_marked_apart(one: Spelling, other: Spelling) -> bool:
    """Mr Orrin is not Mrs Orrin."""
    marks = ((one.title, other.title), (one.legal_form, other.legal_form))
    return any(first and second and first != second for first, second in marks)


def _shortening(short: Spelling, long: Spelling, are_people: bool) -> Likeness | None:
    if short.is_capitals and "".join(short.words) == long.initials:
        return "initials"
    if short.is_common_noun or not long.is_unbroken:
        return None
    if long.words[: len(short.words)] == short.words:
        return "start"
    # Only a person goes by the end of their name. York is not New York.
    return "surname" if are_people and long.words[-1:] == short.words else None


def _misspelling(short: Spelling, long: Spelling) -> Likeness | None:
    first, second = short.core, long.core
    if len(first) < SHORTEST_MISSPELT or short.numbers or OSA.distance(first, second, score_cutoff=1) != 1:
        return None
    # A letter that is doubled, or two that change places. Any other letter may make another name.
    doubled = (first[: index + 1] + first[index:] for index in range(len(first)))
    return "slip" if sorted(first) == sorted(second) or second in doubled else "spelling"


def decide(one: Thing, other: Thing, nearness: Nearness | None = None) -> Decision:
    """For the two alone. `pairs_of` also weighs the other names that one of them could stand for."""
    found, shared = likeness(one, other, nearness), one.contexts & other.contexts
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


def _share_sole_place(one: Thing, other: Thing) -> bool:
    """To like both Pellam and Pellam Foods shows little. To have both as one's employer shows much."""
    return any(context.startswith(SOLE) for context in one.contexts & other.contexts)


def _kinds_clash(one: Thing, other: Thing) -> bool:
    """The other kinds are given too loosely to tell things apart."""
    kinds = {one.kind, other.kind} - {"thing"}
    return len(kinds) > 1 and not kinds.isdisjoint({"person", "place"})


def _is_first_name(short: Thing, long: Thing) -> bool:
    """Those who speak mostly use a full name for someone else, so they are not joined to one by a first name."""
    is_bare = len(short.spelling.words) == 1 and not short.spelling.title
    return is_bare and short.kind == long.kind == "person" and not short.is_speaker


def stands_for(thing: Thing, other: Thing, nearness: Nearness | None) -> Likeness | None:
    """A pair of a short name and a longer one is the short one's to decide. Any other is decided from both sides."""
    found = likeness(thing, other, nearness)
    return None if found in ("form", *SHORTENINGS) and _fullness(thing.spelling) > _fullness(other.spelling) else found


def pairs_of(thing: Thing, candidates: Iterable[Thing], near: Mapping[str, Nearness]) -> list[Pair]:
    others = {each.id: each for each in candidates if each.id != thing.id}
    pairs = [
        Pair(other.id, found, decide(thing, other, near.get(other.id)))
        for other in others.values()
        if (found := stands_for(thing, other, near.get(other.id)))
        # A name that is only mentioned does not look for its misspellings, so none may find it either.
        and (found not in ("slip", "spelling") or (thing.contexts and other.contexts))
    ]
    # The index may hold more longer names than were read.
    words = thing.spelling.words
    is_crowded = sum(each.spelling.words[: len(words)] == words for each in others.values()) >= MOST_CANDIDATES
    refused: set[str] = set()
    for kinds in (("form",), SHORTENINGS):
        rivals = [others[pair.other_id] for pair in pairs if pair.likeness in kinds and pair.decision != "different"]
        meant = _meant(thing, rivals, is_crowded and kinds == SHORTENINGS)
        refused |= {each.id for each in rivals if each not in meant}
    return sorted(pair._replace(decision="different") if pair.other_id in refused else pair for pair in pairs)


def _meant(thing: Thing, rivals: list[Thing], is_crowded: bool) -> list[Thing]:
    """A short name stands for a longer one only while there is no second that it could stand for."""
    placed = [each for each in rivals if each.kind != "person" and _share_sole_place(thing, each)]
    meant = placed or ([] if is_crowded else rivals)
    return meant if all(likeness(*two) == "form" for two in combinations(meant, 2)) else []
