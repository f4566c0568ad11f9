"""Finding a model's words in the source. What is stored is always the source's own text."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from citeloom_domain.parsed import Extent

# A model straightens quotes and dashes as it copies.
_STRAIGHT = str.maketrans("’‘“”„‐‑–—−", '\'\'"""-----')
# Scripts without spaces have no edges to their words.
_IN_WORD = r"[[\p{L}\p{M}\d]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]]"
# Nor may a quote stop within a number, which would make 6 of 6.5.
_WITHIN = regex.compile(rf"(?V1)(?<={_IN_WORD}){_IN_WORD}|(?<=\d)[.,]\d|(?<=\d[.,])\d")
_AROUND = ' \t\n"“”„….。'
# Each passage of a request is searched for every item of the reply.
_CACHED_PASSAGES = 64


def find_words(words: str, text: str, within: Extent) -> Iterator[Extent]:
    """Each place with these whole words, in any case and spacing."""
    wanted = _fold(words.strip(_AROUND))[0].strip()
    folded, offsets = _fold_passage(text[slice(*within)])
    found = folded.find(wanted) if wanted else -1
    while found >= 0:
        start, end = within[0] + offsets[found], within[0] + offsets[found + len(wanted) - 1] + 1
        if not (_WITHIN.match(text, start) or _WITHIN.match(text, end)):
            yield start, end
        found = folded.find(wanted, found + 1)


def first_place(words: str, text: str, within: Extent) -> Extent | None:
    return next(find_words(words, text, within), None)


def _fold(text: str) -> tuple[str, list[int]]:
    """With the offset in `text` of each character."""
    characters: list[str] = []
    offsets = []
    for offset, character in enumerate(text.translate(_STRAIGHT)):
        if not (character.isspace() and characters[-1:] == [" "]):
            # The first character alone, since İ has two in lower case.
            characters.append(" " if character.isspace() else character.lower()[0])
            offsets.append(offset)
    return "".join(characters), offsets


_fold_passage = lru_cache(maxsize=_CACHED_PASSAGES)(_fold)
