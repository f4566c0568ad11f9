"""A table's columns, found from its body, since headers may span them."""

from dataclasses import dataclass, field
from itertools import groupby

from citeloom_parser.pdf.tables.lines import Segment, TableLine
from citeloom_parser.pdf.tables.rules import middle, overlap, width

# In ems: segments this close, which never share a line, are one column that is set unevenly.
_NEAR = 0.3
_MIN_VALUE_SHARE = 0.6
_FLUSH_POINTS = 0.2


@dataclass(slots=True, eq=False)
class GridColumn:
    left: float
    right: float
    segments: list[Segment] = field(default_factory=list)
    top: float = 0.0
    bottom: float = 0.0

    @property
    def holds_values(self) -> bool:
        return sum(segment.is_value for segment in self.segments) >= _MIN_VALUE_SHARE * len(self.segments) > 0

    @property
    def holds_ticks(self) -> bool:
        """A blank among ticks means no, and not "as above"."""
        return not any(len(segment.text) > 1 or segment.text.isdigit() for segment in self.segments)

    def shares_a_line_with(self, other: "GridColumn") -> bool:
        return not {segment.row for segment in self.segments}.isdisjoint(segment.row for segment in other.segments)


def find_columns(body: list[TableLine]) -> list[GridColumn]:
    """Narrow segments go first. One that then lies across two columns which share a line is a spanning cell."""
    columns: list[GridColumn] = []
    segments = [segment for line in body for segment in line.segments]
    for segment in sorted(segments, key=width):
        reach = -_NEAR * segment.row.style.size
        met = [
            c for c in columns if overlap(c, segment) > 0 or (overlap(c, segment) > reach and not _on_line(c, segment))
        ]
        if any(first.shares_a_line_with(second) for first in met for second in met if first is not second):
            continue
        joined = [segment, *(each for column in met for each in column.segments)]
        columns = [column for column in columns if column not in met]
        columns.append(GridColumn(min(each.left for each in joined), max(each.right for each in joined), joined))
    return _without_strays(_rejoin_labels(sorted(columns, key=middle), segments))


def _rejoin_labels(columns: list[GridColumn], segments: list[Segment]) -> list[GridColumn]:
    """A wide space within a few labels makes a false column, which most other labels run across."""
    joined = columns[:1]
    for column in columns[1:]:
        left = joined[-1]
        across = [each for each in segments if overlap(each, left) > 0 and overlap(each, column) > 0]
        if len(across) > len(column.segments) and not (column.holds_values and len(column.segments) > 1):
            members = left.segments + column.segments
            joined[-1] = GridColumn(left.left, column.right, members)
        else:
            joined.append(column)
    return joined


def _on_line(column: GridColumn, segment: Segment) -> bool:
    return any(each.row is segment.row for each in column.segments)


def _without_strays(columns: list[GridColumn]) -> list[GridColumn]:
    """A value that is centred across two columns makes a third between them, which shares a line with neither."""
    return [
        column
        for index, column in enumerate(columns)
        if not (
            0 < index < len(columns) - 1
            and all(columns[side].holds_values for side in (index - 1, index + 1))
            and columns[index - 1].shares_a_line_with(columns[index + 1])
            and not any(column.shares_a_line_with(columns[side]) for side in (index - 1, index + 1))
        )
    ]


def columns_under(segment: Segment, columns: list[GridColumn]) -> list[int]:
    return [index for index, column in enumerate(columns) if overlap(column, segment) > 0]


def nearest_column(segment: Segment, columns: list[GridColumn]) -> int:
    return max(range(len(columns)), key=lambda index: overlap(columns[index], segment))


def split_by_columns(segment: Segment, columns: list[GridColumn]) -> list[Segment]:
    """Splits cells that are only a space apart, if each word lies over exactly one column."""
    homes = [columns_under(Segment(segment.row, [word]), columns) for word in segment.words]
    if any(len(home) > 1 for home in homes):
        return [segment]
    groups = groupby(segment.words, key=lambda word: nearest_column(Segment(segment.row, [word]), columns))
    return [Segment(segment.row, list(words)) for _, words in groups]


def place_in_body(line: TableLine, columns: list[GridColumn]) -> None:
    placed: list[Segment] = []
    for whole in line.segments:
        is_crowded = len(line.segments) > 1 and _runs_into_next_cell(whole, columns)
        for segment in split_by_columns(whole, columns) if is_crowded else [whole]:
            under = columns_under(segment, columns) or _either_side(segment, columns)
            segment.first, segment.last = under[0], under[-1]
            if placed and placed[-1].last >= segment.first and placed[-1].last == segment.last:
                placed[-1].words += segment.words
            else:
                placed.append(segment)
    line.segments = placed


def _runs_into_next_cell(segment: Segment, columns: list[GridColumn]) -> bool:
    """A long label may reach to within a space of a number, or of words that start flush with their column."""
    under = columns_under(segment, columns)
    if len(under) < 2:
        return False
    column = columns[under[-1]]
    is_flush = any(abs(word.left - column.left) < _FLUSH_POINTS for word in segment.words[1:])
    return is_flush or (column.holds_values and Segment(segment.row, segment.words[-1:]).is_value)


def _either_side(segment: Segment, columns: list[GridColumn]) -> list[int]:
    after = sum(column.right <= segment.left for column in columns)
    is_between_values = 0 < after < len(columns) and columns[after - 1].holds_values and columns[after].holds_values
    return [after - 1, after] if is_between_values else [nearest_column(segment, columns)]
