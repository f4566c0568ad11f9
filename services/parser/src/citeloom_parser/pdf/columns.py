"""Reading order: a page as a sequence of columns.

The page is cut into horizontal strips. Those that cross the gutter are read at full width. Each stretch between them
is read left side first, and each side is searched for a gutter of its own.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from citeloom_parser.pdf.model import PageColumn, Rect, TextRow, around
from citeloom_parser.pdf.rows import is_prose, merge_into_rows

_MIN_LINES_A_SIDE = 2
# In points.
_MIN_GUTTER = 6.0
_OVERHANG = 3.0
# In ems: the white space across the whole page that ends a strip.
_STRIP_GAP = 0.6
# The share of its column that a line of prose fills, and that a column takes of the page's text.
_MIN_LINE_FILL = 0.8
_MIN_COLUMN_SHARE = 0.2
# The share of lines that may overrun the edge of their column.
_OVERRUN_SHARE = 0.15


@dataclass(slots=True)
class _Strip:
    fragments: list[TextRow]
    top: float
    bottom: float
    wide: bool


def order_columns(fragments: list[TextRow], rules: list[Rect]) -> list[PageColumn]:
    return _order(fragments, {fragment for fragment in fragments if is_prose(fragment)}, rules) if fragments else []


def _order(fragments: list[TextRow], prose: set[TextRow], rules: list[Rect]) -> list[PageColumn]:
    lines = [fragment for fragment in fragments if fragment in prose]
    gutter = _find_gutter(lines)
    if gutter is None:
        return [_column(fragments, lines)]
    strips = _strips(fragments, gutter)
    _widen_tables(strips, _column_lines(lines, gutter), [rule for rule in rules if _crosses(rule, gutter)], gutter)
    zones = [
        (wide, [fragment for strip in group for fragment in strip.fragments])
        for wide, group in groupby(strips, key=attrgetter("wide"))
    ]
    columns = []
    for wide, zone in _settle(zones, prose, gutter):
        if wide:
            columns.append(_column(zone, [fragment for fragment in zone if fragment in prose]))
        else:
            columns += [column for side in _sides(zone, gutter) for column in _order(side, prose, rules)]
    return columns


def _find_gutter(lines: list[TextRow]) -> float | None:
    """The x that has the most lines of prose wholly on its emptier side."""
    if not lines:
        return None
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    slack = _MIN_COLUMN_SHARE * (rights[-1] - lefts[0])

    def support(x: float) -> tuple[int, int]:
        before, after = bisect_right(rights, x), len(lefts) - bisect_left(lefts, x)
        return min(before, after), before + after

    candidates = [left - _MIN_GUTTER for left in lefts if lefts[0] + slack < left < rights[-1] - slack]
    best = max(candidates, key=support, default=None)
    return best if best is not None and support(best)[0] >= _MIN_LINES_A_SIDE else None


def _crosses(item: TextRow | Rect, gutter: float) -> bool:
    return item.left < gutter - _OVERHANG and item.right > gutter + _OVERHANG


def _sides(fragments: list[TextRow], gutter: float) -> tuple[list[TextRow], list[TextRow]]:
    left = [part for part in fragments if part.left + part.right < 2 * gutter]
    return left, [part for part in fragments if part.left + part.right >= 2 * gutter]


def _strips(fragments: list[TextRow], gutter: float) -> list[_Strip]:
    strips: list[_Strip] = []
    for band in _bands(fragments, gutter):
        last = strips[-1] if strips else None
        if last and last.wide == band.wide and band.top - last.bottom < _STRIP_GAP * band.fragments[0].style.size:
            last.fragments += band.fragments
            last.bottom = band.bottom
        elif last and last.wide and _is_last_line(band, last, gutter):
            last.fragments += band.fragments
        else:
            strips.append(band)
    return strips


def _bands(fragments: list[TextRow], gutter: float) -> list[_Strip]:
    """Fragments that stand level with each other."""
    bands: list[_Strip] = []
    for part in sorted(fragments, key=attrgetter("baseline")):
        if not bands or (part.top + part.bottom) / 2 > bands[-1].fragments[0].bottom:
            bands.append(_Strip([], part.top, part.bottom, wide=False))
        band = bands[-1]
        band.fragments.append(part)
        band.bottom, band.wide = max(band.bottom, part.bottom), band.wide or _crosses(part, gutter)
    return bands


def _is_last_line(band: _Strip, above: _Strip, gutter: float) -> bool:
    """The short last line of a full-width paragraph does not reach the gutter."""
    close = band.top - above.bottom < _STRIP_GAP * band.fragments[0].style.size
    return close and all(part.right < gutter for part in band.fragments)


def _column_lines(lines: list[TextRow], gutter: float) -> set[TextRow]:
    """The lines that fill a column, as table cells and authors' names do not."""
    whole = around(lines)
    narrow = (line for line in lines if not _crosses(line, gutter))
    room = (gutter - whole.left, whole.right - gutter)
    return {line for line in narrow if line.width >= _MIN_LINE_FILL * room[line.right > gutter + _OVERHANG]}


def _widen_tables(strips: list[_Strip], column_lines: set[TextRow], wide_rules: list[Rect], gutter: float) -> None:
    """A full-width table or list of authors may leave the gutter clear. It is known by what it adjoins."""
    loose = [
        not strip.wide and column_lines.isdisjoint(strip.fragments) and all(_sides(strip.fragments, gutter))
        for strip in strips
    ]
    for strip, is_loose in zip(strips, loose, strict=True):
        reach = strip.fragments[0].style.size
        if is_loose and any(strip.top - reach <= rule.top <= strip.bottom + reach for rule in wide_rules):
            strip.wide = True
    _spread(strips, loose)
    _spread(strips[::-1], loose[::-1])


def _spread(strips: list[_Strip], loose: list[bool]) -> None:
    """Widen each loose strip that follows a wide one, unless it is a row of headings nearer to the columns beyond."""
    for index in range(1, len(strips)):
        before, strip = strips[index - 1 : index + 1]
        if before.wide and loose[index] and not strip.wide:
            columns_follow = index + 1 < len(strips) and not loose[index + 1] and not strips[index + 1].wide
            strip.wide = not columns_follow or _distance(before, strip) <= _distance(strip, strips[index + 1])


def _distance(first: _Strip, second: _Strip) -> float:
    return max(first.top - second.bottom, second.top - first.bottom)


def _settle(
    zones: list[tuple[bool, list[TextRow]]], prose: set[TextRow], gutter: float
) -> list[tuple[bool, list[TextRow]]]:
    """A zone with an empty side, or with no prose, is not in columns, and joins its full-width neighbours."""
    judged = [(wide or prose.isdisjoint(zone) or not all(_sides(zone, gutter)), zone) for wide, zone in zones]
    groups = groupby(judged, key=lambda entry: entry[0])
    return [(wide, [fragment for _, zone in group for fragment in zone]) for wide, group in groups]


def _column(fragments: list[TextRow], lines: list[TextRow]) -> PageColumn:
    measured = lines or fragments
    overruns = int(_OVERRUN_SHARE * len(measured))
    left = sorted(line.left for line in measured)[overruns]
    right = sorted(line.right for line in measured)[-1 - overruns]
    return PageColumn(merge_into_rows(fragments), left, right)
