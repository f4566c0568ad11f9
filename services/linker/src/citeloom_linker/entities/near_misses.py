"""Which names are close enough for a model to be asked whether they are one. The test is symmetric."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from citeloom_common.names import is_short_form, plain_name
from citeloom_common.research.families import member_of

# People with like names are seldom one, and the vocabulary already joins a metric's spellings.
ASKED_TYPES = ("Method", "Dataset", "Task", "Institution", "Venue")
# Out of 100. One wrong letter in a name of six.
MIN_LIKENESS = 82
# In a shorter name, one letter more makes another thing: BERT and BART.
SHORTEST_MISSPELT = 6
_MARKS_A_VERSION = regex.compile(r"[\d.]*\d|[+#]|\b[IVX]+\b")


class Name(NamedTuple):
    # Its entity's key.
    key: str
    name: str
    type: str


def near_misses(own: Iterable[Name], library: list[Name]) -> list[tuple[Name, Name]]:
    """The closest first, each in the order of its keys."""
    scores = {(min(name, other), max(name, other)): score for name in own for other, score in _near(name, library)}
    return sorted(scores, key=lambda pair: (-scores[pair], pair))


def _near(name: Name, library: list[Name]) -> Iterator[tuple[Name, float]]:
    plain = plain_name(name.name)
    for other in library:
        if other.type != name.type or other.key == name.key:
            continue
        theirs = plain_name(other.name)
        likeness = fuzz.ratio(plain, theirs)
        is_misspelt = likeness >= MIN_LIKENESS and min(len(plain), len(theirs)) >= SHORTEST_MISSPELT
        is_close = is_misspelt or (plain[:1] == theirs[:1] and _is_cut_short(name, other))
        if is_close and not _are_variants(name.name, other.name):
            yield other, likeness


def _is_cut_short(first: Name, second: Name) -> bool:
    return is_short_form(first.name, second.name) or is_short_form(second.name, first.name)


def _are_variants(first: str, second: str) -> bool:
    """Sizes, versions and ablations are never one thing, whatever a model thinks."""
    ours, theirs = member_of(first), member_of(second)
    has_other_numbers = _MARKS_A_VERSION.findall(first) != _MARKS_A_VERSION.findall(second)
    return has_other_numbers or ours.family == theirs.family or (ours.size, ours.remark) != (theirs.size, theirs.remark)
