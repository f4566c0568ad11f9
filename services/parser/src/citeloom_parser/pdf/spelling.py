"""Which character each glyph stands for: line-end hyphens, loose accents, and fonts with no Unicode map."""

import re
import unicodedata

import numpy as np

from citeloom_parser.pdf.glyphs import Glyphs

# A glyph of unknown meaning is carried as a private-use character, until `ligatures` names it or drops it.
UNKNOWN_GLYPH_BASE = 0xF0000
_HYPHEN_MARKS = (0x02, 0xAD, 0xFFFE)
_ACCENTS = {
    **{"`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306", "˙": "\u0307"},
    **{"¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328"},
}
_ACCENT_CODES = [ord(accent) for accent in _ACCENTS]
_COMMON_WORD = re.compile(r"\b(?:the|of|and|in|to|is|for|that|with|we|on|are|by)\b")
_MIN_COMMON_WORD_SHARE = 0.08
_MIN_COMMON_WORDS = 3


def spell(glyphs: Glyphs) -> list[str]:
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
    """The bitmap fonts of older TeX papers have no Unicode map, but they number their glyphs as ASCII does."""
    pairs = zip(glyphs.codes[glyphs.unmapped].tolist(), glyphs.after_space[glyphs.unmapped].tolist(), strict=True)
    text = "".join(" " * spaced + chr(min(code, 0xFF)) for code, spaced in pairs)
    return len(_COMMON_WORD.findall(text)) >= max(_MIN_COMMON_WORDS, _MIN_COMMON_WORD_SHARE * text.count(" "))


def _attach_accent(letters: list[str], glyphs: Glyphs, index: int) -> None:
    """TeX draws an accent as a glyph of its own, just before or after the letter that it sits on."""
    left, _, right, _ = glyphs.boxes[index]
    for base in (index + 1, index - 1):
        if not 0 <= base < len(letters) or not letters[base].isalpha() or letters[base] in _ACCENTS:
            continue
        if glyphs.boxes[base][0] < (left + right) / 2 < glyphs.boxes[base][2]:
            letters[base] = unicodedata.normalize("NFC", letters[base].replace("ı", "i") + _ACCENTS[letters[index]])
            letters[index] = ""
            glyphs.boxes[index], glyphs.owners[index] = glyphs.boxes[base], glyphs.owners[base]
            glyphs.after_space[max(index, base)] = False
            return
