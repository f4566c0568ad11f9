"""Opening a PDF, or saying why it cannot be opened."""

import mmap
import re
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from citeloom_domain.errors import BadInput

_OBJECT_START = re.compile(rb"\s*(?:%[^\r\n]*\s+)*+\d+\s+\d+\s+obj\b")


def open_pdf(path: Path, *, max_pages: int) -> pypdfium2.PdfDocument:
    if _is_cut_off(path):
        raise BadInput("The PDF is truncated: it is cut off before its end. Download it again.", code="truncated_file")
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            message = "The PDF is encrypted and needs a password. Add a copy that is saved without one."
            raise BadInput(message, code="password_protected") from error
        raise BadInput("The PDF is corrupt: no pages can be found in it.", code="corrupt_file") from error
    if (pages := len(document)) > max_pages:
        document.close()
        raise BadInput(f"The PDF has {pages:,} pages, and the limit is {max_pages:,}.", code="too_many_pages")
    return document


def _is_cut_off(path: Path) -> bool:
    """PDFium rebuilds what it can of a cut-off file, which would lose pages silently.

    Linearised and updated files have several end marks, so objects after the last one also show a cut.
    """
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = data.rfind(b"%%EOF")
        if end < 0:
            return True
        return _OBJECT_START.match(data, end + len(b"%%EOF")) is not None or data.find(b"endobj", end) >= 0
