"""From a table's printed rows to its grid of cells."""

from collections import Counter
from itertools import accumulate

from citeloom_domain import limits
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import Cell, Extent, Table
from citeloom_parser.pdf.model import Frame, TextRow, around
from citeloom_parser.pdf.tables.body import DraftCell, floating_lines, read_body
from citeloom_parser.pdf.tables.columns import GridColumn, find_columns, nearest_column, place_in_body
from citeloom_parser.pdf.tables.headers import count_header_lines, place_in_header
from citeloom_parser.pdf.tables.lines import Segment, TableLine, cut_segments
from citeloom_parser.pdf.tables.rules import Rules, level, middle, overlap


def read_grid(
    upright: list[TextRow], sideways: list[TextRow], rules: Rules, frame: Frame, page: int, left_out: LeftOut
) -> Table | None:
    """Offsets count within the rows, upright and then sideways, joined by line breaks."""
    lines = [TableLine(row, cut_segments(row, rules)) for row in upright]
    if len(lines) < 2:
        return None
    if sum(len(line.segments) for line in lines) > limits.PAGE_CELLS.most:
        left_out.add(limits.PAGE_CELLS, page=page)
        return None
    box = around(upright)
    split = count_header_lines(lines, rules, box)
    header, rest = lines[:split], lines[split:]
    # A label alone on its line may run across any number of columns.
    floating = floating_lines(rest)
    columns = find_columns([line for line in rest if len(line.segments) > 1 or line in floating])
    if len(columns) < 2:
        return None
    turned = [Segment(row, row.words) for row in sideways]
    turned_labels = [segment for segment in turned if level(segment) > rest[0].row.top]
    _add_columns_for(turned_labels, columns)
    for line in rest:
        place_in_body(line, columns)
    for segment in turned:
        segment.first = segment.last = nearest_column(segment, columns)
    place_in_header(header, rest, columns, rules)
    heads = [DraftCell([segment], number, number) for number, line in enumerate(header) for segment in line.segments]
    if turned_heads := [DraftCell([segment], split, split) for segment in turned if segment not in turned_labels]:
        heads, split = heads + turned_heads, split + 1
    body = read_body(rest, turned_labels, columns, rules)
    rows = upright + sideways
    starts = dict(zip(rows, accumulate((len(row.text) + 1 for row in rows), initial=0), strict=False))
    cells = [_cell(label, 0, starts, frame) for label in heads]
    cells += [_cell(label, split, starts, frame) for label in body.cells]
    return Table(
        page=page,
        box=frame.displayed(box),
        header_rows=split,
        cells=sorted(cells, key=lambda cell: (cell.row, cell.column)),
        breaks=[split + number for number in body.breaks],
        irregular_rows=_irregular_rows(cells),
    )


def _add_columns_for(turned: list[Segment], columns: list[GridColumn]) -> None:
    for segment in turned:
        if all(overlap(segment, column) < (segment.right - segment.left) / 2 for column in columns):
            columns.append(GridColumn(segment.left, segment.right, [segment]))
    columns.sort(key=middle)


def _cell(label: DraftCell, rows_above: int, starts: dict[TextRow, int], frame: Frame) -> Cell:
    text = ""
    raised: list[Extent] = []
    lowered: list[Extent] = []
    for segment in label.segments:
        part = TextRow(segment.words)
        text += " " if text and not text.endswith("-") else ""
        for extents, found in zip((raised, lowered), part.scripts(), strict=True):
            extents += [(len(text) + start, len(text) + end) for start, end in found]
        text += part.text
    first = label.segments[0]
    offsets = {id(word): at for word, at in zip(first.row.words, first.row.offsets(), strict=True)}
    return Cell(
        row=rows_above + label.first_row,
        column=first.first,
        text=text,
        start=starts[first.row] + offsets[id(first.words[0])],
        end=starts[first.row] + offsets[id(first.words[-1])] + len(first.words[-1].text),
        box=frame.displayed(around(label.segments)),
        rows=label.last_row - label.first_row + 1,
        columns=first.last - first.first + 1,
        bold=first.words[0].style.bold,
        raised=tuple(raised),
        lowered=tuple(lowered),
    )


def _irregular_rows(cells: list[Cell]) -> list[int]:
    places = Counter((cell.row, column) for cell in cells for column in range(cell.column, cell.column + cell.columns))
    return sorted({row for (row, _), count in places.items() if count > 1})
