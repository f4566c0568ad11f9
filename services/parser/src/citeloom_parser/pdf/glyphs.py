"""A page's characters as arrays, with the style of each text object and the text that each glyph stands for.

Calls into PDFium are most of the cost of reading. So each character takes four bare calls, driven by `map` with no
Python code between them, and fonts are asked for once per text object.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from citeloom_parser.pdf.model import Style

_BOLD_NAME = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|cmb\d|sfbx|[.-]bi?$|T[BZ]I?$|simhei", re.IGNORECASE)
_ITALIC_NAME = re.compile(r"ital|obli|cmti|cmmi|sfti|cmsl|[.-]b?it?$", re.IGNORECASE)
_SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
# Text that leans by more than this part of a quarter turn is neither upright nor sideways.
_MAX_LEAN = 0.1
_MIN_SIZE = 0.1
_MAX_NARROW_ADVANCE = 0.75

# A glyph of unknown meaning is carried as a private-use character, until `ligatures` names it or drops it.
UNKNOWN_GLYPH_BASE = 0xF0000
_HYPHEN_MARKS = (0x02, 0xAD, 0xFFFE)
_ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_ACCENT_CODES = [ord(accent) for accent in _ACCENTS]
_COMMON_WORD = re.compile(r"\b(?:the|of|and|in|to|is|for|that|with|we|on|are|by)\b")
_MIN_COMMON_WORD_SHARE = 0.08
_MIN_COMMON_WORDS = 3
_NUMBER = re.compile(r"\d+\.\d+")
_MIN_NUMBER_SHARE = 0.5
# How many glyphs away, in drawing order, the letter under an accent may be.
_ACCENT_REACH = 150


def bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """The same PDFium function, taking addresses as plain integers, which ctypes converts much faster."""
    address = ctypes.cast(function, ctypes.c_void_p).value
    assert address is not None
    return ctypes.CFUNCTYPE(result, *arguments)(address)


_POINTER, _INT = ctypes.c_void_p, ctypes.c_int
_unicode = bare(pdfium.FPDFText_GetUnicode, ctypes.c_uint, _POINTER, _INT)
_unmapped = bare(pdfium.FPDFText_HasUnicodeMapError, _INT, _POINTER, _INT)
_text_object = bare(pdfium.FPDFText_GetTextObject, ctypes.c_size_t, _POINTER, _INT)
_loose_box = bare(pdfium.FPDFText_GetLooseCharBox, _INT, _POINTER, _INT, _POINTER)
_matrix = bare(pdfium.FPDFText_GetMatrix, _INT, _POINTER, _INT, _POINTER)
_origin = bare(pdfium.FPDFText_GetCharOrigin, _INT, _POINTER, _INT, _POINTER, _POINTER)
_font_size = bare(pdfium.FPDFText_GetFontSize, ctypes.c_double, _POINTER, _INT)
_font = bare(pdfium.FPDFTextObj_GetFont, ctypes.c_size_t, _POINTER)
_font_name = bare(pdfium.FPDFFont_GetBaseFontName, ctypes.c_size_t, _POINTER, _POINTER, ctypes.c_size_t)
_font_flags = bare(pdfium.FPDFFont_GetFlags, _INT, _POINTER)


class TextObject(NamedTuple):
    """Characters drawn by one operator, which share a font and a baseline."""

    style: Style
    # Clockwise quarter turns of the unrotated page that make this text upright.
    turns: int
    oblique: bool
    x: float
    y: float


@dataclass(slots=True)
class Glyphs:
    """The characters that leave ink, in drawing order. Positions are in PDF space, where y grows upwards."""

    codes: NDArray[np.int64]
    # Whether the code is a glyph number, because the font does not say which character it stands for.
    unmapped: NDArray[np.bool_]
    after_space: NDArray[np.bool_]
    # Left, top, right and bottom.
    boxes: NDArray[np.float32]
    # An index into `objects`.
    owners: NDArray[np.intp]
    objects: list[TextObject]


def read_glyphs(textpage: pypdfium2.PdfTextPage) -> Glyphs:
    handle = ctypes.cast(textpage.raw, _POINTER).value
    count = max(textpage.count_chars(), 0)
    codes = np.fromiter(map(_unicode, repeat(handle), range(count)), np.int64, count)
    spaces = np.isin(codes, (0x20, 0x09, 0xA0, 0x3000))
    inked = np.flatnonzero(~spaces)
    unmapped = np.fromiter(map(_unmapped, repeat(handle), inked.tolist()), np.int32, len(inked)) == 1
    # PDFium makes up a line break at each change of baseline, even before a superscript.
    real = unmapped | ~np.isin(codes[inked], (0x0A, 0x0D))
    inked, unmapped = inked[real], unmapped[real]
    indices = inked.tolist()

    boxes = np.zeros((len(indices), 4), np.float32)
    slots = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    list(map(_loose_box, repeat(handle), indices, slots))
    _tighten_full_width(textpage, codes[inked], indices, boxes)
    addresses = np.fromiter(map(_text_object, repeat(handle), indices), np.uint64, len(indices))
    distinct, firsts, owners = np.unique(addresses, return_index=True, return_inverse=True)
    return Glyphs(
        codes=codes[inked],
        unmapped=unmapped,
        after_space=np.diff(np.cumsum(spaces)[inked], prepend=0) > 0,
        boxes=np.nan_to_num(boxes, posinf=0, neginf=0),
        owners=owners,
        objects=_describe_objects(handle, distinct.tolist(), inked[firsts].tolist()),
    )


def _tighten_full_width(
    textpage: pypdfium2.PdfTextPage, codes: NDArray[np.int64], indices: list[int], boxes: NDArray[np.float32]
) -> None:
    """Some Chinese typesetters draw narrow Latin letters in overlapping full-width boxes, which hide the spaces."""
    letters = np.flatnonzero((codes >= ord("Ａ")) & (codes <= ord("ｚ")))
    advances = np.diff(boxes[letters, 0]) / np.maximum(boxes[letters, 2] - boxes[letters, 0], _MIN_SIZE)[:-1]
    if len(advances) and 0 < np.median(advances) < _MAX_NARROW_ADVANCE:
        for position in letters.tolist():
            boxes[position, 0], _, boxes[position, 2], _ = textpage.get_charbox(indices[position])


def _describe_objects(handle: int | None, addresses: list[int], first_characters: list[int]) -> list[TextObject]:
    matrix, x, y = (ctypes.c_float * 6)(), ctypes.c_double(), ctypes.c_double()
    matrix_at, x_at, y_at = ctypes.addressof(matrix), ctypes.addressof(x), ctypes.addressof(y)
    styles: dict[tuple[int, float], Style] = {}
    objects = []
    for address, index in zip(addresses, first_characters, strict=True):
        _matrix(handle, index, matrix_at)
        _origin(handle, index, x_at, y_at)
        a, b, c, d = matrix[:4]
        nominal = _font_size(handle, index)
        # The height across the baseline, which a slanting matrix leaves unchanged.
        size = abs(nominal * (a * d - b * c)) / (math.hypot(a, b) or 1)
        if not math.isfinite(size):
            a, b, size = 1.0, 0.0, _MIN_SIZE
        key = (_font(address), max(round(size, 1), _MIN_SIZE))
        if key not in styles:
            styles[key] = _style(*key)
        angle = math.atan2(b * nominal, a * nominal) / (math.pi / 2)
        objects.append(
            TextObject(styles[key], round(angle) % 4, abs(angle - round(angle)) > _MAX_LEAN, x.value, y.value)
        )
    return objects


def _style(font: int, size: float) -> Style:
    buffer = ctypes.create_string_buffer(256)
    _font_name(font, ctypes.addressof(buffer), len(buffer))
    name = _SUBSET_PREFIX.sub("", buffer.value.decode("latin-1"))
    flags = max(_font_flags(font), 0)
    bold = bool(flags & _FORCE_BOLD_FLAG or _BOLD_NAME.search(name))
    return Style(name, size, bold, bool(flags & _ITALIC_FLAG or _ITALIC_NAME.search(name)))


def glyph_texts(glyphs: Glyphs) -> list[str]:
    """The text of each glyph. Afterwards `glyphs.unmapped` marks only those that stay unknown."""
    if glyphs.unmapped.any() and _codes_are_ascii(glyphs):
        glyphs.unmapped &= (glyphs.codes < 0x20) | (glyphs.codes > 0x7E)
    glyphs.unmapped |= glyphs.codes > 0x10FFFF
    codes = np.where(np.isin(glyphs.codes, _HYPHEN_MARKS), ord("-"), glyphs.codes)
    codes = np.where(glyphs.unmapped, UNKNOWN_GLYPH_BASE + (glyphs.codes & 0x7FFF), codes)
    letters = list(map(chr, codes.tolist()))
    for index in np.flatnonzero(np.isin(codes, _ACCENT_CODES)).tolist():
        _attach_accent(letters, glyphs, index)
    return letters


def _codes_are_ascii(glyphs: Glyphs) -> bool:
    """The bitmap fonts of older TeX papers and of charts have no Unicode map, but number their glyphs as ASCII does."""
    pairs = zip(glyphs.codes[glyphs.unmapped].tolist(), glyphs.after_space[glyphs.unmapped].tolist(), strict=True)
    text = "".join(" " * spaced + chr(min(code, 0xFF)) for code, spaced in pairs)
    if sum(map(len, _NUMBER.findall(text))) >= _MIN_NUMBER_SHARE * len(text):
        return True
    return len(_COMMON_WORD.findall(text)) >= max(_MIN_COMMON_WORDS, _MIN_COMMON_WORD_SHARE * text.count(" "))


def _attach_accent(letters: list[str], glyphs: Glyphs, index: int) -> None:
    """TeX draws an accent as a glyph of its own, and PDFium may list it words away from its letter."""
    base = _letter_under(letters, glyphs, index)
    if base is None:
        return
    letters[base] = unicodedata.normalize("NFC", letters[base].replace("ı", "i") + _ACCENTS[letters[index]])
    letters[index] = ""
    if index + 1 < len(letters):
        # The spaces around the accent may be PDFium's own, so only the gap can tell whether a word ends here.
        glyphs.after_space[index + 1] = False
    if abs(base - index) > 1 or base < index:
        glyphs.after_space[index] = False
    twin = base if base == index + 1 else max(index - 1, 0)
    glyphs.boxes[index], glyphs.owners[index] = glyphs.boxes[twin], glyphs.owners[twin]


def _letter_under(letters: list[str], glyphs: Glyphs, accent: int) -> int | None:
    first = max(accent - _ACCENT_REACH, 0)
    lefts, _, rights, _ = glyphs.boxes[first : accent + _ACCENT_REACH].T
    centre = (lefts[accent - first] + rights[accent - first]) / 2
    owner = glyphs.objects[glyphs.owners[accent]]
    for index in (first + np.flatnonzero((lefts < centre) & (centre < rights))).tolist():
        level = abs(glyphs.objects[glyphs.owners[index]].y - owner.y) < owner.style.size / 2
        if level and letters[index][:1].isalpha() and letters[index] not in _ACCENTS:
            return index
    return None
