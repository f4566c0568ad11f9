"""Loading one page into the page model. Nothing of PDFium's outlives the call."""

from contextlib import closing

import pypdfium2

from citeloom_parser.pdf.drawings import Drawings, area, read_drawings
from citeloom_parser.pdf.glyph_text import spell
from citeloom_parser.pdf.glyphs import Glyphs, read_glyphs
from citeloom_parser.pdf.model import Page, Rect, turn_box
from citeloom_parser.pdf.words import build_frames

# Any page with formulas has a few unknown glyphs.
_MAX_UNKNOWN_SHARE = 0.3
# A scan may carry this much real text: a page number, or a library's stamp.
_MAX_STAMP_CHARS = 120
# Or more, as in a notice of download, if it keeps to this share of the page at the top and bottom.
_MAX_MARGIN_STAMP_CHARS = 400
_MARGIN_SHARE = 0.1
_SCAN_SHARE = 0.7
_MIN_PICTURE_SHARE = 0.05
# With no text at all, this many shapes may be letters drawn as outlines.
_MIN_OUTLINE_SHAPES = 30


def load_page(document: pypdfium2.PdfDocument, number: int) -> Page:
    try:
        with closing(document[number - 1]) as page, closing(page.get_textpage()) as textpage:
            left, bottom, right, top = page.get_bbox()
            crop, rotation = Rect(left, top, right, bottom), page.get_rotation() // 90
            glyphs, drawings = read_glyphs(textpage), read_drawings(page, crop)
    except pypdfium2.PdfiumError:
        return Page(number, [], damaged=True)
    frames = build_frames(glyphs, spell(glyphs), crop, rotation)
    for frame in frames:
        sheet = (rotation - frame.turns, right - left, top - bottom)
        frame.rules = [turn_box(box, *sheet) for box in drawings.rules]
        frame.graphics = [turn_box(box, *sheet) for box in drawings.graphics]
    unreadable = _has_unknown_text(glyphs) or _is_picture(glyphs, drawings, crop)
    return Page(number, frames, unreadable=unreadable, has_unread_shapes=drawings.is_incomplete)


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
