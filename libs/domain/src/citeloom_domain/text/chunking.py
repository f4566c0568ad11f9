"""Cutting a document into passages: the units that are embedded, searched and quoted."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from citeloom_domain.parsed import REFERENCES_HEADING, Block, BlockKind, Extent, ParsedDocument, Passage
from citeloom_domain.text.sentences import split_sentences, trim

MAX_PASSAGE_CHARS = 1000
# A shorter passage says too little to be found, so it joins a neighbour of any kind.
MIN_PASSAGE_CHARS = 200
_HEADINGS = ("title", "heading")


class _Piece(NamedTuple):
    page: int
    section: int
    passage: Passage

    @property
    def length(self) -> int:
        return self.passage.end - self.passage.start


def cut_passages(document: ParsedDocument) -> list[Passage]:
    merged: list[_Piece] = []
    for piece in _pieces(document):
        if merged and _belong_together(merged[-1], piece):
            merged[-1] = _merge(merged[-1], piece)
        else:
            merged.append(piece)
    return [piece.passage for piece in merged]


def _pieces(document: ParsedDocument) -> Iterator[_Piece]:
    heading, section, lead = None, 0, 0
    for block in document.blocks:
        if block.kind in _HEADINGS:
            heading, section = document.text[block.start : block.end][:MIN_PASSAGE_CHARS], section + 1
        # A float or an appendix may stand within or after the reference list, and is no part of it.
        is_stray = block.kind not in (*_HEADINGS, "reference") and REFERENCES_HEADING.fullmatch(heading or "")
        for page, start, end in _by_page(document, block):
            for extent in _cut(document.text, start, end, block.kind, lead):
                yield _Piece(page, section, Passage(block.kind, *extent, None if is_stray else heading))
            lead = 0
        if block.kind in _HEADINGS:
            lead = min(block.end - block.start + len("\n\n"), MIN_PASSAGE_CHARS)


def _by_page(document: ParsedDocument, block: Block) -> Iterator[tuple[int, int, int]]:
    lines = document.lines_of(block.start, block.end)
    if not lines:
        yield 1, block.start, block.end
    for page, group in groupby(lines, key=lambda line: line.page):
        on_page = list(group)
        yield page, on_page[0].start, on_page[-1].end


def _cut(text: str, start: int, end: int, kind: BlockKind, lead: int) -> Iterator[Extent]:
    """Pieces of about equal length. The first leaves room for the `lead` characters of a heading."""
    if end - start + lead <= MAX_PASSAGE_CHARS:
        yield start, end
        return
    sentences = [(start, end)] if kind == "table" else split_sentences(text, start, end)
    units = [unit for sentence in sentences for unit in _within_limit(text, *sentence)]
    total = end - start + lead
    target = total / ceil(total / MAX_PASSAGE_CHARS)
    first, last = units[0]
    for unit_start, unit_end in units[1:]:
        reached = (unit_start + unit_end) / 2 - first + lead > target and end - first + lead > MAX_PASSAGE_CHARS
        if reached or unit_end - first + lead > MAX_PASSAGE_CHARS:
            yield first, last
            first, lead = unit_start, 0
        last = unit_end
    yield first, last


def _within_limit(text: str, start: int, end: int) -> Iterator[Extent]:
    """A sentence or table that is too long breaks at a line, else at a clause, else at a space."""
    while end - start > MAX_PASSAGE_CHARS:
        limit = start + MAX_PASSAGE_CHARS - MIN_PASSAGE_CHARS
        breaks = (text.rfind(mark, start + MIN_PASSAGE_CHARS, limit) for mark in ("\n", "; ", ", ", " ", ","))
        cut = next((found + 1 for found in breaks if found >= 0), limit)
        yield trim(text, start, cut)
        start, end = trim(text, cut, end)
    yield start, end


def _belong_together(first: _Piece, second: _Piece) -> bool:
    if first.page != second.page or second.passage.end - first.passage.start > MAX_PASSAGE_CHARS:
        return False
    if first.passage.kind in _HEADINGS:
        return True
    if (first.section, first.passage.heading) != (second.section, second.passage.heading):
        return False
    kinds = {first.passage.kind, second.passage.kind}
    return len(kinds) == 1 or kinds == {"caption", "table"} or min(first.length, second.length) < MIN_PASSAGE_CHARS


def _merge(first: _Piece, second: _Piece) -> _Piece:
    main = second if first.passage.kind in _HEADINGS or second.length > first.length else first
    passage = Passage(main.passage.kind, first.passage.start, second.passage.end, second.passage.heading)
    return second._replace(passage=passage)
