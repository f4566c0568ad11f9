"""Opening a PDF, and loading its pages into the page model. No PDFium page object outlives `load_page`."""

import mmap
import re
from contextlib import closing
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from citeloom_domain.errors import BadInput
from citeloom_parser.pdf.drawings import Drawings, area, read_drawings
from citeloom_parser.pdf.glyphs import Glyphs, glyph_texts, read_glyphs
from citeloom_parser.pdf.model import LayoutPage, Rect, turn_box
from citeloom_parser.pdf.words import build_frames

_OBJECT_START = re.compile(rb"\s*(?:%[^\r\n]*\s+)*+\d+\s+\d+\s+obj\b")

# Any page with formulas has a few unknown glyphs.
_MAX_UNKNOWN_SHARE = 0.3
# A scan may carry this much real text: a page number, or a library's stamp.
_MAX_STAMP_CHARS = 120
# Or this much, as in a download notice, if it stays within this share of the page at the top and bottom.
_MAX_MARGIN_STAMP_CHARS = 400
_MARGIN_SHARE = 0.1
_SCAN_SHARE = 0.7
_MIN_PICTURE_SHARE = 0.05
# With no text at all, this many shapes may be letters drawn as outlines.
_MIN_OUTLINE_SHAPES = 30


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


def load_page(document: pypdfium2.PdfDocument, number: int) -> LayoutPage:
    try:
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as textpage:
            left, bottom, right, top = page.get_bbox()
            crop, rotation = Rect(left, top, right, bottom), page.get_rotation() // 90
            glyphs, drawings = read_glyphs(textpage), read_drawings(page, crop)
    except pypdfium2.PdfiumError:
        return LayoutPage(number, [], damaged=True)
    frames = build_frames(glyphs, glyph_texts(glyphs), crop, rotation)
    for frame in frames:
        sheet = (rotation - frame.turns, right - left, top - bottom)
        frame.rules = [turn_box(box, *sheet) for box in drawings.rules]
        frame.graphics = [turn_box(box, *sheet) for box in drawings.graphics]
    unreadable = _has_unknown_text(glyphs) or _is_picture(glyphs, drawings, crop)
    return LayoutPage(number, frames, unreadable=unreadable, has_unread_shapes=drawings.is_incomplete)


def _has_unknown_text(glyphs: Glyphs) -> bool:
    private = ((glyphs.codes >= 0xE000) & (glyphs.codes < 0xF700)) | (glyphs.codes == 0xFFFD)
    return bool((glyphs.unmapped | private).sum() > _MAX_UNKNOWN_SHARE * len(glyphs.codes))


def _is_picture(glyphs: Glyphs, drawings: Drawings, crop: Rect) -> bool:
    pictured = sum(map(area, drawings.images))
    if len(glyphs.codes):
        return pictured >= _SCAN_SHARE * area(crop) and _is_stamp(glyphs, crop)
    return pictured >= _MIN_PICTURE_SHARE * area(crop) or len(drawings.graphics) >= _MIN_OUTLINE_SHAPES


def _is_stamp(glyphs: Glyphs, crop: Rect) -> bool:
    tops, margin = glyphs.boxes[:, 1], _MARGIN_SHARE * (crop.top - crop.bottom)
    in_body = (tops > crop.bottom + margin) & (tops < crop.top - margin)
    return len(glyphs.codes) <= (_MAX_STAMP_CHARS if in_body.any() else _MAX_MARGIN_STAMP_CHARS)
