"""Where a table's header ends, and which columns each of its cells stands over."""

from bisect import bisect
from itertools import groupby, pairwise

from citeloom_parser.pdf.model import Rect
from citeloom_parser.pdf.tables.columns import GridColumn, columns_under, nearest_column, split_by_columns
from citeloom_parser.pdf.tables.lines import SQUEEZED, Segment, TableLine
from citeloom_parser.pdf.tables.rules import Rules, level, middle, overlap, width

_MAX_HEADER_LINES = 7
_FULL_RULE_SHARE = 0.9
# In ems: how far off its columns' centre a spanning header may stand.
_CENTRING = 1.2
_ALIGNED = 0.3
_ALIGNED_LOOSELY = 2
_WITHIN_SHARE = 0.75
_WIDER_GAP_RATIO = 1.1


def count_header_lines(lines: list[TableLine], rules: Rules, box: Rect) -> int:
    ruled = [
        index
        for index in range(1, min(len(lines), _MAX_HEADER_LINES + 1))
        if any(width(r) > _FULL_RULE_SHARE * width(box) for r in rules.between(lines[index - 1].y, lines[index].y))
    ]
    first_data = next((i for i, line in enumerate(lines) if _is_data(line, ruled_off=not ruled or i >= ruled[0])), None)
    if first_data is None or first_data > _MAX_HEADER_LINES:
        return ruled[0] if ruled else 1
    if first_data == 0:  # The columns are headed by numbers, or not at all.
        return 1 if 1 in ruled or not lines[0].segments[-1].is_decimal else 0
    # A label on a line of its own, just above the data, opens the first group of rows.
    while first_data > 1 and len(lines[first_data - 1].segments) == 1 and _opens_group(lines, first_data - 1, ruled):
        first_data -= 1
    # Lines between the last rule and the numbers are rows of words, unless they leave the labels' column empty.
    last_rule = max((index for index in ruled if index <= first_data), default=first_data)
    labels = lines[first_data].segments[0]
    return (
        last_rule if any(overlap(line.segments[0], labels) > 0 for line in lines[last_rule:first_data]) else first_data
    )


def _is_data(line: TableLine, *, ruled_off: bool) -> bool:
    """Whole numbers may be headers, such as years or sizes, unless a rule has closed the header."""
    cells = line.segments[1:]
    values = sum(segment.is_value for segment in cells)
    if any(segment.is_decimal for segment in cells):
        return ruled_off or not line.segments[0].is_value
    return ruled_off and not line.segments[0].is_value and 2 * values >= len(cells) > 0


def _opens_group(lines: list[TableLine], index: int, ruled: list[int]) -> bool:
    if ruled:
        ends_header = index not in ruled and index + 1 in ruled
        return not ends_header and index >= ruled[0] and any(len(line.segments) > 1 for line in lines[:index])
    return lines[index].row.left < lines[index + 1].segments[0].right


def place_in_header(lines: list[TableLine], body: list[TableLine], columns: list[GridColumn], rules: Rules) -> None:
    """From the bottom line up, since a cell can span only columns that have a header beneath it."""
    for number in reversed(range(len(lines))):
        line = lines[number]
        # A line that is half a step lower holds cells that are centred on both, and so is not beneath this one.
        lower = [other for other in lines[number + 1 :] if other.y - line.y > SQUEEZED * line.em]
        beneath = _labels(lower)
        floor = (lower or body)[0].y
        short_rules = [rule for rule in rules.between(line.y, floor) if not _spans_all(rule, columns)]
        line.segments = [
            part for segment in line.segments for part in _separate(segment, columns, beneath, short_rules)
        ]
        loose = [s for s in line.segments if not _bound_by_rules(s, line, short_rules, rules, columns, beneath)]
        for segment in loose:
            segment.first, segment.last = _narrowest_range(segment, columns)
        _widen(loose, line.segments, columns, beneath)
        _join_same_column(line)


def _labels(lines: list[TableLine]) -> dict[int, str]:
    labels: dict[int, str] = {}
    for segment in (segment for line in lines for segment in line.segments):
        for index in range(segment.first, segment.last + 1):
            labels[index] = f"{labels.get(index, '')} {segment.text}"
    return labels


def _separate(segment: Segment, columns: list[GridColumn], beneath: dict[int, str], short: list[Rect]) -> list[Segment]:
    """Crowded headers are a space apart. Over columns that have headers already, words are one spanning cell."""
    under = columns_under(segment, columns)
    if len(under) < 2 or any(overlap(rule, segment) > _FULL_RULE_SHARE * width(segment) for rule in short):
        return [segment]
    if parts := _cut_where_labels_repeat(segment, under, columns, beneath):
        return parts
    if len(under) == 2 and len({beneath[index] for index in under if index in beneath}) == 2:
        return [segment]
    parts = split_by_columns(segment, columns)
    inner = [after.left - before.right for part in parts for before, after in pairwise(part.words)]
    outer = [after.left - before.right for before, after in pairwise(parts)]
    if inner and min(outer, default=0) < _WIDER_GAP_RATIO * max(inner):
        return [segment]
    em = segment.row.style.size
    aligned = all(_is_aligned(part, columns[nearest_column(part, columns)], em) for part in parts)
    return parts if aligned or not any(index in beneath for index in under) else [segment]


def _cut_where_labels_repeat(
    segment: Segment, under: list[int], columns: list[GridColumn], beneath: dict[int, str]
) -> list[Segment]:
    """Over "EM F1 EM F1" stand two headers, however close they are."""
    labels = [beneath.get(index) for index in under]
    period = next(
        (n for n in range(2, len(labels)) if labels[n] is not None and labels[n] == labels[0] != labels[1]), None
    )
    if period is None:
        return []
    seams = [(columns[index - 1].right + columns[index].left) / 2 for index in under[period::period]]
    parts = [
        Segment(segment.row, list(words))
        for _, words in groupby(segment.words, key=lambda word: bisect(seams, middle(word)))
    ]
    return parts if all(part.words[0].text[0].isupper() for part in parts) else []


def _is_aligned(segment: Segment, column: GridColumn, em: float) -> bool:
    offsets = (middle(segment) - middle(column), segment.left - column.left, segment.right - column.right)
    return min(map(abs, offsets)) < _ALIGNED * em


def _spans_all(rule: Rect, columns: list[GridColumn]) -> bool:
    return overlap(rule, columns[0]) > 0 and overlap(rule, columns[-1]) > 0


def _bound_by_rules(
    segment: Segment,
    line: TableLine,
    short: list[Rect],
    rules: Rules,
    columns: list[GridColumn],
    beneath: dict[int, str],
) -> bool:
    """Give a cell the columns of the short rule under it, or else those between the vertical rules beside it."""
    dividers = rules.crossing(level(line.row))
    left = max((x for x in dividers if x < middle(segment)), default=columns[0].left)
    right = min((x for x in dividers if x > middle(segment)), default=columns[-1].right)
    walls = Rect(left, 0, right, 0)
    for bounds in [*sorted(short, key=level), *([walls] if dividers and beneath else [])]:
        inside = [each for each in line.segments if bounds.left <= middle(each) <= bounds.right]
        covered = [index for index, column in enumerate(columns) if bounds.left <= middle(column) <= bounds.right]
        is_open_ended = bounds is walls and len(covered) > 1 and not _is_centred(segment, walls, 2 * _CENTRING)
        if inside == [segment] and covered and not is_open_ended:
            segment.first, segment.last = covered[0], covered[-1]
            return True
    return False


def _is_centred(segment: Segment, bounds: Rect, tolerance: float) -> bool:
    return abs(middle(segment) - middle(bounds)) <= tolerance * segment.row.style.size


def _off_centre(segment: Segment, columns: list[GridColumn], first: int, last: int) -> float:
    return abs(middle(segment) - (columns[first].left + columns[last].right) / 2) / segment.row.style.size


def _narrowest_range(segment: Segment, columns: list[GridColumn]) -> tuple[int, int]:
    nearest = nearest_column(segment, columns)
    under = columns_under(segment, columns) or [nearest]
    is_within = len(under) == 1 or overlap(segment, columns[nearest]) > _WITHIN_SHARE * width(segment)
    if is_within and _is_aligned(segment, columns[nearest], _ALIGNED_LOOSELY * segment.row.style.size):
        return nearest, nearest
    first, last = under[0], under[-1]
    if not columns[nearest].holds_values:
        return (nearest, nearest) if len(under) == 1 else (first, last)
    options = [(first, last), (first - 1, last), (first, last + 1)]
    usable = [(a, b) for a, b in options[1:] if a >= 0 and b < len(columns) and columns[a].holds_values]
    best = min([options[0], *usable], key=lambda ends: _off_centre(segment, columns, *ends))
    return best if _off_centre(segment, columns, *best) < _CENTRING else (first, last)


def _widen(loose: list[Segment], line: list[Segment], columns: list[GridColumn], beneath: dict[int, str]) -> None:
    """Each cell grows in turn, so that neighbours share the columns between them fairly."""
    _give_way(line, columns)

    def can_take(segment: Segment, first: int, last: int) -> bool:
        taken = {index for other in line if other is not segment for index in range(other.first, other.last + 1)}
        labels = [beneath.get(index) for index in range(first, last + 1)]
        is_free = all(labels) and taken.isdisjoint(range(first, last + 1)) and len(set(labels)) == len(labels)
        return is_free and all(column.holds_values for column in columns[first : last + 1])

    for _ in columns:
        for segment in loose:
            first, last = segment.first, segment.last
            wider = ((first - 1, last + 1), (first - 1, last), (first, last + 1))
            options = [ends for ends in wider if can_take(segment, *ends)]
            best = min(options, key=lambda ends: _off_centre(segment, columns, *ends), default=None)
            if best and _off_centre(segment, columns, *best) < _CENTRING:
                segment.first, segment.last = best
    # A header that is set flush left reaches as far as the labels beneath it repeat elsewhere.
    repeated = {label for label in beneath.values() if list(beneath.values()).count(label) > 1}
    for segment in (segment for segment in loose if beneath.get(segment.first) in repeated):
        while beneath.get(segment.last + 1) in repeated and can_take(segment, segment.first, segment.last + 1):
            segment.last += 1
        while beneath.get(segment.first - 1) in repeated and can_take(segment, segment.first - 1, segment.last):
            segment.first -= 1


def _give_way(line: list[Segment], columns: list[GridColumn]) -> None:
    """A column that two cells reach goes to the one that is nearer."""
    for left, right in pairwise(line):
        if left.last < right.first:
            continue
        contested = columns[right.first]
        prefers_right = overlap(right, contested) > overlap(left, contested) or right.first == right.last
        if prefers_right and left.first < left.last:
            left.last = max(left.first, right.first - 1)
        elif right.first < right.last:
            right.first = min(right.last, left.last + 1)


def _join_same_column(line: TableLine) -> None:
    joined: list[Segment] = []
    for segment in line.segments:
        if joined and (joined[-1].first, joined[-1].last) == (segment.first, segment.last):
            joined[-1].words += segment.words
        else:
            joined.append(segment)
    line.segments = joined
