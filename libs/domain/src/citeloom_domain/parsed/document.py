"""The parsed document as a whole."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from citeloom_domain.parsed.paper import Citation, Header, Reference, Section
from citeloom_domain.parsed.spans import Block, Extent, Line, Passage, Span
from citeloom_domain.parsed.tables import Table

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
