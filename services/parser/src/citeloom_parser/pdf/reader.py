"""Reading a PDF from end to end: its pages are loaded, laid out as classified blocks, and joined into one text."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2

from citeloom_common.resources.tesseract import OcrOptions
from citeloom_domain import limits
from citeloom_domain.errors import BadInput
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.notices import NEEDS_OCR, page_notice
from citeloom_parser.pdf.blocks import cut_blocks
from citeloom_parser.pdf.columns import order_columns
from citeloom_parser.pdf.flow import Flow
from citeloom_parser.pdf.front import describe_front, open_front
from citeloom_parser.pdf.furniture import Furniture, drop_line_numbers
from citeloom_parser.pdf.kinds import classify
from citeloom_parser.pdf.ligatures import Ligatures
from citeloom_parser.pdf.model import Frame, LayoutPage, PageBlock, TextRow
from citeloom_parser.pdf.ocr.reader import OcrReader
from citeloom_parser.pdf.ocr.typography import StraightenedFrame
from citeloom_parser.pdf.pages import load_page, open_pdf
from citeloom_parser.pdf.rows import build_fragments, is_prose
from citeloom_parser.pdf.tables.detector import PageTables

# The words of this many pages are held at once, however long the document is.
_BATCH_PAGES = 32
_DAMAGED = "The PDF is damaged, and {pages} could not be loaded."
_UNREADABLE = "No usable text on {pages}: a scan, or a font with no Unicode map, which needs OCR."

# Reference lists and appendices in small print can outweigh the body, so the opening pages count for more.
_OPENING_PAGES = 4
_OPENING_WEIGHT = 4
_PROSE_WEIGHT = 10


def read_pdf(path: Path, *, max_pages: int, ocr: OcrOptions | None = None) -> ParsedDocument:
    with closing(open_pdf(path, max_pages=max_pages)) as pdf:
        document = ParsedDocument(reader="pdf", text="", page_count=len(pdf))
        creation_date = _creation_date(pdf)
    layout, flow = Layout(document.page_count), Flow()
    ocr_reader = OcrReader(ocr) if ocr else None
    unreadable, damaged = [], []
    first_page = None
    for batch in _batches(path, document.page_count, ocr_reader):
        unreadable += [page.number for page in batch if page.unreadable]
        damaged += [page.number for page in batch if page.damaged]
        for page, blocks in layout.arrange(batch):
            if blocks and first_page is None:
                # A scan is dated when it was made, which says nothing of when it was written.
                created = "" if isinstance(page.frames[0], StraightenedFrame) else creation_date
                first_page = open_front(page, blocks, layout.body_size, created)
            for block in blocks:
                flow.add(block)
    if len(damaged) == document.page_count:
        raise BadInput("The PDF is corrupt: none of its pages can be loaded.", code="corrupt_file")
    flow.finish(document)
    if first_page:
        describe_front(document, first_page)
    document.warnings += layout.left_out.notices()
    document.warnings += page_notice("damaged_pages", _DAMAGED, damaged)
    document.warnings += ocr_reader.notices() if ocr_reader else page_notice(NEEDS_OCR, _UNREADABLE, unreadable)
    return document


def _batches(path: Path, page_count: int, ocr_reader: OcrReader | None) -> Iterator[list[LayoutPage]]:
    for first in range(1, page_count + 1, _BATCH_PAGES):
        # PDFium keeps every stream that it has read, images included, until the document is closed.
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            pages = [load_page(pdf, number) for number in range(first, min(first + _BATCH_PAGES, page_count + 1))]
        if ocr_reader:
            pages = [ocr_reader.read(path, page) if page.unreadable else page for page in pages]
        yield pages


def _creation_date(pdf: pypdfium2.PdfDocument) -> str:
    try:
        return str(pdf.get_metadata_value("CreationDate"))
    except UnicodeDecodeError:
        return ""


class Layout:
    """Lays out a document in batches of pages, since running heads and the body size show only across pages."""

    def __init__(self, page_count: int) -> None:
        self._ligatures = Ligatures()
        self._furniture = Furniture(page_count)
        self._sizes: Counter[float] = Counter()
        self.left_out = LeftOut()

    @property
    def body_size(self) -> float:
        return max(self._sizes, key=self._sizes.__getitem__, default=0.0)

    def arrange(self, pages: list[LayoutPage]) -> Iterator[tuple[LayoutPage, list[PageBlock]]]:
        self._ligatures.restore([frame for page in pages for frame in page.frames])
        fragments = [[self._survey(page, frame) for frame in page.frames] for page in pages]
        for page, by_frame in zip(pages, fragments, strict=True):
            frames = list(zip(page.frames, by_frame, strict=True))
            blocks = []
            for index, (frame, parts) in enumerate(frames):
                blocks += self._blocks(page, frame, parts, frames[index + 1 :])
            # Only a table needs a warning. A chart's first marks are enough to show where it is.
            if page.has_unread_shapes and any(block.kind == "table" for block in blocks):
                self.left_out.add(limits.PAGE_SHAPES, page=page.number)
            yield page, blocks

    def _survey(self, page: LayoutPage, frame: Frame) -> list[TextRow]:
        fragments = build_fragments(drop_line_numbers(frame.words))
        self._furniture.learn(page.number, frame, fragments)
        weight = _OPENING_WEIGHT if page.number <= _OPENING_PAGES else 1
        for fragment in fragments:
            self._sizes[fragment.style.size] += (
                weight * len(fragment.text) * (_PROSE_WEIGHT if is_prose(fragment) else 1)
            )
        return fragments

    def _blocks(
        self, page: LayoutPage, frame: Frame, fragments: list[TextRow], turned: list[tuple[Frame, list[TextRow]]]
    ) -> list[PageBlock]:
        body_size = self.body_size
        tables = PageTables(frame, page.number, body_size, turned, self.left_out)
        columns = order_columns(self._furniture.remove(frame, tables.take_ruled(fragments), body_size), frame.rules)
        blocks = tables.complete(classify(cut_blocks(columns, frame, page.number, body_size), frame, body_size))
        if frame is not page.frames[0]:
            # Text that runs across the page's main direction is never part of its prose.
            for block in blocks:
                block.kind = "figure" if block.kind in ("paragraph", "heading") else block.kind
        return blocks
