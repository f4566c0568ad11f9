"""Joining the blocks of all pages into one text, in which a paragraph is whole however it was interrupted."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from citeloom_domain.parsed import Block, BlockKind, Box, Extent, Line, ParsedDocument, Table
from citeloom_parser.pdf.blocks import ITEM_START, MIN_INDENT, SENTENCE_END, ends_early, same_size
from citeloom_parser.pdf.hyphens import LineJoiner
from citeloom_parser.pdf.kinds import SUBCAPTION
from citeloom_parser.pdf.model import PageBlock

_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.?\s*)?(?:references?(?: and notes| cited)?|bibliography|(?:literature|works) cited|参考文献):?",
    re.IGNORECASE,
)
_FLOATS = ("caption", "table", "figure", "footnote", "front")
_BLOCK_BREAK = "\n\n"


class _PrintedLine(NamedTuple):
    text: str
    page: int
    box: Box
    raised: list[Extent]
    lowered: list[Extent]


@dataclass(slots=True)
class _Draft:
    kind: BlockKind
    lines: list[_PrintedLine]
    tables: list[Table]


class Flow:
    """Takes blocks in reading order. It keeps only their lines, so that the words of past pages can be freed."""

    def __init__(self) -> None:
        self._drafts: list[_Draft] = []
        # The latest paragraph, and the last part that was added to it.
        self._open: tuple[_Draft, PageBlock] | None = None
        self._in_references = False

    def add(self, block: PageBlock) -> None:
        if block.kind == "heading":
            self._in_references = _REFERENCES.fullmatch(block.text) is not None
        elif block.kind == "paragraph" and self._in_references:
            block.kind = "reference"
        lines = [_PrintedLine(row.text, block.page, block.frame.displayed(row), *row.scripts()) for row in block.rows]
        if self._open and self._continues(*self._open, block):
            draft = self._open[0]
            draft.lines += lines
        else:
            draft = _Draft(block.kind, lines, block.tables)
            self._drafts.append(draft)
        if block.kind not in _FLOATS:
            self._open = (draft, block) if block.kind in ("paragraph", "reference") else None

    def finish(self, document: ParsedDocument) -> None:
        joiner = LineJoiner(line.text for draft in self._drafts for line in draft.lines)
        parts: list[str] = []
        offset = 0
        for draft in self._drafts:
            start = offset
            for line, following in zip(draft.lines, [*draft.lines[1:], None], strict=True):
                if following is None:
                    text, glue = line.text, _BLOCK_BREAK
                elif draft.kind in ("table", "figure"):
                    text, glue = line.text, "\n"
                else:
                    text, glue = joiner.join(line.text, following.text)
                _place_line(document, line, offset, len(text))
                parts += (text, glue)
                offset += len(text) + len(glue)
            document.blocks.append(Block(draft.kind, start, document.lines[-1].end))
            _place_tables(document, draft)
        document.text = "".join(parts[:-1])

    def _continues(self, draft: _Draft, before: PageBlock, block: PageBlock) -> bool:
        if block.kind != before.kind or block.page > before.page + 2 or not same_size(before.size, block.size):
            return False
        last, first = before.rows[-1], block.rows[0]
        finished = SENTENCE_END.search(last.text) is not None
        if ITEM_START.match(first.text):
            return False
        if not finished and first.text[0].islower():
            return True
        if block.column is before.column and self._drafts[-1] is draft:
            return False
        indented = first.left - block.column.left > MIN_INDENT * first.style.size
        if block.kind == "reference":
            return indented
        if finished:
            return not indented and not first.words[0].style.bold and _is_justified_to_edge(before)
        return not indented and not ends_early(last, first, before.column.right)


def _place_line(document: ParsedDocument, line: _PrintedLine, offset: int, length: int) -> None:
    document.lines.append(Line(offset, offset + length, line.page, line.box))
    for extents, placed in ((line.raised, document.raised), (line.lowered, document.lowered)):
        # Joining lines may have taken a hyphen from the end.
        placed += [(offset + start, offset + min(end, length)) for start, end in extents if start < length]


def _place_tables(document: ParsedDocument, draft: _Draft) -> None:
    _, start, end = document.blocks[-1]
    for table in draft.tables:
        if draft.kind == "table":
            table.cells = [cell._replace(start=start + cell.start, end=start + cell.end) for cell in table.cells]
            document.tables.append(table)
        elif SUBCAPTION.match(draft.lines[0].text):
            table.subcaption = (start, end)
        else:
            table.caption = (start, end)


def _is_justified_to_edge(block: PageBlock) -> bool:
    return len(block.rows) > 1 and all(abs(block.column.right - row.right) < 1 for row in block.rows[-2:])
