"""Reading a PDF from end to end."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2

from citeloom_common.errors import BadInput
from citeloom_common.parsed import Notice, ParsedDocument
from citeloom_parser.pdf.flow import Flow
from citeloom_parser.pdf.front import describe_front, open_front
from citeloom_parser.pdf.layout import Layout
from citeloom_parser.pdf.model import Page
from citeloom_parser.pdf.opening import open_pdf
from citeloom_parser.pdf.pages import load_page

# The words of this many pages are held at once, however long the document is.
_BATCH_PAGES = 32
_MAX_PAGES_NAMED = 12


def read_pdf(path: Path, *, max_pages: int) -> ParsedDocument:
    with closing(open_pdf(path, max_pages=max_pages)) as pdf:
        document = ParsedDocument(reader="pdf", text="", page_count=len(pdf))
        creation_date = _creation_date(pdf)
    layout, flow = Layout(document.page_count), Flow()
    unreadable, damaged = [], []
    first_page = None
    for batch in _batches(path, document.page_count):
        unreadable += [page.number for page in batch if page.unreadable]
        damaged += [page.number for page in batch if page.damaged]
        for page, blocks in layout.arrange(batch):
            if blocks and first_page is None:
                first_page = open_front(page, blocks, layout.body_size, creation_date)
            for block in blocks:
                flow.add(block)
    if len(damaged) == document.page_count:
        raise BadInput("The PDF is corrupt: none of its pages can be loaded.", code="corrupt_file")
    flow.finish(document)
    if first_page:
        describe_front(document, first_page)
    document.warnings = [
        *_notice(
            "needs_ocr", "No usable text on {}: a scan, or a font with no Unicode map. OCR is needed.", unreadable
        ),
        *_notice("damaged_pages", "The PDF is damaged, and {} could not be loaded.", damaged),
    ]
    return document


def _batches(path: Path, page_count: int) -> Iterator[list[Page]]:
    for first in range(1, page_count + 1, _BATCH_PAGES):
        # PDFium keeps every stream that it has read, images included, until the document is closed.
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            pages = [load_page(pdf, number) for number in range(first, min(first + _BATCH_PAGES, page_count + 1))]
        yield pages


def _creation_date(pdf: pypdfium2.PdfDocument) -> str:
    try:
        return str(pdf.get_metadata_value("CreationDate"))
    except UnicodeDecodeError:
        return ""


def _notice(code: str, message: str, pages: list[int]) -> list[Notice]:
    if not pages:
        return []
    named = ", ".join(map(str, pages[:_MAX_PAGES_NAMED]))
    more = f" and {len(pages) - _MAX_PAGES_NAMED} more" if len(pages) > _MAX_PAGES_NAMED else ""
    where = f"page{'s' * (len(pages) > 1)} {named}{more}"
    return [Notice(code=code, message=message.format(where), pages=pages, partial=True)]
