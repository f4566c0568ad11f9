"""From the pieces that a reader found to a parsed document."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from citeloom_domain.parsed import Block, BlockKind, Box, Extent, Line, ParsedDocument
from citeloom_domain.parsed.paper import REFERENCES_HEADING, Section
from citeloom_domain.parsed.tables import Table
from citeloom_parser.pdf.kinds import CAPTION, FIGURE_CAPTION
from citeloom_parser.pdf.tables.captions import TABLE_NUMBER
from citeloom_parser.text import marks
from citeloom_parser.text.grids import Grid, write_grid

_BLOCK_BREAK = "\n\n"
_MAX_TITLE_CHARS = 150
_MAX_HEADING_TITLE_CHARS = 300
_EMPHASIS = re.compile(r"[*_]+")
_NOT_A_TITLE = re.compile(r"1(?:\.1)*\.? |(?:abstract|introduction)$|[-*•] ", re.IGNORECASE)


class DraftBlock(NamedTuple):
    kind: BlockKind
    # With its marks. A table has a grid instead.
    text: str
    page: int = 1
    # A heading's level, if the file states it.
    level: int = 0
    grid: Grid | None = None
    # Whether the file ties this table to the caption before it.
    under_caption: bool = False


def assemble(
    reader: str, pieces: list[DraftBlock], *, title: str | None = None, sheet: Box | None = None
) -> ParsedDocument:
    """`title` is used if no piece is one. `sheet` is the size of a page, in a file that has pages.

    The sections are provisional: they only carry the headings' levels to `outline`.
    """
    document = ParsedDocument(reader=reader, text="")
    parts: list[str] = []
    offset = 0
    for piece in _classified(pieces):
        if piece.grid is None:
            text, raised, lowered = marks.unmark(piece.text)
            _add_scripts(document, offset, raised, lowered)
        else:
            text = _add_table(document, piece, piece.grid, offset)
        if not text:
            continue
        document.blocks.append(Block(piece.kind, offset, offset + len(text)))
        if piece.kind == "heading" and piece.level:
            document.sections.append(Section(title=text, number=None, level=piece.level, start=offset, end=offset))
        if sheet:
            document.lines.append(Line(offset, offset + len(text), piece.page, sheet))
        parts.append(text)
        offset += len(text) + len(_BLOCK_BREAK)
    document.text = _BLOCK_BREAK.join(parts)
    titles = (document.text[start:end] for kind, start, end in document.blocks if kind == "title")
    document.title = " ".join(next(titles, title or "").split()) or None
    _attach_captions(document)
    return document


def with_title(pieces: list[DraftBlock]) -> list[DraftBlock]:
    """The first piece becomes the title, if none is marked as one and it looks the part."""
    if not pieces or any(piece.kind == "title" for piece in pieces):
        return pieces
    kind, text = pieces[0].kind, marks.unmark(pieces[0].text).text
    if _NOT_A_TITLE.match(text):
        return pieces
    if kind == "heading":
        fits = len(text) <= _MAX_HEADING_TITLE_CHARS
    else:
        stands_alone = len(pieces) > 1 and "\n" not in text and text[-1:] not in ".,:;。"
        fits = kind == "paragraph" and stands_alone and len(text) <= _MAX_TITLE_CHARS and not is_caption(text)
    return [pieces[0]._replace(kind="title"), *pieces[1:]] if fits else pieces


def _classified(pieces: list[DraftBlock]) -> list[DraftBlock]:
    classified = []
    in_references = False
    for piece in pieces:
        text = marks.unmark(piece.text).text
        if piece.kind == "paragraph" and is_caption(text):
            piece = piece._replace(kind="caption")
        elif piece.kind == "heading":
            in_references = REFERENCES_HEADING.fullmatch(text) is not None
        elif piece.kind == "paragraph" and REFERENCES_HEADING.fullmatch(text):
            piece, in_references = piece._replace(kind="heading"), True
        elif piece.kind == "paragraph" and in_references:
            piece = piece._replace(kind="reference")
        classified.append(piece)
    return classified


def is_caption(text: str) -> bool:
    return CAPTION.match(_EMPHASIS.sub("", text)) is not None


def _add_scripts(document: ParsedDocument, offset: int, raised: Iterable[Extent], lowered: Iterable[Extent]) -> None:
    document.raised += [(offset + start, offset + end) for start, end in raised]
    document.lowered += [(offset + start, offset + end) for start, end in lowered]


def _add_table(document: ParsedDocument, piece: DraftBlock, grid: Grid, offset: int) -> str:
    text, table = write_grid(grid, offset)
    if table.cells:
        table.page = piece.page
        if piece.under_caption and document.blocks and document.blocks[-1].kind == "caption":
            table.caption = document.blocks[-1][1:]
        document.tables.append(table)
    for cell in table.cells:
        _add_scripts(document, cell.start, cell.raised, cell.lowered)
    return text


def _attach_captions(document: ParsedDocument) -> None:
    """A caption between two tables belongs to the one on the side that the document's captions mostly keep to."""
    starts = [block.start for block in document.blocks]
    places = [bisect_right(starts, table.cells[0].start) - 1 for table in document.tables]
    above = [_caption_at(document, place - 1) for place in places]
    below = [_caption_at(document, place + 1) for place in places]
    taken = {table.caption for table in document.tables}
    for side in sorted((above, below), key=lambda captions: captions.count(None)):
        for table, caption in zip(document.tables, side, strict=True):
            if table.caption is None and caption not in taken and _is_on_page_of(document, caption, table):
                table.caption = caption
                taken.add(caption)
    for table in document.tables:
        numbered = table.caption and TABLE_NUMBER.match(_EMPHASIS.sub("", document.text[slice(*table.caption)]))
        table.number = numbered[1] if numbered else None


def _caption_at(document: ParsedDocument, index: int) -> Extent | None:
    if not 0 <= index < len(document.blocks):
        return None
    kind, start, end = document.blocks[index]
    return (
        (start, end) if kind == "caption" and not FIGURE_CAPTION.match(document.text[start:end].lstrip("*_")) else None
    )


def _is_on_page_of(document: ParsedDocument, caption: Extent | None, table: Table) -> bool:
    return caption is not None and document.locate(*caption).page == table.page
