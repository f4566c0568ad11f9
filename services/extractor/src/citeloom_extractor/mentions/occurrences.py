"""Finding every place where a known name is written."""

from collections.abc import Iterator

import regex

WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:(?<=\d)\.\d+)*\+*")
# What may stand between two words of one name.
JOINT = regex.compile(r"\.? ?[-&'’]? ?|, ")
LONGEST_NAME_WORDS = 12


class Lexicon:
    """Phrases match in any case and number. A single word keeps its case, since RACE is not race."""

    def __init__(self) -> None:
        self._keys: dict[tuple[str, ...], str] = {}
        self._lengths: dict[str, set[int]] = {}

    def add(self, name: str, key: str) -> None:
        words = WORD.findall(name)
        if 0 < len(words) <= LONGEST_NAME_WORDS:
            self._keys.setdefault(_form(words), key)
            self._lengths.setdefault(_fold(words[0]), set()).add(len(words))

    def find(self, text: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        """The key and offsets of each name. The longest at any place wins."""
        words = list(WORD.finditer(text, start, end))
        index = 0
        while index < len(words):
            key, length = self._longest_at(text, words, index)
            if key is not None:
                yield key, words[index].start(), words[index + length - 1].end()
            index += length

    def _longest_at(self, text: str, words: list[regex.Match[str]], index: int) -> tuple[str | None, int]:
        for length in sorted(self._lengths.get(_fold(words[index][0]), ()), reverse=True):
            run = words[index : index + length]
            key = self._keys.get(_form([word[0] for word in run]))
            joints = (text[run[i].end() : run[i + 1].start()] for i in range(len(run) - 1))
            if key is not None and all(JOINT.fullmatch(joint) for joint in joints):
                return key, len(run)
        return None, 1


def _fold(word: str) -> str:
    return word.casefold().removesuffix("s")


def _form(words: list[str]) -> tuple[str, ...]:
    if len(words) > 1:
        return tuple(map(_fold, words))
    word = words[0]
    return (word[:-1] if word.endswith("s") and word[:-1].isupper() else word,)
