"""Assembling a parsed document from the blocks that a reader found."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from citeloom_domain.parsed import (
    REFERENCES_HEADING,
    Block,
    BlockKind,
    Box,
    Extent,
    Line,
    ParsedDocument,
    Section,
    Table,
)
from citeloom_parser.pdf.kinds import CAPTION, FIGURE_CAPTION, TABLE_NUMBER
from citeloom_parser.text import marks
from citeloom_parser.text.grids import Grid, write_grid

_BLOCK_BREAK = "\n\n"
_MAX_TITLE_CHARS = 150
_MAX_HEADING_TITLE_CHARS = 300
_EMPHASIS = re.compile(r"[*_]+")
_NOT_A_TITLE = re.compile(r"1(?:\.1)*\.? |(?:abstract|introduction)$|[-*•] ", re.IGNORECASE)


class DraftBlock(NamedTuple):
    kind: BlockKind
    # Includes the formatting marks of `marks`. A table has a grid instead.
    text: str
    page: int = 1
    # A heading's level, if the file states it.
    level: int = 0
    grid: Grid | None = None
    # Whether the file ties this table to the caption before it.
    under_caption: bool = False


def assemble(
    reader: str, drafts: list[DraftBlock], *, title: str | None = None, sheet: Box | None = None
) -> ParsedDocument:
    """`title` is used if no block is a title. `sheet` is the size of a page, in a file that has pages.

    The sections are provisional: they only carry the headings' levels to `apply_stated_levels`.
    """
    document = ParsedDocument(reader=reader, text="")
    parts: list[str] = []
    offset = 0
    for draft in _classified(drafts):
        if draft.grid is None:
            text, raised, lowered = marks.unmark(draft.text)
            _add_scripts(document, offset, raised, lowered)
        else:
            text = _add_table(document, draft, draft.grid, offset)
        if not text:
            continue
        document.blocks.append(Block(draft.kind, offset, offset + len(text)))
        if draft.kind == "heading" and draft.level:
            document.sections.append(Section(title=text, number=None, level=draft.level, start=offset, end=offset))
        if sheet:
            document.lines.append(Line(offset, offset + len(text), draft.page, sheet))
        parts.append(text)
        offset += len(text) + len(_BLOCK_BREAK)
    document.text = _BLOCK_BREAK.join(parts)
    titles = (document.text[start:end] for kind, start, end in document.blocks if kind == "title")
    document.title = " ".join(next(titles, title or "").split()) or None
    _attach_captions(document)
    return document


def with_title(drafts: list[DraftBlock]) -> list[DraftBlock]:
    """Makes the first block the title, if none is marked as one and it looks like one."""
    if not drafts or any(draft.kind == "title" for draft in drafts):
        return drafts
    kind, text = drafts[0].kind, marks.unmark(drafts[0].text).text
    if _NOT_A_TITLE.match(text):
        return drafts
    if kind == "heading":
        fits = len(text) <= _MAX_HEADING_TITLE_CHARS
    else:
        stands_alone = len(drafts) > 1 and "\n" not in text and text[-1:] not in ".,:;。"
        fits = kind == "paragraph" and stands_alone and len(text) <= _MAX_TITLE_CHARS and not is_caption(text)
    return [drafts[0]._replace(kind="title"), *drafts[1:]] if fits else drafts


def _classified(drafts: list[DraftBlock]) -> list[DraftBlock]:
    classified = []
    in_references = False
    for draft in drafts:
        text = marks.unmark(draft.text).text
        if draft.kind == "paragraph" and is_caption(text):
            draft = draft._replace(kind="caption")
        elif draft.kind == "heading":
            in_references = REFERENCES_HEADING.fullmatch(text) is not None
        elif draft.kind == "paragraph" and REFERENCES_HEADING.fullmatch(text):
            draft, in_references = draft._replace(kind="heading"), True
        elif draft.kind == "paragraph" and in_references:
            draft = draft._replace(kind="reference")
        classified.append(draft)
    return classified


def is_caption(text: str) -> bool:
    return CAPTION.match(_EMPHASIS.sub("", text)) is not None


def _add_scripts(document: ParsedDocument, offset: int, raised: Iterable[Extent], lowered: Iterable[Extent]) -> None:
    document.raised += [(offset + start, offset + end) for start, end in raised]
    document.lowered += [(offset + start, offset + end) for start, end in lowered]


def _add_table(document: ParsedDocument, draft: DraftBlock, grid: Grid, offset: int) -> str:
    text, table = write_grid(grid, offset)
    if table.cells:
        table.page = draft.page
        if draft.under_caption and document.blocks and document.blocks[-1].kind == "caption":
            table.caption = document.blocks[-1][1:]
        document.tables.append(table)
    for cell in table.cells:
        _add_scripts(document, cell.start, cell.raised, cell.lowered)
    return text


def _attach_captions(document: ParsedDocument) -> None:
    """A caption between two tables belongs to the one on the side that the document's captions mostly keep to."""
    places = [document.block_at(table.cells[0].start) for table in document.tables]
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
