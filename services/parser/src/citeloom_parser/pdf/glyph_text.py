"""Which character each glyph stands for: line-end hyphens, loose accents, and fonts with no Unicode map."""

import re
import unicodedata

import numpy as np

from citeloom_parser.pdf.glyphs import Glyphs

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
