"""The names of a user's memory entities, found by their words and whatever the capitals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

import regex

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.memory import keys
from citeloom_domain.memory.spelling import forwards_key, spelling_of, without_accents
from citeloom_domain.text.lexicon import GRAMMAR_WORDS
from citeloom_domain.text.names import WORD
from citeloom_query_api.retrieval.names.finder import Name
from citeloom_query_api.retrieval.names.words import Word, opening_of, words_of

QUERIES = queries_beside(__file__)
MOST_WORDS = 300
ENTITIES_PER_START = 12
# The mentions of an entity that more episodes have do not tell those episodes apart.
EPISODES_PER_ENTITY = 10
# The certainty of a title that is given only up to a sign: "Fenwold (town)", "Orla, Lady Venn".
SHORTENED = ((" (", 0.9), (", ", 0.6))
# The factors that lower a certainty. For a meaning of some words that are more surely another's title:
OUTDONE = 0.5
# For words in lower case in a text that has capitals, and for one such word in any text:
UNCAPITALISED = 0.25
# For one word beside another capital, which may be a part of some other name:
FRAGMENT = 0.4
_PUNCTUATION = regex.compile(r"[^\s\-'’]")
Form = tuple[str, ...]


@dataclass(frozen=True)
class NamedEntity:
    """A memory entity that some words may mean."""

    name: str
    certainty: float
    # The names under which it speaks.
    voices: list[str]
    # The episodes that have it as their title, and those that mention it unless they are many.
    about: list[str]
    mentions: list[str]
    # The ids of the library's entities and papers that it is.
    same_as: list[str]

    @property
    def is_speaker(self) -> bool:
        return bool(self.voices and self.certainty)


class MemoryState(NamedTuple):
    last_written: datetime | None


@dataclass(frozen=True)
class MemoryIndex:
    """The name index of one user."""

    graph: Graph
    user: str
    # For a long text, in which most words would begin some name.
    capitals_only: bool = False

    async def state(self) -> MemoryState | None:
        """None if the user has no memory."""
        row = await self.graph.first(QUERIES["read_last_written"], user=self.user, owner_id=keys.owner_id(self.user))
        return MemoryState(row["written_at"] and datetime.fromisoformat(row["written_at"])) if row else None

    async def look_up(self, texts: Sequence[str]) -> list[list[Name[NamedEntity]]]:
        texts = [opening_of(text, MOST_WORDS) for text in texts]
        rows = await self.graph.read(
            QUERIES["find_memory_entities"],
            user=self.user,
            owner_id=keys.owner_id(self.user),
            starts=sorted({forwards_key(self.user, start) for text in texts for start in self._starts(text)}),
            words=" | ".join(f" {' '.join(_form_of(text))} " for text in texts),
            per_start=ENTITIES_PER_START,
            per_entity=EPISODES_PER_ENTITY,
        )
        entities = [entity for row in rows for entity in row["entities"]]
        return [names_in(text, entities) for text in texts]

    def _starts(self, text: str) -> Iterator[str]:
        """Pairs too, since many names begin with the same word."""
        words = WORD.findall(without_accents(text))
        for place, word in enumerate(words):
            if not (word[0].islower() and (self.capitals_only or word.casefold() in GRAMMAR_WORDS)):
                yield word.casefold()
                yield " ".join(words[place : place + 2]).casefold()


def names_in(text: str, entities: Sequence[Row]) -> list[Name[NamedEntity]]:
    """Only a title hides the names within it, so "Orla's sister" still names Orla."""
    by_form = defaultdict(list)
    for entity in entities:
        for form, certainty in _forms(entity):
            by_form[form].append(_named(entity, certainty))
    words, names = words_of(text), []
    for first, last, form in _spans(text, words, set(by_form)):
        factor, start, end = _looks_like_name(text, words, first, last), words[first].start, words[last].end
        meanings = _against_titles([replace(each, certainty=each.certainty * factor) for each in by_form[form]])
        names.append(Name(text[start:end], start, end, meanings, any(each.about for each in meanings)))
    return names


def _form_of(text: str) -> Form:
    """The words as a stored name has them."""
    return tuple(WORD.findall(without_accents(text).casefold()))


def _forms(entity: Row) -> Iterator[tuple[Form, float]]:
    yield spelling_of(entity["name"]).words, 1.0
    for sign, certainty in SHORTENED:
        if entity["about"] and sign in entity["name"]:
            yield spelling_of(entity["name"].partition(sign)[0]).words, certainty


def _named(entity: Row, certainty: float) -> NamedEntity:
    mentions = entity["mentions"] if len(entity["mentions"]) <= EPISODES_PER_ENTITY else []
    return NamedEntity(entity["name"], certainty, entity["voices"], entity["about"], mentions, entity["same_as"])


def _spans(text: str, words: list[Word], forms: set[Form]) -> Iterator[tuple[int, int, Form]]:
    """The first and last word of each place where one of the forms stands."""
    openings = {form[:length] for form in forms for length in range(1, len(form) + 1)}
    for first, word in enumerate(words if forms else ()):
        for last in range(first, len(words)):
            if (form := _form_of(text[word.start : words[last].end])) not in openings:
                break
            if form in forms:
                yield first, last, form


def _looks_like_name(text: str, words: list[Word], first: int, last: int) -> float:
    own = words[first : last + 1]
    if all(word.text.casefold() in GRAMMAR_WORDS for word in own) and (first == 0 or not _is_capital(own[0])):
        return 0.0
    # The capital that opens a text says nothing about a name, or about how its writer types.
    uses_capitals = any(_is_capital(word) and word.text != "I" for word in words[1:])
    if not any(map(_is_capital, words[max(first, 1) : last + 1])) and (uses_capitals or len(own) == 1):
        return UNCAPITALISED
    return FRAGMENT if len(own) == 1 and _is_beside_name(text, words, first) else 1.0


def _is_beside_name(text: str, words: list[Word], place: int) -> bool:
    word = words[place]
    before = [(each, text[each.end : word.start]) for each in words[max(place - 1, 1) : place]]
    after = [(each, text[word.end : each.start]) for each in words[place + 1 : place + 2]]
    return any(
        _is_capital(each) and each.text.casefold() not in GRAMMAR_WORDS | {"s"} and not _PUNCTUATION.search(between)
        for each, between in (*before, *after)
    )


def _is_capital(word: Word) -> bool:
    """A digit counts, and so does a script that has no capitals."""
    return not word.text[0].islower()


def _against_titles(meanings: list[NamedEntity]) -> list[NamedEntity]:
    """The surest first."""
    surest = max((each.certainty for each in meanings if each.about), default=0.0)
    lowered = [
        replace(each, certainty=each.certainty * OUTDONE) if each.certainty < surest else each for each in meanings
    ]
    return sorted(lowered, key=lambda each: (-each.certainty, each.name))
