"""A table's rows. Not every printed line is one: it may continue a label, or hold a label centred on several rows."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from citeloom_parser.pdf.tables.columns import GridColumn
from citeloom_parser.pdf.tables.lines import SQUEEZED, Segment, TableLine
from citeloom_parser.pdf.tables.rules import Rules, level, overlap, width

# In ems. A label's own lines are no further apart than this.
_LABEL_PITCH = 1.6
_WIDE_PITCH_RATIO = 1.3
_MIN_BREAK_SHARE = 0.5


@dataclass(slots=True, eq=False)
class DraftCell:
    """A cell's segments from top to bottom, and the rows that it covers."""

    segments: list[Segment]
    first_row: int = 0
    last_row: int = 0

    @property
    def y(self) -> float:
        return (level(self.segments[0]) + level(self.segments[-1])) / 2


@dataclass(slots=True)
class Body:
    rows: list[TableLine]
    cells: list[DraftCell]
    breaks: list[int]


def read_body(lines: list[TableLine], sideways: list[Segment], columns: list[GridColumn], rules: Rules) -> Body:
    floating = floating_lines(lines)
    rows, cells = _rows([line for line in lines if line not in floating], columns, rules)
    loose = _stack_floating([segment for line in floating for segment in line.segments], rows)
    loose += [DraftCell([segment]) for segment in sideways]
    body = Body(rows, cells, _breaks(rows, columns, rules))
    # Labels that span rows stand to the left of the measurements.
    first_measured = next((i for i, c in enumerate(columns) if any(s.is_decimal for s in c.segments)), len(columns) - 1)
    for index, column in enumerate(columns):
        waiting = [label for label in loose if label.segments[0].first == index]
        is_labels = index < first_measured and (index == 0 or not column.holds_values) and not column.holds_ticks
        if rows and (waiting or is_labels):
            for band in _bands(body, column, index, rules):
                here = [label for label in waiting if _nearest_row(label, rows) in band]
                _spread(body, band, index, here)
    return body


def floating_lines(lines: list[TableLine]) -> list[TableLine]:
    """The lines that stand between two rows."""
    return [line for index, line in enumerate(lines) if _is_squeezed(line, lines[max(index - 1, 0) : index + 2])]


def _is_squeezed(line: TableLine, around: list[TableLine]) -> bool:
    def weight(each: TableLine) -> tuple[int, int]:
        return sum(segment.is_value for segment in each.segments), len(each.segments)

    return any(abs(other.y - line.y) < SQUEEZED * line.em and weight(other) > weight(line) for other in around)


def _rows(lines: list[TableLine], columns: list[GridColumn], rules: Rules) -> tuple[list[TableLine], list[DraftCell]]:
    rows: list[TableLine] = []
    cells: list[DraftCell] = []
    for previous, line in zip([None, *lines], lines, strict=False):
        above = {cell.segments[0].first: cell for cell in cells[-len(columns) :] if cell.first_row == len(rows) - 1}
        if previous and _wraps(line, previous, above, columns, rules):
            for segment in line.segments:
                above[segment.first].segments.append(segment)
        else:
            cells += [DraftCell([segment], len(rows), len(rows)) for segment in line.segments]
            rows.append(line)
    return rows, cells


def _wraps(
    line: TableLine, previous: TableLine, above: dict[int, DraftCell], columns: list[GridColumn], rules: Rules
) -> bool:
    """Whether a line only goes on with the cells above it."""
    if line.y - previous.y > _LABEL_PITCH * line.em or rules.between(previous.y, line.y):
        return False
    if not all(segment.first in above for segment in line.segments) or len(line.segments) >= len(above) > 1:
        return False
    if all(segment.text.startswith(("(", "±")) for segment in line.segments):
        return True
    if any(columns[segment.first].holds_values for segment in line.segments):
        return False
    first, upper = line.segments[0], above[line.segments[0].first].segments[-1]
    runs_on = first.text[:1].islower() or first.text.startswith(("[", "+", "&")) or upper.text.endswith(("-", ",", "+"))
    return first.first > 0 or (runs_on and first.words[0].style == upper.words[-1].style)


def _stack_floating(segments: list[Segment], rows: list[TableLine]) -> list[DraftCell]:
    """Two floating lines are one label if a row lies between them."""
    labels: list[DraftCell] = []
    for segment in sorted(segments, key=lambda each: (each.first, level(each))):
        upper = labels[-1].segments[-1] if labels else None
        if (
            upper
            and upper.first == segment.first
            and level(segment) - level(upper) < _LABEL_PITCH * segment.row.style.size
            and any(upper.row.baseline < row.y < segment.row.baseline for row in rows)
        ):
            labels[-1].segments.append(segment)
        else:
            labels.append(DraftCell([segment]))
    return labels


def _breaks(rows: list[TableLine], columns: list[GridColumn], rules: Rules) -> list[int]:
    pitches = [below.y - above.y for above, below in pairwise(rows)]
    reach = _MIN_BREAK_SHARE * (columns[-1].right - columns[0].left)
    ruled = [
        index
        for index, (above, below) in enumerate(pairwise(rows), 1)
        if sum(map(width, rules.between(above.y, below.y))) > reach
    ]
    if len(ruled) == len(pitches) > 2:  # Rules under every row mark no groups.
        ruled = []
    spaced = [index for index, pitch in enumerate(pitches, 1) if pitch > _WIDE_PITCH_RATIO * median(pitches)]
    return ruled or spaced


def _bands(body: Body, column: GridColumn, index: int, rules: Rules) -> list[list[int]]:
    """Runs of rows that no rule across this column, and no group label, divides."""
    band, numbers = 0, []
    for number, row in enumerate(body.rows):
        above = body.rows[number - 1] if number else None
        crossing = rules.between(above.y, row.y) if above else []
        is_spaced = number in body.breaks and not crossing
        band += is_spaced or any(overlap(rule, column) > width(column) / 2 for rule in crossing)
        if len(row.segments) == 1 or any(segment.first < index <= segment.last for segment in row.segments):
            band += 1
        else:
            numbers.append((band, number))
    return [[number for _, number in group] for _, group in groupby(numbers, key=lambda pair: pair[0])]


def _nearest_row(label: DraftCell, rows: list[TableLine]) -> int:
    return min(range(len(rows)), key=lambda number: abs(level(rows[number].row) - label.y))


def _spread(body: Body, band: list[int], column: int, floating: list[DraftCell]) -> None:
    """Let the labels of one column cover the band's rows that have none."""
    fixed = [cell for cell in body.cells if cell.segments[0].first == column and cell.first_row in band]
    if len(fixed) == len(band):
        for label in floating:
            _append(next(cell for cell in fixed if cell.first_row == _nearest_row(label, body.rows)), label)
        return
    if not floating and _is_one_centred_label(fixed, band):
        for cell in fixed[1:]:
            _append(fixed[0], cell)
            body.cells.remove(cell)
        fixed = fixed[:1]
    labels = sorted(fixed + floating, key=lambda label: label.y)
    rows = list(band)
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        count = (
            len(rows) if following is None else _rows_covered(label, following, [body.rows[n] for n in rows], floating)
        )
        covered, rows = rows[:count] or [_nearest_row(label, body.rows)], rows[count:]
        label.first_row, label.last_row = covered[0], covered[-1]
    body.cells += floating


def _is_one_centred_label(cells: list[DraftCell], band: list[int]) -> bool:
    rows = [cell.first_row for cell in cells]
    is_unbroken = len(rows) > 1 and rows[-1] - rows[0] == len(rows) - 1
    return is_unbroken and rows[0] > band[0] and abs((rows[0] - band[0]) - (band[-1] - rows[-1])) <= 1


def _rows_covered(label: DraftCell, following: DraftCell, rows: list[TableLine], floating: list[DraftCell]) -> int:
    """A label that is level with its first row reaches down to the next. Any other is centred on its rows."""
    if not rows:
        return 0
    slack = rows[0].em / 3
    levels = [level(row.row) for row in rows]
    before_next = sum(y < following.y - slack for y in levels) - (
        following in floating and len(following.segments) == 1
    )
    if label not in floating and levels[0] > label.y - slack:
        return max(before_next, 1)
    return max(min(sum(y < 2 * label.y - levels[0] + slack for y in levels), before_next), 1)


def _append(cell: DraftCell, other: DraftCell) -> None:
    cell.segments = sorted(cell.segments + other.segments, key=level)
