"""A table as panels: runs of rows under one header, with labels on the left and numbers to their right.

One table holds several when it repeats its header further down, or its columns further along.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from citeloom_domain.parsed import Cell, Table
from citeloom_extractor.results.labels import TableLabel, read_label
from citeloom_extractor.results.values import is_numeric

_MIN_NUMERIC_SHARE = 0.5


@dataclass
class PanelRow:
    # By column. A cell that spans rows stands in each of them.
    cells: dict[int, Cell]
    number: int
    # The label on a line of its own that opens this row's group.
    group: TableLabel | None = None
    follows_break: bool = False
    _labels: dict[int, TableLabel] = field(default_factory=dict)

    def label(self, column: int) -> TableLabel | None:
        if column in self.cells and column not in self._labels:
            self._labels[column] = read_label([self.cells[column]])
        label = self._labels.get(column)
        return label if label and label.text else None


@dataclass
class Panel:
    rows: list[PanelRow]
    label_columns: list[int]
    number_columns: list[int]
    # For each column, its header's levels from the top down.
    headers: dict[int, list[TableLabel]] = field(default_factory=dict)

    def labels(self, column: int) -> list[TableLabel]:
        return [label for row in self.rows if (label := row.label(column))]

    def cells(self, column: int) -> list[Cell]:
        return [row.cells[column] for row in self.rows if column in row.cells]

    def heading(self, column: int) -> str:
        return " ".join(label.text for label in self.headers.get(column, []))


def read_panels(table: Table) -> Iterator[Panel]:
    by_row: dict[int, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        for number in range(cell.row, cell.row + cell.rows):
            by_row[number].append(cell)
    body = {number: cells for number, cells in sorted(by_row.items()) if number >= table.header_rows}
    numeric = _numeric_columns([cell for cell in table.cells if cell.row >= table.header_rows])
    header = [cell for cell in table.cells if cell.row < table.header_rows]
    for is_header, run in groupby(body.items(), key=lambda pair: _is_header_row(pair[1], numeric)):
        lines = dict(run)
        if is_header:
            header = list(dict.fromkeys(cell for cells in lines.values() for cell in cells))
        elif rows := _rows(lines, table.breaks):
            yield from _side_by_side(rows, _headers(header), numeric)


def _numeric_columns(cells: list[Cell]) -> set[int]:
    kinds: dict[int, list[bool]] = defaultdict(list)
    for cell in cells:
        if cell.columns == 1:
            kinds[cell.column].append(is_numeric(cell))
    return {column for column, found in kinds.items() if sum(found) >= _MIN_NUMERIC_SHARE * len(found)}


def _is_header_row(cells: list[Cell], numeric: set[int]) -> bool:
    over_numbers = [cell for cell in cells if cell.column in numeric and cell.column > 0]
    covered = sum(cell.columns for cell in over_numbers)
    has_words = all(not is_numeric(cell) and any(map(str.isalpha, cell.text)) for cell in over_numbers)
    return len(over_numbers) > 1 and 2 * covered > len(numeric) and has_words


def _rows(lines: dict[int, list[Cell]], breaks: list[int]) -> list[PanelRow]:
    rows: list[PanelRow] = []
    group, group_size = None, 0
    for number, cells in lines.items():
        if not any(map(is_numeric, cells)):
            own = [cell for cell in cells if cell.row == number]
            if own:
                group, group_size = read_label(own), 0
            continue
        if number in breaks and group_size and group and not _is_phrase(group):
            group = None  # A method's name, unlike a phrase, heads only the rows before the next break.
        rows.append(PanelRow({cell.column: cell for cell in cells}, number, group, number in breaks))
        group_size += 1
    return rows


def _is_phrase(label: TableLabel) -> bool:
    return len(label.text.split()) > 2 or any(word.islower() for word in label.text.split())


def _headers(cells: list[Cell]) -> dict[int, list[TableLabel]]:
    """Cells over the same columns are the lines of one label, and others are levels above it."""
    stacks: dict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        for column in range(cell.column, cell.column + cell.columns):
            stacks[column].append(cell)
    return {
        column: [read_label(list(lines)) for _, lines in groupby(stack, key=lambda cell: (cell.column, cell.columns))]
        for column, stack in stacks.items()
    }


def _side_by_side(rows: list[PanelRow], headers: dict[int, list[TableLabel]], numeric: set[int]) -> Iterator[Panel]:
    columns = sorted({column for row in rows for column in row.cells})
    whole = Panel(rows, [], [], headers)
    starts = [
        column
        for before, column in pairwise(columns)
        if before in numeric and column not in numeric and _repeats(whole, columns, column, numeric)
    ]
    for first, end in pairwise([columns[0], *starts, columns[-1] + 1]):
        own = [column for column in columns if first <= column < end]
        yield Panel(rows, [c for c in own if c not in numeric], [c for c in own if c in numeric], headers)


def _repeats(panel: Panel, columns: list[int], seam: int, numeric: set[int]) -> bool:
    left = {panel.heading(column) for column in columns if column < seam and column in numeric}
    right = {panel.heading(column) for column in columns if column > seam and column in numeric}
    same_labels = any(panel.heading(seam) == panel.heading(column) != "" for column in columns if column < seam)
    top, following, before = (panel.headers.get(column, [None])[0] for column in (seam, seam + 1, seam - 1))
    opens_span = top is not None and top == following != before
    return bool(right) and (same_labels or opens_span or bool(left & right - {""}))
