"""The sentences of a text that the user has deleted or corrected, and what is shown in their place.

A deleted fact's sentence is withheld: it is blanked in the `text` that every reader takes, so offsets still hold.
An episode keeps what was sent in `original_text`, and its withheld sentences in `withheld_json`.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import regex

from citeloom_domain.parsed import Extent

_BLANKS = regex.compile(r" {2,}")


class TextQuote(NamedTuple):
    start: int
    words: str

    @property
    def extent(self) -> Extent:
        return self.start, self.start + len(self.words)


def stored_quotes(withheld_json: str | None) -> list[TextQuote]:
    return [TextQuote(*each) for each in json.loads(withheld_json or "[]")]


def located(quotes: Iterable[TextQuote], text: str) -> list[TextQuote]:
    """Where the quotes stand in a text, which may have been edited or parsed again. Missing ones are dropped."""
    return sorted({place for quote in quotes for place in _places(quote, text)})


def _places(quote: TextQuote, text: str) -> Iterator[TextQuote]:
    """A sentence is withheld wherever it is repeated. One word, such as a JSON value, only at its nearest place."""
    starts = [match.start() for match in regex.finditer(regex.escape(quote.words), text)]
    if " " not in quote.words:
        starts = sorted(starts, key=lambda start: abs(start - quote.start))[:1]
    return (TextQuote(start, quote.words) for start in starts)


def blanked(text: str, extents: Iterable[Sequence[int]], offset: int = 0) -> str:
    """`offset` is where the text begins, if it is only a part of the one that the extents are in."""
    for start, end in extents:
        left, right = max(start - offset, 0), min(end - offset, len(text))
        if left < right:
            text = text[:left] + " " * (right - left) + text[right:]
    return text


def without_blanks(text: str) -> str:
    return _BLANKS.sub(" ", text).strip()


def withheld_properties(original: str, quotes: Iterable[TextQuote]) -> dict[str, Any]:
    """The properties of an episode or a chat turn with these quotes withheld."""
    withheld = located(quotes, original)
    return {
        "text": blanked(original, (each.extent for each in withheld)),
        "original_text": original if withheld else None,
        "withheld_json": json.dumps(withheld) if withheld else None,
    }


def corrections_of(text: str, outdated: Iterable[Sequence[Any]], offset: int = 0) -> list[str]:
    """The corrections of sentences that are still shown. `outdated` has OUTDATED_BY edges' start, end and wording."""
    shown = (each for each in sorted(map(tuple, outdated)) if blanked(text, [each[:2]], offset) != text)
    return list(dict.fromkeys(wording for _, _, wording in shown))


def with_corrections(text: str, corrections: Sequence[str]) -> str:
    """The corrections come first, so that cutting the text short cannot lose them."""
    return f"[Outdated. Corrected to: {' '.join(corrections)}] {text}" if corrections else text
