"""The lines of a document, whether they were printed on a page or typed in a text file."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from citeloom_domain.parsed import Box, Extent, ParsedDocument

_TYPED_LINE = re.compile(r"\S[^\n]*")
# The most characters that stand between two lines which follow each other in the text.
_MAX_GLUE = 8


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
