"""What the parser read from one source. Later stages work from this, never from the file.

All offsets count characters of `ParsedDocument.text`. Pages count from 1. A box is
(left, top, right, bottom) in points from the top left corner of the page as it is displayed.
"""

from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel

from citeloom_common.ids import stable_id

Box = tuple[float, float, float, float]
BlockKind = Literal["title", "front", "heading", "paragraph", "caption", "table", "figure", "footnote", "reference"]


class Span(NamedTuple):
    page: int
    start: int
    end: int
    box: Box | None


class Line(NamedTuple):
    """One printed line. A source with no pages has none."""

    start: int
    end: int
    page: int
    box: Box


class Block(NamedTuple):
    """A paragraph or the like. It may run over several columns and pages."""

    kind: BlockKind
    start: int
    end: int


class Passage(NamedTuple):
    """The extent of one chunk. It lies on a single page, so that a hit names the right one."""

    kind: BlockKind
    start: int
    end: int
    heading: str | None

    def chunk_id(self, source_id: str) -> str:
        return stable_id("chunk", source_id, self.start, self.end)


class Notice(BaseModel):
    """Something that the user should know about a source that was processed."""

    code: str
    message: str
    pages: list[int] = []
    # Whether content is missing because of it, which makes the source `partial`.
    partial: bool = False


class ParsedDocument(BaseModel):
    reader: str
    text: str
    page_count: int = 1
    title: str | None = None
    year: int | None = None
    lines: list[Line] = []
    blocks: list[Block] = []
    passages: list[Passage] = []
    warnings: list[Notice] = []

    @cached_property
    def _line_ends(self) -> list[int]:
        return [line.end for line in self.lines]

    def lines_of(self, start: int, end: int) -> list[Line]:
        first = last = bisect_right(self._line_ends, start)
        while last < len(self.lines) and self.lines[last].start < end:
            last += 1
        return self.lines[first:last]

    def locate(self, start: int, end: int) -> Span:
        """The page where a stretch of text begins, and the box around its lines on that page."""
        lines = self.lines_of(start, end)
        if not lines:
            return Span(1, start, end, None)
        lefts, tops, rights, bottoms = zip(*(line.box for line in lines if line.page == lines[0].page), strict=True)
        return Span(lines[0].page, start, end, (min(lefts), min(tops), max(rights), max(bottoms)))
