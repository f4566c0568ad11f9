"""Finding a model's words in the source. What is stored is always the source's own text."""

from collections.abc import Iterator

import regex

from citeloom_common.parsed import Extent

# A model straightens quotes and dashes as it copies.
_ALIKE = ("'’‘", '"“”„', "-‐‑–—−")
_PATTERNS = {character: f"[{regex.escape(alike)}]" for alike in _ALIKE for character in alike}
# Scripts without spaces have no edges to their words.
_IN_WORD = r"[[\p{L}\p{M}\d]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"
# Nor does a quote stop within a number, which would make 6 of 6.5.
_EDGE = rf"(?:(?<!{_IN_WORD})|(?!{_IN_WORD}))(?!(?<=\d)[.,]\d)(?!(?<=\d[.,])\d)"
_AROUND = ' \t\n"“”„….。'
# No chunk is longer.
_LONGEST_QUOTE = 1200


def find_words(words: str, text: str, within: Extent) -> Iterator[Extent]:
    """Each place with these whole words, in any case and spacing."""
    parts = words.strip(_AROUND).split() if len(words) <= _LONGEST_QUOTE else []
    if not parts:
        return
    body = r"\s+".join("".join(_PATTERNS.get(each) or regex.escape(each) for each in part) for part in parts)
    pattern = regex.compile(_EDGE + body + _EDGE, regex.IGNORECASE | regex.VERSION1, cache_pattern=False)
    yield from (match.span() for match in pattern.finditer(text, *within))


def first_place(words: str, text: str, within: Extent) -> Extent | None:
    return next(find_words(words, text, within), None)
