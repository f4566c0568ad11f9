"""Sentence boundaries as offsets, so that a sentence always maps back to its source."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

_BOUNDARY = re.compile(
    r"""(?<![.!?])[.!?]++["'”’)\]]*+(?=\s)  # a full stop, with the quotes and brackets that it closes
      | [。！？।؟]+[”’」』)]*
      | (?<=[\u3040-\u9fff])[!?]+  # what normalising leaves of the full-width marks
      | \n[ \t]*\n""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"""(?<![\w-])(?:[A-Z]|e\.g|i\.e|w\.r\.t|vs|cf|viz|approx|resp|Dr|Mrs?|Ms|Prof|St)$""",
)
# These end a sentence unless a number or a bracket follows: "Fig. 3", "et al. (2019)".
_BEFORE_NUMBER = re.compile(r"\b(?:al|figs?|eqn?s?|secs?|tab|refs?|nos?|vol|pp?|ch|app|ca|etc)$", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"\s*\d{1,3}(?:\.\d{1,2})*")
_NEXT_CHARACTER = re.compile(r"\s*(\S)")
_CAMEL_CASE = re.compile(r"[a-z]{1,3}[A-Z]")
_LONGEST_ABBREVIATION = 8
_INFORMAL_BOUNDARY = regex.compile(
    _BOUNDARY.pattern
    + r"""
      | …["'”’)\]]*+(?=\s)
      | (?<=\p{Ll})[.!?](?=I[ '])  # no space after the full stop
      | (?<![^\n]{50}[\p{L},])\n | \n(?!\p{Ll})  # a line break, unless a long line is wrapped and goes on in lower case
      | (?<!\s)\s{4,}  # where text has been blanked""",
    regex.VERBOSE,
)
_INFORMAL_ABBREVIATION = regex.compile(rf"{_ABBREVIATION.pattern}|\b(?:Mt|Jr|\p{{Lu}})$")


def split_sentences(
    text: str, start: int = 0, end: int | None = None, *, informal: bool = False
) -> list[tuple[int, int]]:
    """The (start, end) in `text` of each sentence of `text[start:end]`. Only white space lies between them.

    In `informal` text, such as a chat message, a sentence may also start in lower case or end with its line.
    Stored chunks, passages and assertions are known by their offsets, so a change here changes their ids.
    """
    end = len(text) if end is None else end
    cuts = [start, *(_informal_ends if informal else _ends)(text, start, end), end]
    spans = (trim(text, left, right) for left, right in pairwise(cuts))
    return [(left, right) for left, right in spans if left < right]


def sentences_around(text: str, place: tuple[int, int], within: tuple[int, int]) -> tuple[int, int] | None:
    """The stretch of the whole sentences that `place` touches. None if it touches only white space."""
    touched = [(start, end) for start, end in split_sentences(text, *within) if start < place[1] and place[0] < end]
    return (touched[0][0], touched[-1][1]) if touched else None


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """The same stretch without the white space around it."""
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end


def _ends(text: str, start: int, end: int) -> Iterator[int]:
    for mark in _BOUNDARY.finditer(text, start, end):
        if mark[0][0] not in ".!?" or _ends_sentence(text, start, mark):
            start = mark.end()
            yield start


def _informal_ends(text: str, start: int, end: int) -> Iterator[int]:
    for mark in _INFORMAL_BOUNDARY.finditer(text, start, end):
        is_full_stop = mark[0].rstrip("\"'”’)]") == "." and text[mark.end()].isspace()
        nearby = max(start, mark.start() - _LONGEST_ABBREVIATION)
        if not (is_full_stop and _INFORMAL_ABBREVIATION.search(text, nearby, mark.start())):
            yield mark.end()


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    following = _NEXT_CHARACTER.match(text, mark.end())
    if following is None:
        return True
    letter = following[1]
    if letter in ",;:" or (letter.islower() and not _CAMEL_CASE.match(text, following.start(1))):
        return False
    if mark[0] != ".":
        return True
    nearby = max(start, mark.start() - _LONGEST_ABBREVIATION)
    if _ABBREVIATION.search(text, nearby, mark.start()) or _LIST_NUMBER.fullmatch(text, start, mark.start()):
        return False
    return not ((letter.isdigit() or letter in "([") and _BEFORE_NUMBER.search(text, nearby, mark.start()))
