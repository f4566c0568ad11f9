"""Citations by author and year. Each year in the text is tried against the names that stand before it."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from citeloom_domain.parsed import Extent, Reference
from citeloom_parser.paper.citations.markers import Marker

_YEAR = r"(?:1[6-9]|20)\d\d"
# "2019", "2019a,b" and "2018, 2019a; 2020".
_YEARS = re.compile(rf"(?<!\d){_YEAR}(?:[a-z]\b(?:[,;]\s?[a-z]\b(?![.’' ]))*)?(?!\d)")
_MORE_YEARS = re.compile(r"[,;]\s?")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]{2,})*|[;\d]")
_JUST_BEFORE_YEAR = re.compile(r"[\s.,*_]*(?:[(\[]\s?)?")
_CONNECTIVES = {"and", "und", "e", "y", "s", "jr", "iii"}
_OTHERS = {"et", "al", "etal", "colleagues", "coworkers", "others"}
_LOOK_BACK = 100
# A work is cited by one name with "et al." from this many authors on.
_MANY_AUTHORS = 3
# The entries with one name and year that are compared. A book has one in each chapter's list.
_MAX_CANDIDATES = 12


class AuthorYearIndex:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._references = references
        self._entries: dict[tuple[str, int], list[int]] = defaultdict(list)
        self._names = [[_words(name) for name in reference.authors] for reference in references]
        for index, (reference, names) in enumerate(zip(references, self._names, strict=True)):
            if reference.year and names and names[0]:
                self._entries[names[0][-1], reference.year].append(index)
        self._years = {year for _, year in self._entries}

    def find(self, text: str, extent: Extent) -> Iterator[Marker]:
        words: list[re.Match[str]] = []
        previous_end = extent[0]
        for found in _YEARS.finditer(text, *extent):
            if not _MORE_YEARS.fullmatch(text, previous_end, found.start()):
                words = _words_before(text, max(previous_end, found.start() - _LOOK_BACK), found.start())
            previous_end = found.end()
            if int(found[0][:4]) in self._years and (marker := self._resolve(words, found)):
                yield marker

    def _resolve(self, words: list[re.Match[str]], years: re.Match[str]) -> Marker | None:
        """The earliest word that is a first author's name and is followed only by that work's other authors."""
        plain = [_fold(word[0]) for word in words]
        letters = [letter for letter in years[0] if letter.isalpha()]
        for at, name in enumerate(plain):
            rest = plain[at + 1 :]
            nearby = self._nearby(self._entries.get((name, int(years[0][:4])), []), years.start())
            if not words[at][0].islower() and (fitting := [entry for entry in nearby if self._fits(entry, rest)]):
                chosen = (max(fitting, key=lambda e: self._agreement(e, rest, letter)) for letter in letters or [""])
                return Marker(words[at].start(), years.end(), sorted(set(chosen)))
        return None

    def _nearby(self, entries: list[int], position: int) -> list[int]:
        """Those that follow the citation come first."""
        following = bisect_left(entries, position, key=lambda index: self._references[index].start)
        return (
            entries[following : following + _MAX_CANDIDATES] + entries[max(0, following - _MAX_CANDIDATES) : following]
        )

    def _fits(self, entry: int, rest: list[str]) -> bool:
        named = [word for word in rest if len(word) > 1 and word not in _CONNECTIVES and word not in _OTHERS]
        return all(any(word in name for name in self._names[entry]) for word in named)

    def _agreement(self, entry: int, rest: list[str], letter: str) -> tuple[bool, bool]:
        count = len(self._names[entry])
        has_others = not _OTHERS.isdisjoint(rest)
        named = 1 + sum(bool(name) and name[-1] in rest for name in self._names[entry][1:])
        as_many = count >= _MANY_AUTHORS if has_others else count == named
        return (self._references[entry].year_letter or "") == letter, as_many


def _words_before(text: str, start: int, end: int) -> list[re.Match[str]]:
    """Back to the previous citation or number, if nothing but a comma or a bracket parts them from the year."""
    words: list[re.Match[str]] = []
    for word in _WORD.finditer(text, start, end):
        if word[0][0].isalpha():
            words.append(word)
        else:
            words.clear()
    return words if words and _JUST_BEFORE_YEAR.fullmatch(text, words[-1].end(), end) else []


def _words(name: str) -> list[str]:
    return [_fold(word) for word in _WORD.findall(name) if word[0].isalpha()]


@lru_cache(maxsize=4096)
def _fold(word: str) -> str:
    """Accents and hyphens are not always printed alike in the text and in the list."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word))).casefold()
