"""Checks that the source's words at an item's span support the item."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.names import plain_name

# "Language models" is a use of "language model", and "LSTMs" of "LSTM".
PLURALS = regex.compile(r"s\b", regex.IGNORECASE)


class ChunkLink(NamedTuple):
    """Where a chunk is said to hold a mention, and the chunk's own extent."""

    start: int
    end: int
    chunk_start: int
    chunk_end: int


class EvidenceSpan(NamedTuple):
    quote: str
    page: int
    start: int
    end: int
    # The names that the quoted words should spell, if the item has any.
    names: Sequence[str] = ()
    places: Sequence[ChunkLink] = ()


def why_unsupported(item: EvidenceSpan, parsed: ParsedDocument) -> str | None:
    if not 0 <= item.start < item.end <= len(parsed.text):
        return "Its span lies outside the source."
    if parsed.text[item.start : item.end] != item.quote:
        return "The source has other words at its span."
    if (page := parsed.locate(item.start, item.end).page) != item.page:
        return f"Its words are on page {page}, not page {item.page}."
    if any(not place.chunk_start <= place.start < place.end <= place.chunk_end for place in item.places):
        return "It is linked to a chunk that does not hold it."
    quotes = {item.quote, *(parsed.text[place.start : place.end] for place in item.places)}
    if item.names and not all(_spells_one_of(quote, item.names) for quote in quotes):
        return "Its words do not spell its name."
    return None


def _spells_one_of(quote: str, names: Sequence[str]) -> bool:
    plain = plain_name(quote)
    return any(plain == plain_name(name) or _singular(quote) == _singular(name) for name in names)


def _singular(text: str) -> str:
    return plain_name(PLURALS.sub("", text))
