"""The boxes of what a page draws besides text: rules, shapes, images and embedded figures."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from citeloom_domain import limits
from citeloom_parser.pdf.model import Rect

_MAX_RULE_THICKNESS = 3.0
_MIN_RULE_LENGTH = 4.0
_MAX_DEPTH = 6
# A form that covers this much of the page wraps the page itself. A smaller one is a figure.
_WRAPPER_SHARE = 0.6


@dataclass
class Drawings:
    """Boxes from the top left corner of the unrotated page."""

    rules: list[Rect] = field(default_factory=list)
    graphics: list[Rect] = field(default_factory=list)
    images: list[Rect] = field(default_factory=list)
    # A scatter plot can have a million marks, and only the first are read.
    is_incomplete: bool = False


def area(box: Rect) -> float:
    return abs((box.right - box.left) * (box.bottom - box.top))


def read_drawings(page: pypdfium2.PdfPage, crop: Rect) -> Drawings:
    drawings = Drawings()
    objects = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(pdfium.FPDFPage_CountObjects(page.raw)))
    to_sheet = pypdfium2.PdfMatrix(1, 0, 0, -1, -crop.left, crop.top)
    shapes = _walk(objects, to_sheet, area(crop), 0)
    for kind, box in islice(shapes, limits.PAGE_SHAPES.most):
        thickness, length = sorted((box.right - box.left, box.bottom - box.top))
        if thickness > _MAX_RULE_THICKNESS:
            drawings.graphics.append(box)
            if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                drawings.images.append(box)
        elif length >= _MIN_RULE_LENGTH:
            drawings.rules.append(box)
    drawings.is_incomplete = next(shapes, None) is not None
    return drawings


def _walk(objects: Iterator[Any], matrix: Any, page_area: float, depth: int) -> Iterator[tuple[int, Rect]]:
    bounds = [ctypes.c_float() for _ in range(4)]
    for item in objects:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT or not pdfium.FPDFPageObj_GetBounds(item, *bounds):
            continue
        box = Rect(*matrix.on_rect(*[bound.value for bound in bounds]))
        is_form = kind == pdfium.FPDF_PAGEOBJ_FORM
        if not is_form or area(box) < _WRAPPER_SHARE * page_area:
            yield kind, box
        elif depth < _MAX_DEPTH:
            inner = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(item, inner)
            yield from _walk(
                _children(item), pypdfium2.PdfMatrix.from_raw(inner).multiply(matrix), page_area, depth + 1
            )


def _children(form: Any) -> Iterator[Any]:
    for index in range(pdfium.FPDFFormObj_CountObjects(form)):
        yield pdfium.FPDFFormObj_GetObject(form, index)
