"""The section tree, from the levels that the file states, the headings' numbers, or else their sizes."""

import re
from typing import NamedTuple

from citeloom_domain.parsed import REFERENCES_HEADING, Block, ParsedDocument, Section

_NUMBERED = re.compile(r"((?:\d{1,2}|[IVX]{1,5}|[A-Z])(?:\.\d{1,2})*)([.):]?)\s+(\S.*)", re.DOTALL)
_APPENDIX = re.compile(
    r"(?:appendi(?:x|ces)|supplementa(?:ry|l) (?:materials?|information)|附录)"
    r"(?:\s+(?-i:([A-Z]|\d|[IVX]+)(?:\.\d+)*)\b)?[.:—–\s]*",
    re.IGNORECASE,
)
_ALWAYS_TOP = re.compile(
    r"abstract|introduction|(?:materials and )?methods?|results|discussion|conclusions?|acknowledge?ments?"
    r"|broader impacts?|ethic\w+ \w+|limitations|author contributions|funding",
    re.IGNORECASE,
)
_ROMAN = re.compile(r"[IVX]+")
_MAX_LEVELS_BY_SIZE = 3
_MIN_NUMBERED_SHARE = 0.3


class _Heading(NamedTuple):
    block: Block
    number: str | None
    title: str
    # In points, or 0 in a source with no pages.
    height: int


def find_sections(document: ParsedDocument) -> list[Section]:
    body_end = document.references[0].start if document.references else len(document.text)
    headings = _headings(document, body_end)
    levels = _Levels(headings)
    ends = [*(heading.block.start for heading in headings[1:]), len(document.text)]
    sections: list[Section] = []
    open_sections: list[int] = []
    in_appendix = False
    for heading, end in zip(headings, ends, strict=False):
        is_list = REFERENCES_HEADING.fullmatch(heading.title) is not None
        in_appendix = _is_appendix(heading, in_appendix, after_list=heading.block.start > body_end)
        level = 1 if is_list else levels.of(heading, in_appendix=in_appendix)
        while open_sections and sections[open_sections[-1]].level >= level:
            open_sections.pop()
        sections.append(
            Section(
                title=heading.title,
                number=heading.number,
                level=level,
                start=heading.block.start,
                end=end,
                parent=open_sections[-1] if open_sections else None,
                appendix=in_appendix and not is_list,
            )
        )
        open_sections.append(len(sections) - 1)
    return sections


def _headings(document: ParsedDocument, body_end: int) -> list[_Heading]:
    headings = []
    for block in (block for block in document.blocks if block.kind == "heading"):
        text = " ".join(document.text[block.start : block.end].split())
        lines = document.lines_of(block.start, block.start + 1)
        height = round(lines[0].box[3] - lines[0].box[1]) if lines else 0
        headings.append(_Heading(block, *_split_number(text, after_list=block.start > body_end), height))
    return headings


def _split_number(text: str, *, after_list: bool) -> tuple[str | None, str]:
    if (appendix := _APPENDIX.match(text)) and appendix[1]:
        return appendix[1], text[appendix.end() :] or text
    found = _NUMBERED.fullmatch(text)
    # "A" alone is as often an article as an appendix's letter.
    if not found or (found[1] == "A" and not (found[2] or after_list or _APPENDIX.match(found[3]))):
        return None, text
    return found[1], found[3]


def _is_appendix(heading: _Heading, was_appendix: bool, *, after_list: bool) -> bool:
    if _APPENDIX.match(heading.title):
        return True
    if heading.number and heading.number[0].isalpha():
        return was_appendix or after_list
    # A numbered chapter may follow the appendix of the one before.
    return was_appendix and not (heading.number or "").isdecimal()


class _Levels:
    """Must be given the headings in order, since an unnumbered one nests under the numbered one before it."""

    def __init__(self, headings: list[_Heading]) -> None:
        numbers = [heading.number for heading in headings if heading.number]
        self._is_numbered = len(numbers) >= _MIN_NUMBERED_SHARE * len(headings)
        self._is_roman = "II" in numbers
        self._heights = sorted({heading.height for heading in headings}, reverse=True)
        self._last_numbered: tuple[int, int] | None = None
        self._last_letter = ""

    def of(self, heading: _Heading, *, in_appendix: bool) -> int:
        if heading.number:
            level = self._by_number(heading.number, in_appendix=in_appendix)
            self._last_numbered = level, heading.height
            return level
        if _ALWAYS_TOP.fullmatch(heading.title) or _APPENDIX.match(heading.title):
            self._last_numbered = None
            return 1
        if self._is_numbered:
            level, height = self._last_numbered or (0, 0)
            return 1 if level == 1 and 0 < height <= heading.height else level + 1
        return min(self._heights.index(heading.height) + 1, _MAX_LEVELS_BY_SIZE)

    def _by_number(self, number: str, *, in_appendix: bool) -> int:
        """Under Roman numerals come letters, and under those digits."""
        if not self._is_roman or in_appendix or "." in number:
            return number.count(".") + 1
        if number.isdecimal():
            return 3
        is_letter = not _ROMAN.fullmatch(number) or (number, self._last_letter) == ("I", "H")
        self._last_letter = number if is_letter else ""
        return 2 if is_letter else 1


def apply_stated_levels(sections: list[Section], stated: list[Section]) -> None:
    """Levels are counted from the top heading that is used, and none is skipped."""
    levels = {section.start: section.level for section in stated}
    if len(set(levels.values())) < 2:
        return
    # A heading that was only made bold lies within the styled one before it.
    unstated = max(levels.values()) + 1
    open_sections: list[tuple[int, int]] = []
    for index, section in enumerate(sections):
        level = levels.get(section.start, unstated)
        while open_sections and open_sections[-1][0] >= level:
            open_sections.pop()
        section.level = len(open_sections) + 1
        section.parent = open_sections[-1][1] if open_sections else None
        open_sections.append((level, index))
