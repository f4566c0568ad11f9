"""The object of a statement. A reader that finds none of its own kind lets the next wording try."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from citeloom_domain.memory.assertions import EntityKind
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words
from citeloom_extractor.assertions.names import name_at
from citeloom_extractor.assertions.phrases import (
    core_of,
    noun_phrase,
    points_elsewhere,
)

QUALITIES = listed("passing_qualities") | listed("number_words")


class Object(NamedTuple):
    words: Words
    # The core, by which a repeat is known.
    value: Words
    kind: EntityKind | None


Reader = Callable[[Words], Iterator[Object]]


def proper_name(words: Words) -> Words:
    """A name, also in lower case if one of its words is in no dictionary."""
    if name := name_at(words[1:] if words and words[0].low == "the" else words):
        return name
    phrase = noun_phrase(words)
    is_unknown = any(not word.in_dictionary or word.tag.startswith("NNP") for word in phrase[:2])
    return phrase if is_unknown and core_of(phrase) == phrase and not any(map(points_elsewhere, phrase)) else ()


def without_qualities(phrase: Words) -> Words:
    core = core_of(phrase)
    return [word for word in core[:-1] if word.low not in QUALITIES and not word.text[0].isdigit()] + list(core[-1:])
