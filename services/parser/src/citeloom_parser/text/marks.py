"""Marks that carry formatting inside plain strings, since unstructured passes on little but text.

They are Unicode's noncharacters, which are set aside for such use. None reaches a document's text.
"""

import re
from typing import NamedTuple

from citeloom_domain.parsed import Extent
from citeloom_parser.characters import normalise

# These enclose a stretch of text.
RAISE, LOWER, END = "\ufdd0", "\ufdd1", "\ufdd2"
# These say something of the paragraph or table cell that holds them.
BOLD, HEADER_CELL, HEADING, CAPTION, NOTE = "\ufdd3", "\ufdd4", "\ufdd5", "\ufdd6", "\ufdd7"
# Followed by an index, it stands where a table was taken out.
TABLE = "\ufdd8"
_MARK = re.compile("([\ufdd0-\ufdef])")
_SPACES = re.compile(r"[^\S\n]+")
_SPACE_AFTER_OPENING = re.compile(f"([{RAISE}{LOWER}]) ")


class Unmarked(NamedTuple):
    text: str
    raised: list[Extent]
    lowered: list[Extent]


def without_marks(text: str) -> str:
    return _MARK.sub("", text)


def single_spaced(text: str) -> str:
    """Spaces and tabs are collapsed, and blank lines dropped."""
    lines = (line.strip() for line in _SPACES.sub(" ", text).split("\n"))
    return "\n".join(filter(None, lines))


def unmark(marked: str) -> Unmarked:
    text = ""
    extents: dict[str, list[Extent]] = {RAISE: [], LOWER: []}
    opened: list[tuple[str, int]] = []
    for part in _MARK.split(_SPACE_AFTER_OPENING.sub(r" \1", marked)):
        if part in extents:
            opened.append((part, len(text)))
        elif part == END and opened:
            script, start = opened.pop()
            if not opened:
                _add(extents[script], start, len(text.rstrip()))
        elif not _MARK.match(part):
            part = normalise(part)
            text += part.removeprefix(" ") if text.endswith(" ") else part if text else part.lstrip()
    return Unmarked(text.rstrip(), extents[RAISE], extents[LOWER])


def _add(extents: list[Extent], start: int, end: int) -> None:
    """An editor may store one superscript as several runs."""
    if extents and extents[-1][1] == start:
        start = extents.pop()[0]
    if start < end:
        extents.append((start, end))
