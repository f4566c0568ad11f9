"""The things of a user's memory that a text names, found by their words and whatever the capitals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

import regex

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_domain.memory import keys
from citeloom_domain.memory.spelling import forwards_key, spelling_of, without_accents
from citeloom_domain.text.lexicon import GRAMMAR_WORDS
from citeloom_domain.text.names import WORD

QUERIES = queries_beside(__file__)
MOST_WORDS = 300
THINGS_PER_START = 12
# A thing that more episodes mention tells none of them apart.
EPISODES_PER_THING = 10
# How sure it is that a thing is meant, where only the start of its name is given: "Fenwold (town)", "Orla, Lady Venn".
SHORTENED = ((" (", 0.9), (", ", 0.6))
# For a shortened name beside the whole name of another thing.
OUTDONE = 0.5
# For words in lower case, in a text that has capitals, and for one such word in any text.
UNCAPITALISED = 0.25
# For one word beside another capital, which may be a part of some other name.
FRAGMENT = 0.4
_BREAK = regex.compile(r"[^\s\-'’]")


class Word(NamedTuple):
    text: str
    is_capital: bool
    # No punctuation stands before it.
    is_joined: bool


@dataclass(frozen=True)
class Named:
    name: str
    # The words that name it.
    start: int
    end: int
    certainty: float
    # The names under which it speaks.
    voices: list[str]
    # The episodes that have it as their title, and those that mention it unless they are many.
    about: list[str]
    mentions: list[str]


class Naming(NamedTuple):
    has_memory: bool
    latest: datetime | None
    # For each text, in the order in which it names them.
    things: list[list[Named]]


def words_of(text: str) -> list[Word]:
    plain, words, end = without_accents(text), [], 0
    for match in WORD.finditer(plain):
        words.append(Word(match[0].casefold(), not match[0][0].islower(), not _BREAK.search(plain, end, match.start())))
        end = match.end()
    return words[:MOST_WORDS]


async def find_named(graph: Graph, user: str, texts: Sequence[list[Word]], *, capitals_only: bool = False) -> Naming:
    starts = {start for words in texts for start in _starts(words, capitals_only)}
    rows = await graph.read(
        QUERIES["find_things"],
        user=user,
        owner_id=keys.owner_id(user),
        starts=sorted(forwards_key(user, start) for start in starts),
        words=" | ".join(f" {' '.join(word.text for word in words)} " for words in texts),
        per_start=THINGS_PER_START,
        per_thing=EPISODES_PER_THING,
    )
    if not rows:
        return Naming(False, None, [[] for _ in texts])
    (row,) = rows
    latest = datetime.fromisoformat(row["latest"][0]) if row["latest"] else None
    return Naming(True, latest, [named_in(words, row["things"]) for words in texts])


def _starts(words: list[Word], capitals_only: bool) -> Iterator[str]:
    """Pairs too, since many names begin with the same word."""
    for place, word in enumerate(words):
        if word.is_capital or not (capitals_only or word.text in GRAMMAR_WORDS):
            yield word.text
            yield " ".join(each.text for each in words[place : place + 2])


def named_in(words: list[Word], things: list[Row]) -> list[Named]:
    found = [named for thing in things for named in _places(words, thing)]
    titled = [named for named in found if named.about]
    kept = [_against_rivals(named, titled) for named in found if not any(_covers(other, named) for other in titled)]
    return sorted(kept, key=lambda named: (named.start, -named.certainty, named.name))


def _places(words: list[Word], thing: Row) -> Iterator[Named]:
    texts = tuple(word.text for word in words)
    mentions = thing["mentions"] if len(thing["mentions"]) <= EPISODES_PER_THING else []
    for form, certainty in _forms(thing["name"], is_title=bool(thing["about"])):
        for start in (place for place, text in enumerate(texts) if form and text == form[0]):
            if texts[start : (end := start + len(form))] == form:
                certain = certainty * _looks_like_name(words, start, end)
                yield Named(thing["name"], start, end, certain, thing["voices"], thing["about"], mentions)


def _forms(name: str, *, is_title: bool) -> Iterator[tuple[tuple[str, ...], float]]:
    yield spelling_of(name).words, 1.0
    for sign, certainty in SHORTENED:
        if is_title and sign in name:
            yield spelling_of(name.partition(sign)[0]).words, certainty


def _looks_like_name(words: list[Word], start: int, end: int) -> float:
    own = words[start:end]
    if all(word.text in GRAMMAR_WORDS for word in own) and (start == 0 or not own[0].is_capital):
        return 0.0
    # The capital that opens a text tells nothing, of a name or of how its writer types.
    uses_capitals = any(word.is_capital and word.text != "i" for word in words[1:])
    if not any(word.is_capital for word in words[max(start, 1) : end]) and (uses_capitals or len(own) == 1):
        return UNCAPITALISED
    before = words[start - 1 : start] if start > 1 and own[0].is_joined else []
    after = takewhile(lambda word: word.is_joined, words[end : end + 1])
    is_beside_name = any(word.is_capital and word.text not in GRAMMAR_WORDS | {"s"} for word in (*before, *after))
    return FRAGMENT if len(own) == 1 and is_beside_name else 1.0


def _covers(longer: Named, named: Named) -> bool:
    is_inside = longer.start <= named.start and named.end <= longer.end
    return is_inside and longer.end - longer.start > named.end - named.start


def _against_rivals(named: Named, titled: list[Named]) -> Named:
    is_outdone = any(
        (other.start, other.end) == (named.start, named.end) and other.certainty > named.certainty for other in titled
    )
    return replace(named, certainty=named.certainty * OUTDONE) if is_outdone else named
