"""The extractor's input and output, and the parsed words that it works on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from citeloom_domain.memory.assertions import Assertion, Name
from citeloom_domain.parsed import Notice


class SourceText(NamedTuple):
    text: str
    kind: Literal["message", "text", "json"]
    # Who "I" is. None for a document or a tool's output.
    speaker: str | None
    # Aware, in the writer's own zone.
    said_at: datetime
    title: str | None = None


class Extraction(NamedTuple):
    assertions: list[Assertion]
    # Each distinct named thing, once.
    names: list[Name]
    # Both run from 0 to 1.
    information: float
    emotion: float
    # What a limit kept from being read.
    notices: Sequence[Notice] = ()


@dataclass(slots=True, eq=False)
class ParsedWord:
    """A token, or several that hyphens join. It is a copy, since spaCy's own do not outlive their memory zone."""

    text: str
    # In lower case, with a contraction written out: "am" for "'m".
    low: str
    lemma: str
    tag: str
    dep: str
    # Places in the sentence.
    index: int
    head: int
    # The model's label, such as PERSON.
    entity: str
    start: int
    end: int
    in_dictionary: bool
    is_quoted: bool = False
    # Part of a date or a duration, with its preposition.
    is_time: bool = False

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.text))

    @property
    def has_capital(self) -> bool:
        return self.low != "i" and any(map(str.isupper, self.text))


Words = Sequence[ParsedWord]


def spelt(words: Words) -> str:
    """The words as they were written, with one space wherever anything stood between two of them."""
    return "".join(
        f" {word.text}" if place and word.start > words[place - 1].end else word.text
        for place, word in enumerate(words)
    )


def lowered(words: Words) -> str:
    return " ".join(word.low for word in words)
