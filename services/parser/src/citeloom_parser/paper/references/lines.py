"""The lines of a reference list, printed or typed: their text, their order on the page, and their indents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from citeloom_domain.parsed import Box, Extent, ParsedDocument

_TYPED_LINE = re.compile(r"\S[^\n]*")
# The most characters that stand between two lines which follow each other in the text.
_MAX_GLUE = 8

# In points: lines that start further apart than this are in different columns.
_COLUMN_REACH = 45
_LEVEL_TOLERANCE = 2
_LINES_COMPARED = 12

Role = Literal["first", "later"]

# In points.
_MIN_INDENT, _MAX_INDENT = 4, 40
_MAX_JITTER = 3
# Fewer indented lines than this share are accidents of a list that has no indents.
_MIN_INDENTED_SHARE = 0.08


class TextLine(NamedTuple):
    text: str
    start: int
    end: int
    # An index into the document's blocks.
    block: int
    opens_block: bool
    page: int
    box: Box | None


def lines_of_block(document: ParsedDocument, index: int) -> list[TextLine]:
    _, start, end = document.blocks[index]
    text = document.text
    printed = [
        TextLine(text[line.start : line.end], line.start, line.end, index, line.start == start, line.page, line.box)
        for line in document.lines_of(start, end)
        if line.start < line.end
    ]
    return printed or [
        TextLine(found[0], *found.span(), index, found.start() == start, 1, None)
        for found in _TYPED_LINE.finditer(text, start, end)
    ]


def join_lines(text: str, lines: Sequence[TextLine]) -> str:
    """The lines as one string. Those that the reader did not join itself may still end in a broken word."""
    parts = [lines[0].text]
    for before, line in pairwise(lines):
        if before.end == line.start:
            parts.append(line.text)
        elif before.text.endswith("-") and text[before.end] != " ":
            is_syllable = line.text[0].islower() and before.text.rpartition(" ")[2][:-1].isalpha()
            parts[-1] = parts[-1][:-1] if is_syllable else parts[-1]
            parts.append(line.text)
        else:
            parts.append(f" {line.text}")
    return "".join(parts)


def extent_of(text: str, lines: Sequence[TextLine]) -> Extent:
    """From the first line, as far as no other text intervenes."""
    start, end = lines[0].start, lines[0].end
    for line in sorted(lines, key=lambda line: line.start):
        if 0 <= line.start - end <= _MAX_GLUE and not text[end : line.start].strip():
            end = line.end
    return start, end


def in_page_order(lines: list[TextLine], floats: set[int]) -> list[TextLine]:
    """A long URL can stretch a line until the layout takes it for a table, and so moves it out of order."""
    ordered: list[TextLine] = []
    for line in lines:
        recent = ordered[-_LINES_COMPARED:]
        before = next((at for at, other in enumerate(recent) if _is_rest_of(line, other, recent)), None)
        if before is not None:
            ordered.insert(len(ordered) - len(recent) + before + 1, line._replace(opens_block=False))
            continue
        position = len(ordered)
        while line.block in floats and position and _is_above(line, ordered[position - 1]):
            position -= 1
        ordered.insert(position, line)
    return ordered


def _is_rest_of(line: TextLine, other: TextLine, neighbours: list[TextLine]) -> bool:
    """Whether the two are halves of one line. A gap between columns has no line that runs across it."""
    if not (line.box and other.box and abs(line.box[1] - other.box[1]) < _LEVEL_TOLERANCE):
        return False
    left, right = other.box[2], line.box[0]
    across = (each.box for each in neighbours if each.box and each.page == line.page == other.page)
    return left <= right and any(box[0] < left and right < box[2] for box in across)


def _is_above(line: TextLine, other: TextLine) -> bool:
    if not (line.box and other.box and line.page == other.page):
        return False
    return abs(line.box[0] - other.box[0]) < _COLUMN_REACH and line.box[1] < other.box[1]


def roles_by_indent(lines: list[TextLine]) -> list[Role | None] | None:
    """Each line's role, or None for one that keeps to neither margin. A list with no indents gives None."""
    placed = [(line.page, round(line.box[0])) for line in lines if line.box]
    steps = [
        (page, left, below - left)
        for (page, left), (next_page, below) in pairwise(placed)
        if page == next_page and _MIN_INDENT <= below - left <= _MAX_INDENT
    ]
    if len(placed) < len(lines) or len(steps) < max(1, _MIN_INDENTED_SHARE * len(lines)):
        return None
    ((indent, _),) = Counter(step for _, _, step in steps).most_common(1)
    jitter = min(_MAX_JITTER, (indent - 1) // 2)
    # Odd and even pages may have different margins, so a page's own are tried first.
    on_page: dict[int, set[int]] = defaultdict(set)
    for page, left, step in steps:
        if abs(step - indent) <= jitter:
            on_page[page].update(range(left - jitter, left + jitter + 1))
    anywhere = set().union(*on_page.values())
    depths = [_depth(left, indent, on_page[page], anywhere) for page, left in placed]
    # Most lists hang, but some indent the first line instead.
    first = depths[0] or 0
    return [None if depth is None else "first" if depth == first else "later" for depth in depths]


def _depth(left: int, indent: int, *known_margins: set[int]) -> int | None:
    for margins in known_margins:
        if left in margins:
            return 0
        if left - indent in margins:
            return 1
    return None
