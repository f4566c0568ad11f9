"""The clause around one citation, as words in which every citation style looks the same."""

from typing import NamedTuple

import regex

# The tokens for the citation being classified, and for any other. No word can be spelt like these.
TARGET = "@"
OTHER = "#"
# How much is read on each side of the marker. It bounds the work on a "sentence" that is really a page.
REACH_CHARS = 500

_NAME = r"(?:(?:van|von|de|der|den|del|di|da) ){0,2}\p{Lu}[\p{L}'’-]{1,30}+"
_SURNAME = r"\p{Lu}\p{Ll}{1,20}+"
_YEAR = r"(?:19|20)\d\d[a-z]?\b"
_YEARS = rf"{_YEAR}(?: ?[,;] ?{_YEAR}){{0,9}}"
_AUTHORS = rf"{_NAME}(?:(?: ?, {_NAME}){{1,4}} ?, (?:and|&) {_NAME}| (?:and|&) {_NAME})?"
_NUMBERS = r"\[ ?\d[\d ,;–−-]{0,80}+\]"
_CITATION = regex.compile(
    rf"{_NUMBERS}|\b(?=\p{{Lu}}|[vd])(?:"
    rf"{_NAME} et\.? al\b\.?(?:[ ,(\[]{{1,4}}{_YEARS})?"
    # Without a comma or a bracket, a name and a year may be "In 2019" or a shared task.
    rf"|{_AUTHORS}(?: ?[,(\[] ?{_YEARS}| {_YEARS}(?= ?[);]))"
    rf"|{_SURNAME} (?:and|&) {_SURNAME}(?= ?{_NUMBERS}))"
)
_WITHIN_GROUP = regex.compile(r"(?:[ ,;()\[\]–-]|and\b|&)*+")
# What only one style prints: "(see e.g., Reed, 2020)" against "[3]".
_LEAD_IN = regex.compile(r"[(\[] ?(?:(?:see|also|cf\.|e\.g\.|i\.e\.)[ ,]{0,3})++")
# One within brackets ends no clause: "(MQA; Reed, 2020)".
_ASIDE_SEMICOLON = regex.compile(r";(?:(?=[^();]{0,80}+\))|(?<=\([^()]{0,80}))")
_WORD = regex.compile(r"\p{L}[\p{L}\d]*+(?:-[\p{L}\d]++)*+|[,;:]")
_SPACE = regex.compile(r"\s")

# What follows one of these is a statement of its own: "We use A [1], whereas B [2] needs labels".
_OPENERS = frozenset({";", "whereas", "while", "although", "though", "because", "since", "but"})
_OWN_WORK = regex.compile(r"\b(?:we|ours?|(?:this|the present) (?:paper|study|article)|in this work)\b")
# Where the caller names no citation, each one is judged, up to this many.
MAX_TARGETS = 8


def mask_citations(sentence: str, marker: tuple[int, int] | None = None) -> list[str]:
    """The words as printed, less numbers and brackets. Each run of citations is one word: TARGET or OTHER.

    With no marker, every run is a TARGET. A marker that is empty or outside the sentence counts as none.
    """
    if marker and not 0 <= marker[0] < min(marker[1], len(sentence)):
        marker = None
    text, marker = _within_reach(sentence, marker)
    words: list[str] = []
    read = 0
    for start, end in _groups(text, marker):
        words += _words(text[read:start])
        words.append(TARGET if marker is None or start <= marker[0] < end else OTHER)
        read = end
    return words + _words(text[read:])


def _within_reach(sentence: str, marker: tuple[int, int] | None) -> tuple[str, tuple[int, int] | None]:
    if marker is None:
        return _SPACE.sub(" ", sentence[: 2 * REACH_CHARS]), None
    start = max(0, marker[0] - REACH_CHARS)
    return _SPACE.sub(" ", sentence[start : marker[0] + REACH_CHARS]), (marker[0] - start, marker[1] - start)


def _groups(text: str, marker: tuple[int, int] | None) -> list[tuple[int, int]]:
    """The extents of the runs of adjacent citations. The works of one run share an intent."""
    extents = [match.span() for match in _CITATION.finditer(text)]
    groups: list[tuple[int, int]] = []
    for start, end in sorted([*extents, marker] if marker else extents):
        if groups and _continues(text, groups[-1], start):
            groups[-1] = groups[-1][0], max(end, groups[-1][1])
        else:
            groups.append((start, end))
    return groups


def _continues(text: str, group: tuple[int, int], start: int) -> bool:
    if start <= group[1]:
        return True
    # In "We use A [1], and Reed et al. [2] use B" the names are the subject of a new statement.
    is_new_subject = _is_in_running_text(text, start) and not _is_in_running_text(text, group[0])
    return not is_new_subject and _WITHIN_GROUP.fullmatch(text, group[1], start) is not None


def _is_in_running_text(text: str, start: int) -> bool:
    opened, closed = (max(text.rfind(bracket, 0, start) for bracket in pair) for pair in ("([", ")]"))
    return text[start].isalpha() and opened <= closed


def _words(text: str) -> list[str]:
    return _WORD.findall(_ASIDE_SEMICOLON.sub(" ", _LEAD_IN.sub(" ", text)))


class CitationClause(NamedTuple):
    # The words from the start of the clause to the citation, and from there to the end of the sentence.
    before: list[str]
    after: list[str]
    # How many of the words after the citation are still in its clause.
    length_after: int
    # The clause in lower case, less the citation.
    text: str
    # Whether the authors speak of themselves in it.
    is_own_work: bool


def clauses_of(words: list[str]) -> list[CitationClause]:
    """One for each citation to judge. A sentence with none is read as if one ended it."""
    targets = [index for index, word in enumerate(words) if word == TARGET]
    return [_clause_at(words, target) for target in targets[:MAX_TARGETS] or [len(words)]]


def _clause_at(words: list[str], target: int) -> CitationClause:
    start = next((index for index in range(target - 1, -1, -1) if words[index].lower() in _OPENERS), 0)
    before, after = words[start:target], words[target + 1 :]
    length_after = next((index for index, word in enumerate(after) if word in _OPENERS), len(after))
    text = " ".join(before + after[:length_after]).lower()
    return CitationClause(before, after, length_after, text, _OWN_WORK.search(text) is not None)
