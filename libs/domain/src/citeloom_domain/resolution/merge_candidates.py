"""Which names are close enough for a model or a person to be asked whether they are one. The test is symmetric."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from citeloom_domain.research.families import SIZE_WORD, member_of
from citeloom_domain.text.names import is_short_form, plain_name

# People with similar names are seldom one person, and the vocabulary already joins a metric's spellings.
ASKED_TYPES = ("Method", "Dataset", "Task", "Institution", "Venue")
# An organisation's name is often cut short. Any other name with one more word is a variant: Quillnet, Quillnet-flow.
MAY_LOSE_A_WORD = ("Institution", "Venue")
# Out of 100. One wrong letter in a word of six.
MIN_SIMILARITY = 82
# In a shorter word, one changed letter makes a different name.
SHORTEST_MISSPELT = 6
_MARKS_A_VERSION = regex.compile(rf"[\d.]*\d|[+#]|\b[IVX]+\b|(?i:{SIZE_WORD})\b")
_WORD = regex.compile(r"[\p{L}\p{M}\d]+")


class TypedName(NamedTuple):
    # Its entity's key.
    key: str
    name: str
    type: str


def find_merge_candidates(own: Iterable[TypedName], library: list[TypedName]) -> list[tuple[TypedName, TypedName]]:
    """The closest first, each in the order of its keys."""
    scores = {(min(name, other), max(name, other)): score for name in own for other, score in _near(name, library)}
    return sorted(scores, key=lambda pair: (-scores[pair], pair))


def _near(name: TypedName, library: list[TypedName]) -> Iterator[tuple[TypedName, float]]:
    plain = plain_name(name.name)
    for other in library:
        theirs = plain_name(other.name)
        if other.type != name.type or other.key == name.key or plain[:1] != theirs[:1]:
            continue
        similarity = fuzz.ratio(plain, theirs)
        is_misspelt = similarity >= MIN_SIMILARITY and _differ_by_a_typo(name.name, other.name)
        is_close = is_misspelt or _is_short_for(name, other) or _is_short_for(other, name)
        if is_close and not _are_variants(name.name, other.name):
            yield other, similarity


def _differ_by_a_typo(first: str, second: str) -> bool:
    """The words that both have are left out, since they would make any two long names alike."""
    words = [_WORD.findall(name.casefold()) for name in (first, second)]
    ours, theirs = ("".join(word for word in one if word not in other) for one, other in (words, words[::-1]))
    # A letter put in front is how a new method is named after an old one.
    is_comparable = min(len(ours), len(theirs)) >= SHORTEST_MISSPELT and ours[0] == theirs[0]
    return is_comparable and fuzz.ratio(ours, theirs) >= MIN_SIMILARITY


def _is_short_for(short: TypedName, long: TypedName) -> bool:
    only_loses_a_word = _letters(long.name).startswith(_letters(short.name))
    return (short.type in MAY_LOSE_A_WORD or not only_loses_a_word) and is_short_form(short.name, long.name)


def _letters(name: str) -> str:
    return "".join(_WORD.findall(name.casefold()))


def _are_variants(first: str, second: str) -> bool:
    """Sizes, versions and ablations are never one entity, whatever a model thinks."""
    ours, theirs = member_of(first), member_of(second)
    marks = [[mark.casefold() for mark in _MARKS_A_VERSION.findall(name)] for name in (first, second)]
    return marks[0] != marks[1] or ours.family == theirs.family or ours[1:] != theirs[1:]
