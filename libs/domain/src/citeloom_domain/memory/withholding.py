"""The sentences of a text that the user has deleted or corrected, and what is shown in their place.

A deleted fact's sentence is withheld: it is blanked in the `text` that every reader takes, so offsets still hold.
An episode keeps what was sent in `original_text`, and its withheld sentences in `withheld_json`.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

import regex

from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.parsed import Extent
from citeloom_domain.text.lexicon import STOP_WORDS
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms

_BLANKS = regex.compile(r" {2,}")
_WORD = regex.compile(r"\w+")
# Longer than "is", "has", "in" and "the", which any sentence may have.
_VERB = regex.compile(r"\w{4,}")
_ADDRESS = regex.compile(r"(?i)\byour?\b")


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


@dataclass(frozen=True)
class FactTerms:
    """For "ilse has a dog called Biscuit", the value is "Biscuit" and the object "a dog called Biscuit"."""

    value: frozenset[str]
    object: frozenset[str]
    # The rest of its wording, without its subject: "dog". Where that has only stop words, its verb, such as "lives".
    context: frozenset[str]
    # A text that repeats it has one of these in lower case. The store can look for them, and knows no stems.
    prefixes: frozenset[str]

    @classmethod
    def of(cls, assertion: Assertion) -> "FactTerms":
        value = _telling_terms(assertion.value) or frozenset(terms(assertion.value))
        words = _WORD.findall(f"{assertion.value} {assertion.object}".lower())
        telling = value | _telling_terms(assertion.object)
        prefixes = (_shared_start(word, term) for word in words for term in telling.intersection(terms(word)))
        named = value | frozenset(terms(assertion.subject))
        verbs = frozenset(terms(" ".join(_VERB.findall(assertion.text))))
        context = (_telling_terms(assertion.text) - named) or (verbs - named)
        return cls(value, telling, context, frozenset(prefixes) | {assertion.value.lower()} - {""})

    def is_named_in(self, text: str) -> bool:
        return bool(self.value) and self.value.issubset(terms(text))


def _shared_start(word: str, stem: str) -> str:
    return "".join(letter for letter, _ in takewhile(lambda pair: pair[0] == pair[1], zip(word, stem, strict=False)))


def _telling_terms(text: str) -> frozenset[str]:
    return frozenset(terms(" ".join(word for word in text.split() if word.lower() not in STOP_WORDS)))


def echoes_in(reply: str, question: str, fact: FactTerms, *, is_tied: bool) -> list[TextQuote]:
    """The sentences of an assistant's reply that repeat a fact. It yields no assertions, so this goes by its words.

    A reply `is_tied` if it answers or cites a message that states the fact. Any word of the object then counts.

    In another reply a sentence must name the value, and it or the question must have more of the fact's wording.
    So "Biscuit." is an echo after "What is my dog called?", and a recipe for biscuits is none.
    Where there is no more, as in "ilse is a nurse", the sentence must address the user.
    """
    sentences = [TextQuote(start, reply[start:end]) for start, end in split_sentences(reply)]
    if is_tied:
        return [each for each in sentences if not fact.object.isdisjoint(terms(each.words))]
    named = (each for each in sentences if fact.is_named_in(each.words))
    if not fact.context:
        return [each for each in named if _ADDRESS.search(each.words)]
    return [each for each in named if not fact.context.isdisjoint(terms(f"{question} {each.words}"))]
