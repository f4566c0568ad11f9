"""The marks in a model's text, such as [2] or [1, 3-5], and the recalled items that they stand for."""

from collections.abc import Collection, Sequence

import regex

from citeloom_query_api.answering.chat.model import Citation
from citeloom_query_api.retrieval.model import RecalledItem

_RANGE = regex.compile(r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?")
# Code is matched first, so that an index in it is no mark.
_MARK = regex.compile(
    rf"(?s)```.*?(?:```|\Z)|`[^`\n]*`| ?\[(?P<numbers>{_RANGE.pattern}(?: ?[,;] ?{_RANGE.pattern})*)\]"
)


def marks_in(text: str) -> list[int]:
    """In the order of their first use."""
    return list(dict.fromkeys(number for mark in _MARK.finditer(text) for number in _numbers(mark)))


def without_marks(text: str, known: Collection[int]) -> str:
    """A number means nothing after its turn. Brackets that name no item are the model's own words, and stay."""
    return _MARK.sub(lambda mark: "" if any(number in known for number in _numbers(mark)) else mark[0], text)


def citations_in(text: str, items: Sequence[RecalledItem]) -> list[Citation]:
    known = {item.n: item for item in items}
    return [citation_of(known[number]) for number in marks_in(text) if number in known]


def citation_of(item: RecalledItem) -> Citation:
    return Citation.model_validate(item.model_dump() | {"quote": item.text})


def _numbers(mark: regex.Match[str]) -> list[int]:
    ranges = _RANGE.findall(mark["numbers"] or "")
    return [number for first, last in ranges for number in range(int(first), int(last or first) + 1)]
