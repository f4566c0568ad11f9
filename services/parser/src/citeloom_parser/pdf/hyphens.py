"""Joining printed lines. The document's own spelling decides whether a hyphen at a line's end is part of the word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from citeloom_parser.characters import separator

_COMPOUND = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_HEAD = re.compile(r"[^\W_]+")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|\w@\w")
_ADDRESS_REST = re.compile(r"//|[\w~%#-]+[/._-]\w|\d")
# Words that nearly always keep their hyphen, even where a document uses the compound only once.
_FIRST_PARTS = {"self", "non", "cross", "well", "half", "zero", "few", "fine"}
_LAST_PARTS = {"based", "level", "scale", "specific", "aware", "driven", "free", "art"}
# A shorter part is as likely to be a syllable as a word.
_MIN_PART_LETTERS = 4


class LineJoiner:
    def __init__(self, lines: Iterable[str]) -> None:
        compounds: Counter[str] = Counter()
        broken = False
        for line in lines:
            # The halves of a broken word are no evidence of anything.
            ends_broken = line.endswith("-")
            compounds.update(_COMPOUND.findall(line.lower())[int(broken) : -1 if ends_broken else None])
            broken = ends_broken
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        for compound, count in compounds.items():
            parts = compound.split("-")
            for part in parts:
                self._words[part] += count
            for pair in pairwise(parts):
                self._pairs[pair] += count

    def join(self, line: str, following: str) -> tuple[str, str]:
        """The line as it should read, and what stands between it and the next."""
        token = line.rpartition(" ")[2]
        if _ADDRESS.search(token):
            runs_on = token[-1] in "-_" or (token[-1] in "/.:" and _ADDRESS_REST.match(following))
            return line, "" if runs_on else " "
        if len(token) < 2 or token[-1] not in "-–—/":
            return line, separator(line, following)
        head = _HEAD.match(following)
        stem = _HEAD.match(token[-2::-1])
        if token[-1] != "-" or not head or not stem:
            return line, ""
        left, right = stem[0][::-1], head[0]
        # "Three- and four-way". Many words end in a syllable "or", and hardly any in "and".
        is_suspended = right == "and" or (right == "or" and self._is_word(left))
        if is_suspended and left.lower() + right not in self._words:
            return line, " "
        return (line if self._keeps_hyphen(left, right) else line[:-1]), ""

    def _keeps_hyphen(self, left: str, right: str) -> bool:
        if not (left[-1].isalpha() and right[0].isalpha()):
            return True
        whole = (left + right).lower()
        hyphenated = self._pairs[left.lower(), right.lower()]
        solid = self._words[whole] or self._words[whole.removesuffix("s")] or self._words[f"{whole}s"]
        if hyphenated or solid:
            return hyphenated > solid
        if left.isupper() and right.isupper():
            return self._is_word(left)
        if right[0].isupper() or left[-1].isupper() or left.lower() in _FIRST_PARTS or right in _LAST_PARTS:
            return True
        return self._is_word(left) and self._is_word(right)

    def _is_word(self, part: str) -> bool:
        return len(part) >= _MIN_PART_LETTERS and part.lower() in self._words
