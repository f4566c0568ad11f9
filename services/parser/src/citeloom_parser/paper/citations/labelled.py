"""Citations by label: [3, 5-7], [Fen19], (3) and raised numbers."""

import re
from collections.abc import Iterator

from citeloom_domain.parsed import Extent, ParsedDocument
from citeloom_parser.paper.citations.markers import Labels, Marker

_DASH = r"[-–—−]{1,2}"
_NUMBERS = rf"\d{{1,4}}(?:\s?(?:[,;]|{_DASH}|,? and)\s?\d{{1,4}}){{0,60}}"
_LOCATOR = r"(?:,\s(?:pp?\.|[Cc]h|[Ss]ec|§|Th|Lem|Prop|Cor|Def|Eq|Fig|Tab|App)[^\[\]]{0,24})?"
_SQUARE = re.compile(
    rf"\[(\d{{1,4}}\]\s?{_DASH}\s?\[\d{{1,4}})\]|\[(?:\^|e\.g\.,? |see |cf\. )?\s?({_NUMBERS}){_LOCATOR}\s?\]"
)
_ROUND = re.compile(rf"(?<=\s)\((?:e\.g\.,? |see |refs?\. )?({_NUMBERS})\)")
_NAMED = re.compile(rf"\b[Rr]efs?\.?\s({_NUMBERS})")
_RAISED = re.compile(rf"[,.]?({_NUMBERS})[,.)]?")
_TYPED_RAISED = re.compile(rf"<sup>({_NUMBERS})</sup>|(?<=[^\s\d])\^({_NUMBERS})\^")
_TAGS = re.compile(r"\[([^\[\]]{2,200})\]")
_RANGE = re.compile(rf"(\d+)(?:\]?\s?{_DASH}\s?\[?(\d+))?")
_BEFORE_INTERVAL = re.compile(r"(?:[∈∊=×⊂⊆]|\b(?:range|interval|shape|size)(?: of)?)\s?$|(?<![\w-])[a-z]$")
_BEFORE_ITEM_NUMBER = re.compile(r"\b(?:Eqs?|Eqn|[Ee]quations?|[Ff]ormula|[Ss]teps?|Figs?|and)\.?\s$")
# A digit, a variable or a unit takes an exponent. A year takes a citation.
_BEFORE_EXPONENT = re.compile(
    r"(?:(?<!\b(?:19|20)\d)\d|(?<![^\W\d])(?:[A-Za-zα-ω]|[cmkμµn]m|ft|sin|cos|log)|^|[-−(]\s?)$"
)
_FOOTNOTE_NUMBER = re.compile(r"\d{1,3}")
_LOOK_BACK = 16
_MAX_RANGE = 100


def in_brackets(text: str, extent: Extent, labels: Labels) -> Iterator[Marker]:
    for found in _SQUARE.finditer(text, *extent):
        if not _BEFORE_INTERVAL.search(_before(text, found.start())):
            yield from _numbered(found[1] or found[2], found.span(), labels)


def in_parentheses(text: str, extent: Extent, labels: Labels) -> Iterator[Marker]:
    for found in _ROUND.finditer(text, *extent):
        before = _before(text, found.start())
        if not (_BEFORE_ITEM_NUMBER.search(before) or _BEFORE_INTERVAL.search(before) or before.endswith((": ", "; "))):
            yield from _numbered(found[1], found.span(), labels)


def after_ref(text: str, extent: Extent, labels: Labels) -> Iterator[Marker]:
    """Where a raised number would be misread, journals write "ref. 3"."""
    for found in _NAMED.finditer(text, *extent):
        yield from _numbered(found[1], found.span(), labels)


def by_tag(text: str, extent: Extent, labels: Labels) -> Iterator[Marker]:
    for found in _TAGS.finditer(text, *extent):
        tags = (tag for tag in re.split("[,;]", found[1]) if not tag.strip().isdecimal())
        if entries := [entry for tag in tags if (entry := labels.entry(tag, found.start())) is not None]:
            yield Marker(*found.span(), entries)


def raised(document: ParsedDocument, labels: Labels) -> Iterator[Marker]:
    text, notes = document.text, _footnote_numbers(document)
    for start, end in _joined(text, document.raised):
        found = _RAISED.fullmatch(text, start, end)
        is_isotope = text[end : end + 1].isalpha() and text[end].isascii() and text[start - 1 : start].isspace()
        if not found or is_isotope or _BEFORE_EXPONENT.search(_before(text, start)):
            continue
        if (document.locate(start, end).page, found[1]) not in notes:
            yield from _numbered(found[1], (start, end), labels)
    for found in _TYPED_RAISED.finditer(text):
        if not _BEFORE_EXPONENT.search(_before(text, found.start())):
            yield from _numbered(found[1] or found[2], found.span(), labels)


def _footnote_numbers(document: ParsedDocument) -> set[tuple[int, str]]:
    return {
        (document.locate(block.start, block.start + 1).page, number[0])
        for block in document.blocks
        if block.kind == "footnote" and (number := _FOOTNOTE_NUMBER.match(document.text, block.start))
    }


def _joined(text: str, extents: list[Extent]) -> list[Extent]:
    """The numbers of one group may be raised one by one."""
    joined: list[Extent] = []
    for start, end in extents:
        if joined and 0 <= start - joined[-1][1] <= 2 and not text[joined[-1][1] : start].strip(" ,–-"):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _before(text: str, position: int) -> str:
    return text[max(0, position - _LOOK_BACK) : position]


def _numbered(numbers: str, extent: Extent, labels: Labels) -> Iterator[Marker]:
    """A group with a number that labels no entry, such as [0, 1], is not a citation."""
    entries: list[int] = []
    for first, last in _RANGE.findall(numbers):
        if not 0 <= int(last or first) - int(first) <= _MAX_RANGE:
            return
        ends = (labels.entry(number, extent[0]) for number in (first, last or first))
        if None in ends:
            return
        within = (labels.entry(str(number), extent[0]) for number in range(int(first), int(last or first) + 1))
        entries += [entry for entry in within if entry is not None]
    yield Marker(*extent, entries)
