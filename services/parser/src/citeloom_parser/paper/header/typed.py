"""The header of a paper that has no pages, such as one in Markdown or DOCX."""

import re
from itertools import takewhile

from citeloom_domain.parsed import Block, ParsedDocument
from citeloom_parser.paper.header.abstract import ABSTRACT
from citeloom_parser.paper.header.byline import BylinePiece, read_byline
from citeloom_parser.paper.header.imprint import find_date, find_own_arxiv_id, find_own_doi, find_venue

_EMPHASIS = re.compile(r"\*\*|__|^[*_]|(?<=\w)_$")
_AUTHOR_FIELD = re.compile(r"^authors?:(.*(?:\n\s*- .*)*)", re.MULTILINE | re.IGNORECASE)
_OPENING_BLOCKS = 12
_MAX_LINE_CHARS = 400
_LINE_HEIGHT = 10


def read_typed_header(document: ParsedDocument) -> None:
    """Does nothing unless the document is clearly a paper, since the names atop a note are seldom its authors."""
    text, opening = document.text, document.blocks[:_OPENING_BLOCKS]
    if not (document.references or any(ABSTRACT.match(text, block.start) for block in opening)):
        return
    front = list(takewhile(lambda block: _is_front(text, block), (b for b in opening if b.kind != "title")))
    if not front:
        return
    lines = [_EMPHASIS.sub("", line.strip()) for block in front for line in text[block.start : block.end].split("\n")]
    header = document.header
    header.authors = read_byline(_pieces(lines), [], text[: front[-1].end])
    header.date, header.venue = find_date(lines), find_venue(lines)
    header.doi, header.arxiv_id = find_own_doi(lines), find_own_arxiv_id(lines)
    document.year = document.year or (int(header.date[:4]) if header.date else None)


def _is_front(text: str, block: Block) -> bool:
    if block.kind == "front":
        return True
    lines = text[block.start : block.end].split("\n")
    is_short = max(map(len, lines)) <= _MAX_LINE_CHARS
    return block.kind == "paragraph" and is_short and not ABSTRACT.match(text, block.start)


def _pieces(lines: list[str]) -> list[BylinePiece]:
    """Gives the lines made-up boxes of one width, spaced so that none is taken to continue the one above."""
    if field := _AUTHOR_FIELD.search("\n".join(lines)):
        lines = [re.sub(r"[\[\]\"]|^\s*- (?:name:)?", "", line).strip() for line in field[1].split("\n")]
    tops = range(0, 2 * _LINE_HEIGHT * len(lines), 2 * _LINE_HEIGHT)
    return [BylinePiece(line, None, (0, top, 1, top + _LINE_HEIGHT)) for line, top in zip(lines, tops, strict=True)]
