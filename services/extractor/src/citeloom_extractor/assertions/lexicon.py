"""The word lists of `words.toml`."""

import tomllib
from functools import cache
from pathlib import Path

from citeloom_extractor.assertions.model import ParsedWord, Words

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

CONTRACTIONS: dict[str, str] = _LISTS["contractions"]


@cache
def listed(name: str) -> frozenset[str]:
    """An underscore in the file stands for a space."""
    return frozenset(entry.replace("_", " ") for entry in _LISTS["lists"][name].split())


class Phrases:
    """A list whose entries may be several words long."""

    def __init__(self, name: str) -> None:
        self._by_opener: dict[str, list[list[str]]] = {}
        for phrase in sorted(listed(name), key=len, reverse=True):
            parts = phrase.lower().split()
            self._by_opener.setdefault(parts[0], []).append(parts)

    def size_at(self, words: Words, place: int) -> int:
        """The length of the longest entry that begins there, or 0."""
        for parts in self._by_opener.get(words[place].low, []):
            if parts == [word.low for word in words[place : place + len(parts)]]:
                return len(parts)
        return 0

    def found_in(self, words: Words) -> bool:
        return any(self.size_at(words, place) for place in range(len(words)))

    def removed_from(self, words: Words) -> list[ParsedWord]:
        kept, place = [], 0
        while place < len(words):
            size = self.size_at(words, place)
            # With a capital, it is part of a name.
            if not size or (words[place].index > 0 and words[place].text.istitle()):
                kept.append(words[place])
                size = 1
            place += size
        return kept
