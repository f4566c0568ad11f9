"""Reading a PDF from end to end."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2

from citeloom_common.resources.tesseract import OcrOptions
from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.notices import NEEDS_OCR, page_notice
from citeloom_parser.pdf.flow import Flow
from citeloom_parser.pdf.front import describe_front, open_front
from citeloom_parser.pdf.layout import Layout
from citeloom_parser.pdf.model import LayoutPage
from citeloom_parser.pdf.ocr.reader import OcrReader
from citeloom_parser.pdf.ocr.typography import StraightenedFrame
from citeloom_parser.pdf.pages import load_page, open_pdf

# The words of this many pages are held at once, however long the document is.
_BATCH_PAGES = 32
_DAMAGED = "The PDF is damaged, and {pages} could not be loaded."
_UNREADABLE = "No usable text on {pages}: a scan, or a font with no Unicode map, which needs OCR."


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
