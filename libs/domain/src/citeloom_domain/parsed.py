"""What the parser read from one source. Later stages work from this, never from the file.

All offsets count characters of `ParsedDocument.text`. Pages count from 1. A box is
(left, top, right, bottom) in points from the top left corner of the page as it is displayed.
"""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

from pydantic import BaseModel

from citeloom_domain.ids import stable_id

Box = tuple[float, float, float, float]
Extent = tuple[int, int]
BlockKind = Literal["title", "front", "heading", "paragraph", "caption", "table", "figure", "footnote", "reference"]
REFERENCES_HEADING = re.compile(
    r"[\W_]{0,4}(?:(?:[\dIVX]{1,4}|[A-Z])\.? ?)??(?:(?:supplementary|supplemental|additional|methods|main) )?"
    r"(?:r ?eferences?(?: and notes| cited| list)?|notes and references|bibliograph(?:y|ie)|bibliograf[ií]a"
    r"|(?:literature|works) cited|cited literature|literatur(?:verzeichnis)?|références|refer[eê]ncias"
    r"|(?:список )?литератур[аы]|参 ?考 ?文 ?献|참고 ?문헌)[\W_]{0,4}",
    re.IGNORECASE,
)
# The code of the notice that lists the pages whose words were recognised, and so may be wrong.
READ_BY_OCR = "ocr"

Format = Literal["pdf", "docx", "pptx", "html", "markdown", "text"]
EXTENSIONS: dict[Format, tuple[str, ...]] = {
    "pdf": (".pdf",),
    "docx": (".docx",),
    "pptx": (".pptx",),
    "html": (".html", ".htm", ".xhtml"),
    "markdown": (".md", ".markdown"),
    "text": (".txt", ".text"),
}
READABLE_EXTENSIONS = tuple(extension for extensions in EXTENSIONS.values() for extension in extensions)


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


class Author(BaseModel):
    name: str
    start: int
    end: int
    affiliations: list[str] = []


class Header(BaseModel):
    authors: list[Author] = []
    # As precise as the document gives it: 2021, 2021-05 or 2021-05-10.
    date: str | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    abstract: Extent | None = None


class Section(BaseModel):
    """It runs from its heading to the next heading of any level."""

    title: str
    number: str | None
    level: int
    start: int
    end: int
    # An index into the document's sections.
    parent: int | None = None
    appendix: bool = False


class Reference(BaseModel):
    """One entry of the reference list. Where a float interrupts it, its extent is the part before the float."""

    start: int
    end: int
    # Its number or tag, in a list that has them.
    label: str | None = None
    authors: list[str] = []
    title: str | None = None
    year: int | None = None
    # The "a" of "2019a".
    year_letter: str | None = None
    venue: str | None = None
    # Its volume and first page, which tell apart entries that have no title.
    locator: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None


class Citation(BaseModel):
    """One citation of one entry. Those of a group or range share their marker's extent."""

    # An index into the document's references.
    reference: int
    start: int
    end: int
    # In a table, its row.
    sentence: Extent


class Cell(NamedTuple):
    """A cell that is not blank."""

    row: int
    column: int
    text: str
    # Its first printed line, which is all of it unless it wraps.
    start: int
    end: int
    box: Box | None = None
    rows: int = 1
    columns: int = 1
    bold: bool = False
    # Extents within `text`.
    raised: tuple[Extent, ...] = ()
    lowered: tuple[Extent, ...] = ()


class Table(BaseModel):
    # The "2" of "Table 2".
    number: str | None = None
    caption: Extent | None = None
    # The "(a) ..." of a table that shares its caption with others.
    subcaption: Extent | None = None
    page: int = 1
    box: Box | None = None
    header_rows: int = 1
    cells: list[Cell] = []
    # The rows that have a rule or a wide space above them, which parts one group of rows from the next.
    breaks: list[int] = []
    # The rows whose cells could not all be fitted to the columns.
    irregular_rows: list[int] = []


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
    # Superscripts and subscripts, in order.
    raised: list[Extent] = []
    lowered: list[Extent] = []
    header: Header = Header()
    sections: list[Section] = []
    references: list[Reference] = []
    citations: list[Citation] = []
    tables: list[Table] = []
    warnings: list[Notice] = []

    @cached_property
    def _line_ends(self) -> list[int]:
        return [line.end for line in self.lines]

    def block_at(self, offset: int) -> int:
        """The index of the last block that starts at or before this offset, or -1."""
        return bisect_right(self.blocks, offset, key=lambda block: block.start) - 1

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
