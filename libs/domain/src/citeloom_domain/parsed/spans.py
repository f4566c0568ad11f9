"""Stretches of a document's text, and where they are printed."""

from typing import Literal, NamedTuple

from citeloom_domain.ids import stable_id

Box = tuple[float, float, float, float]
Extent = tuple[int, int]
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
