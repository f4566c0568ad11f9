"""Naming the glyphs that a font puts at private-use code points, or maps to nothing.

Such a glyph inside a word is nearly always a ligature. Each font numbers its own, so the letters are found by trying
every ligature and counting how often it completes a known word or stem.
A glyph that keeps to the ends of lines is a hyphen.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from citeloom_parser.pdf.model import Frame, Word

_PRIVATE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
_LETTERS = re.compile("[A-Za-z]+")
_LAST_AFTER_LETTER = re.compile(f"(?<=[A-Za-z]){_PRIVATE.pattern}$")
_MIN_HYPHENS = 3
_MIN_LINE_END_SHARE = 0.7
_STEMS = {
    "fi": "first|find|fine|final|field|figur|fil[elt]|fix|five|ific|ifie|defin|confi|benefi|profi|finit",
    "fl": "flow|flat|flex|flect|fluen|flict|float|flood|flag|flip|briefly|fluid|flux|flight",
    "ff": "diff|effe|effo|affe|offe|offs|suffe|buffe|coff|staff|^off$|cutoff|tradeoff",
    "ffi": "effici|suffic|diffic|offic|affin|traffic|suffix|affili|affirm",
    "ffl": "shuffl|offlin|offload|baffl|afflu",
    "ft": "after|often|left|soft|shift|draft",
    "tt": "atten|better|little|setti|patter|letter|attri|attem|matter|written|bottom",
    "ti": "ation|ction|ative|ctive|^time|multi|until|partic|ities",
    "Th": "^The$|^This$|^That$|^There|^These$|^They$|^Thus$|^Then$",
    "Qu": "^Quest|^Quer[yi]|^Qual|^Quant",
}
_STEM_PATTERNS = {
    letters: re.compile(stems, 0 if letters[0].isupper() else re.IGNORECASE) for letters, stems in _STEMS.items()
}
# Code points with a settled meaning: Adobe's small capitals and old-style digits, and the bullets of Symbol fonts.
_SETTLED = {
    **{chr(0xF700 + code): chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B))},
    "\uf001": "fi",
    "\uf002": "fl",
    "\uf0b7": "•",
    "\uf0a7": "•",
}


class Ligatures:
    """Keeps its evidence from one batch of pages to the next."""

    def __init__(self) -> None:
        self._votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._hyphens: set[tuple[str, str]] = set()

    def restore(self, frames: list[Frame]) -> None:
        """Replace each private-use character by its letters, or drop it."""
        words = [word for frame in frames for word in frame.words]
        affected = [word for word in words if not word.text.isascii() and _PRIVATE.search(word.text)]
        if not affected:
            return
        self._hyphens |= _line_end_glyphs(words)
        vocabulary = set(_LETTERS.findall(" ".join(word.text for word in words if word.text.isascii()).lower()))
        for word in affected:
            self._vote(word.text, word.style.font, vocabulary)
        for word in affected:
            parts = [self._letters(character, word.style.font) for character in word.text]
            word.text = "".join(parts)
            word.raised, word.lowered = _shifted(word.raised, parts), _shifted(word.lowered, parts)
        for frame in frames:
            frame.words = [word for word in frame.words if word.text]

    def _vote(self, text: str, font: str, vocabulary: set[str]) -> None:
        for found in re.finditer(f"(?<![A-Za-z])([A-Za-z]*)({_PRIVATE.pattern})(?=([A-Za-z]*))", text):
            before, glyph, after = found.groups()
            for letters, stems in _STEM_PATTERNS.items() if len(before + after) > 1 else ():
                word = before + letters + after
                covered = any(m.start() <= len(before) <= m.end() - len(letters) for m in stems.finditer(word))
                if covered or word.lower() in vocabulary:
                    self._votes[font, glyph][letters] += 1
                    self._votes["", glyph][letters] += 1

    def _letters(self, character: str, font: str) -> str:
        if not _PRIVATE.match(character):
            return character
        if (font, character) in self._hyphens:
            return "-"
        votes = self._votes.get((font, character))
        # The bold and italic of a family share their private-use code points, but not their glyph numbers.
        if not votes and character <= "\uf8ff":
            votes = self._votes.get(("", character))
        return _SETTLED.get(character) or (votes.most_common(1)[0][0] if votes else "")


def _line_end_glyphs(words: list[Word]) -> set[tuple[str, str]]:
    uses = Counter((word.style.font, glyph) for word in words for glyph in _PRIVATE.findall(word.text))
    endings = Counter(
        (word.style.font, last[0])
        for word, following in pairwise(words)
        if following.right < word.right and (last := _LAST_AFTER_LETTER.search(word.text))
    )
    return {glyph for glyph, count in endings.items() if count >= max(_MIN_HYPHENS, _MIN_LINE_END_SHARE * uses[glyph])}


def _shifted(extents: tuple[tuple[int, int], ...], parts: list[str]) -> tuple[tuple[int, int], ...]:
    moved = ((len("".join(parts[:start])), len("".join(parts[:end]))) for start, end in extents)
    return tuple((start, end) for start, end in moved if start < end)
