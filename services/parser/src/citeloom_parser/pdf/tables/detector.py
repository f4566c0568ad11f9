"""Table detection: tables as blocks of the page.

Ruled tables are taken out before the page is put in reading order, since two may stand side by side or one may
cross the gutter. Those with no rules are known afterwards, as blocks of gapped rows.
"""

import re
from dataclasses import replace
from operator import attrgetter

from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import BlockKind, Table
from citeloom_parser.pdf.kinds import SUBCAPTION, TABLE_NUMBER
from citeloom_parser.pdf.model import Frame, PageBlock, PageColumn, Rect, TextRow, Word, around, turn_box
from citeloom_parser.pdf.rows import is_prose, merge_into_rows
from citeloom_parser.pdf.tables.captions import Caption, find_captions, grow_caption, pair_captions, split_captions
from citeloom_parser.pdf.tables.grid import read_grid
from citeloom_parser.pdf.tables.lines import table_rows
from citeloom_parser.pdf.tables.regions import Region, find_regions
from citeloom_parser.pdf.tables.rules import Rules, level, overlap

_TYPED_RULE = re.compile(r"[._·—─=-][ ._·—─=-]{24,}")
# In ems.
_SUBCAPTION_REACH = 1.6
_RULE_REACH = 1.0
_BODY_SIZE_RATIO = 0.97
# A table with no caption is kept only if it has this many rows of numbers.
_MIN_UNCAPTIONED_ROWS = 3


class PageTables:
    """The tables of one frame. `turned` holds the fragments of the page's other frames, and loses those taken."""

    def __init__(
        self, frame: Frame, page: int, body_size: float, turned: list[tuple[Frame, list[TextRow]]], left_out: LeftOut
    ) -> None:
        self._frame = frame
        self._page = page
        self._body_size = body_size
        self._turned = turned
        self._left_out = left_out
        self._rules = Rules.of(frame.rules)
        self._floats: list[list[PageBlock]] = []

    def take_ruled(self, fragments: list[TextRow]) -> list[TextRow]:
        """The fragments that are left for the page's columns."""
        if not any(TABLE_NUMBER.match(part.text) for part in fragments):
            return fragments
        fragments = self._take_typed_rules(fragments)
        fragments = split_captions(fragments)
        captions = find_captions(fragments, self._rules)
        free = _without(fragments, [part for caption in captions for part in caption.fragments])
        regions = find_regions(free, self._rules, [caption.box for caption in captions])
        free = _without(free, [part for region in regions for part in region.fragments])
        subcaptions = [self._subcaption(region, free) for region in regions]
        prose = self._prose(_without(free, [part for each in subcaptions if each for part in each.fragments]))
        owners = pair_captions([region.box for region in regions], captions, prose)
        taken: list[TextRow] = []
        for caption in (caption for caption in captions if caption.number):
            parts = [(r, sub) for r, sub, owner in zip(regions, subcaptions, owners, strict=True) if owner is caption]
            taken += self._add_float(
                caption, sorted(parts, key=lambda part: (round(part[0].box.top / 20), part[0].box.left))
            )
        return _without(fragments, taken)

    def complete(self, blocks: list[PageBlock]) -> list[PageBlock]:
        """Read the grids of the tables that have no rules, and put the ruled ones back among the blocks."""
        self._read_unruled(blocks)
        for group in self._floats:
            box = around(row for block in group for row in block.rows)
            below = (i for i, b in enumerate(blocks) if b.rows[0].top > box.top and overlap(around(b.rows), box) > 0)
            position = next(below, len(blocks))
            blocks[position:position] = group
        return blocks

    def _take_typed_rules(self, fragments: list[TextRow]) -> list[TextRow]:
        """Some typesetters, and all typewriters, draw a rule as a row of dots or dashes."""
        typed = [part for part in fragments if _TYPED_RULE.fullmatch(part.text)]
        if typed:
            strokes = [Rect(part.left, part.baseline, part.right, part.baseline) for part in typed]
            self._rules = Rules.of(self._frame.rules + strokes)
        return _without(fragments, typed)

    def _add_float(self, caption: Caption, parts: list[tuple[Region, Caption | None]]) -> list[TextRow]:
        heading = self._block("caption", merge_into_rows(caption.fragments))
        group = [heading]
        taken: list[TextRow] = []
        for region, subcaption in parts:
            upright, sideways = table_rows(region.fragments), self._take_sideways(region.box)
            block = self._block("table", upright + sideways)
            block.tables = self._grid(upright, sideways, caption.number)
            heading.tables += block.tables
            if subcaption and (len(parts) > 1 or block.tables) and not set(subcaption.fragments) & set(taken):
                group.append(
                    replace(self._block("caption", merge_into_rows(subcaption.fragments)), tables=block.tables)
                )
                taken += subcaption.fragments
            group.append(block)
            taken += region.fragments
        if not parts:
            return []
        self._floats.append(group)
        return taken + caption.fragments

    def _subcaption(self, region: Region, free: list[TextRow]) -> Caption | None:
        def distance(part: TextRow) -> float:
            return max(part.top - region.box.bottom, region.box.top - part.bottom)

        near = [
            part
            for part in free
            if SUBCAPTION.match(part.text)
            and overlap(part, region.box) > min(part.width, region.box.right - region.box.left) / 2
            and distance(part) < _SUBCAPTION_REACH * part.style.size
        ]
        ordered = sorted(free, key=attrgetter("baseline", "left"))
        return grow_caption(min(near, key=distance), ordered, self._rules) if near else None

    def _take_sideways(self, box: Rect) -> list[TextRow]:
        """Labels that are turned within the table, each as one word with a box in this frame."""
        taken: list[Word] = []
        for other, fragments in self._turned:
            for part in list(fragments):
                turns = other.turns - self._frame.turns
                place = turn_box((part.left, part.top, part.right, part.bottom), turns, other.width, other.height)
                if box._replace(left=box.left - part.style.size).holds_centre_of(place):
                    fragments.remove(part)
                    _add_line(taken, Word(part.text, *place, level(place), part.style))
        return [TextRow([label]) for label in taken]

    def _read_unruled(self, blocks: list[PageBlock]) -> None:
        headings = {Caption(block.rows): block for block in blocks if block.kind == "caption"}
        kinds = ("table", "figure") if any(caption.number for caption in headings) else ("table",)
        candidates = [block for block in blocks if block.kind in kinds and len(block.rows) > 1]
        prose = self._prose([row for block in blocks if block.kind == "paragraph" for row in block.rows])
        owners = pair_captions([around(block.rows) for block in candidates], list(headings), prose)
        for block, caption in zip(candidates, owners, strict=True):
            if caption and caption.number:
                block.tables = self._grid(block.rows, [], caption.number)
                block.kind = "table" if block.tables else block.kind
                headings[caption].tables += block.tables
            elif block.kind == "table" and caption is None:
                block.tables = [table for table in self._grid(block.rows, [], None) if _is_numeric(table)]

    def _grid(self, upright: list[TextRow], sideways: list[TextRow], number: str | None) -> list[Table]:
        rules = self._rules.within(around(upright + sideways), _RULE_REACH * upright[0].style.size)
        table = read_grid(upright, sideways, rules, self._frame, self._page, self._left_out)
        if table is None:
            return []
        table.number = number
        return [table]

    def _prose(self, rows: list[TextRow]) -> list[TextRow]:
        return [row for row in rows if row.style.size >= _BODY_SIZE_RATIO * self._body_size and is_prose(row)]

    def _block(self, kind: BlockKind, rows: list[TextRow]) -> PageBlock:
        box = around(rows)
        return PageBlock(kind, rows, PageColumn(rows, box.left, box.right), self._frame, self._page)


def _add_line(labels: list[Word], line: Word) -> None:
    """The lines of one turned label are centred on each other, and a line's height apart."""
    last = labels[-1] if labels else None
    if last and abs(level(last) - level(line)) < line.style.size / 2 and overlap(last, line) > -line.style.size / 3:
        labels[-1] = Word(f"{last.text} {line.text}", *around((last, line)), last.baseline, last.style)
    else:
        labels.append(line)


def _without(fragments: list[TextRow], taken: list[TextRow]) -> list[TextRow]:
    gone = set(taken)
    return [part for part in fragments if part not in gone]


def _is_numeric(table: Table) -> bool:
    rows = {cell.row for cell in table.cells if cell.column and cell.text.replace(".", "", 1).isdigit()}
    return len(rows) >= _MIN_UNCAPTIONED_ROWS and table.header_rows > 0
