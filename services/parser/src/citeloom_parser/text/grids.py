"""Tables whose file gives their cells, written out as text with a line for each row."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from citeloom_domain.parsed import Cell, Table
from citeloom_parser.text import marks

# Browsers cap a column span at this too.
_MAX_COLUMN_SPAN = 1000
_MAX_HEADER_ROWS = 4
_VALUE = re.compile(r"[-−+]?\d*[.,]\d+\b.*|[-−+]?\d{1,3}%?")


class GridCell(NamedTuple):
    # Includes the formatting marks of `marks`.
    text: str
    rows: int = 1
    columns: int = 1


# As in HTML, a row leaves out the places that a cell above or to the left covers.
Grid = list[list[GridCell]]


class _Placed(NamedTuple):
    cell: Cell
    in_header: bool


def write_grid(grid: Grid, offset: int) -> tuple[str, Table]:
    """The table's text, and its cells with their offsets in a document where that text starts at `offset`."""
    placed = _close_up([each for each in _place(grid) if each.cell.text])
    lines: list[str] = []
    cells = []
    for _, row in groupby((each.cell for each in placed), key=lambda cell: cell.row):
        line, column = "", 0
        for cell in row:
            # A bar for each column that is passed, so that a blank cell still shows.
            line += " " * bool(line) + "| " * (cell.column - column)
            column = cell.column
            cells.append(cell._replace(start=offset + len(line), end=offset + len(line) + len(cell.text)))
            line += cell.text
        lines.append(line)
        offset += len(line) + len("\n")
    return "\n".join(lines), Table(cells=cells, header_rows=_count_header_rows(placed))


def _place(grid: Grid) -> Iterator[_Placed]:
    # For each column, the first row that no earlier cell covers.
    free_from: dict[int, int] = {}
    for row, cells in enumerate(grid):
        column = 0
        for marked, rows, columns in cells:
            while free_from.get(column, 0) > row:
                column += 1
            rows, columns = min(rows, len(grid) - row), min(columns, _MAX_COLUMN_SPAN)
            text, raised, lowered = marks.unmark(" ".join(marked.split()))
            bold = marks.BOLD in marked
            cell = Cell(row, column, text, 0, 0, None, rows, columns, bold, tuple(raised), tuple(lowered))
            yield _Placed(cell, marks.HEADER_CELL in marked)
            free_from |= dict.fromkeys(range(column, column + columns), row + rows)
            column += columns


def _close_up(placed: list[_Placed]) -> list[_Placed]:
    """Blank rows only make space, so they are not counted."""
    filled = sorted({each.cell.row for each in placed})

    def moved(cell: Cell) -> Cell:
        row = bisect_left(filled, cell.row)
        return cell._replace(row=row, rows=bisect_left(filled, cell.row + cell.rows) - row)

    return [each._replace(cell=moved(each.cell)) for each in placed]


def _count_header_rows(placed: list[_Placed]) -> int:
    """Few files mark their header. It goes on below a cell that spans rows or columns, until the values begin."""
    rows = [list(row) for _, row in groupby(placed, key=lambda each: each.cell.row)]
    count = 1
    while count < min(len(rows) - 1, _MAX_HEADER_ROWS):
        above = [each.cell for row in rows[:count] for each in row]
        spanned = any(cell.row + cell.rows > count or (cell.columns > 1 and cell.row == count - 1) for cell in above)
        marked = all(each.in_header for each in rows[count])
        is_group_label = len(rows[count]) == 1 and rows[count][0].cell.column == 0
        has_values = any(_VALUE.fullmatch(each.cell.text) for each in rows[count])
        # Without spans, as in Markdown, a second header row shows by having no label of its own.
        unlabelled = rows[count][0].cell.column > 0
        if is_group_label or not (marked or ((spanned or unlabelled) and not has_values)):
            break
        count += 1
    return count
