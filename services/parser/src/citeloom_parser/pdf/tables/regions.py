"""Where ruled tables lie: between rules of one length, and on the rows of cells just beyond them."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from citeloom_parser.pdf.kinds import SUBCAPTION
from citeloom_parser.pdf.model import Rect, TextRow, around
from citeloom_parser.pdf.rows import group_by_baseline, is_prose, merge_into_rows
from citeloom_parser.pdf.tables.lines import cut_segments
from citeloom_parser.pdf.tables.rules import Rules, level, overlap, width

# In points.
_MIN_RULE_LENGTH = 50
_SAME_END = 4
_MAX_EMPTY_BAND = 9
_MAX_ROW_HEIGHT = 40
# A longer vertical rule separates the columns of the page.
_MAX_UPRIGHT = 60
# In ems.
_OVERHANG = 1.5
_MAX_ROW_GAP = 1.1
_FULL_LINE_SHARE = 0.85
_MIN_ROWS_OF_CELLS = 2
# Type this much larger than any between the rules is a heading of the page.
_HEADING_RATIO = 1.15
# A chart may have thousands of strokes, and a table's rules are among the longest.
_MAX_RULES = 300


@dataclass(slots=True, eq=False)
class Region:
    box: Rect
    fragments: list[TextRow]


def find_regions(fragments: list[TextRow], rules: Rules, captions: list[Rect]) -> list[Region]:
    """`fragments` leaves the captions out. The widest rules go first, since shorter ones lie within their table."""
    regions: list[Region] = []
    free = fragments
    for stack in _stacks(rules.horizontal):
        outside = [rule for rule in stack if not any(region.box.holds_centre_of(rule) for region in regions)]
        obstacles = [*captions, *(region.box for region in regions)]
        for ruled in _ruled_boxes(outside, free, obstacles):
            box = _with_shorter_rules(ruled, rules, free, obstacles)
            region = _extended(_with_uprights(box, rules), free, rules, captions)
            if _has_rows_of_cells(region, rules):
                regions.append(region)
                taken = set(region.fragments)
                free = [part for part in free if part not in taken]
    return regions


def _stacks(rules: list[Rect]) -> list[list[Rect]]:
    stacks: list[list[Rect]] = []
    longest = sorted((rule for rule in rules if width(rule) >= _MIN_RULE_LENGTH), key=width, reverse=True)
    for rule in longest[:_MAX_RULES]:
        alike = (
            s for s in stacks if abs(s[0].left - rule.left) < _SAME_END and abs(s[0].right - rule.right) < _SAME_END
        )
        if stack := next(alike, None):
            stack.append(rule)
        else:
            stacks.append([rule])
    return [sorted(stack, key=level) for stack in stacks]


def _ruled_boxes(stack: list[Rect], fragments: list[TextRow], obstacles: list[Rect]) -> Iterator[Rect]:
    box = None
    for rule in stack:
        if box and _is_inside_table(Rect(box.left, box.bottom, box.right, rule.top), fragments, obstacles):
            box = around((box, rule))
        else:
            if box:
                yield box
            box = rule
    if box:
        yield box


def _is_inside_table(band: Rect, fragments: list[TextRow], obstacles: list[Rect]) -> bool:
    if any(band.top < level(box) < band.bottom and overlap(box, band) > 0 for box in obstacles):
        return False
    inside = [part for part in fragments if band.top < level(part) < band.bottom and overlap(part, band) > 0]
    if not inside:
        return band.bottom - band.top < _MAX_EMPTY_BAND
    if any(_sticks_out(part, band) and is_prose(part) for part in inside):
        return False
    full_lines = sum(_fills(part, band) for part in inside)
    is_subcaption = (
        SUBCAPTION.match(inside[0].text) and len(inside) <= 2 and band.bottom - inside[-1].bottom > inside[0].style.size
    )
    return not is_subcaption and (full_lines < 2 or 3 * full_lines < len(inside))


def _fills(fragment: TextRow, box: Rect) -> bool:
    return fragment.width > _FULL_LINE_SHARE * width(box) and is_prose(fragment)


def _sticks_out(fragment: TextRow, box: Rect) -> bool:
    reach = _OVERHANG * fragment.style.size
    return fragment.left < box.left - reach or fragment.right > box.right + reach


def _with_shorter_rules(box: Rect, rules: Rules, fragments: list[TextRow], obstacles: list[Rect]) -> Rect:
    """The first or last rows may be ruled in pieces, or under some columns only."""
    if box.bottom - box.top < _MAX_EMPTY_BAND:  # One rule alone may be that of the running head.
        return box
    inside = [r for r in rules.horizontal if r.left > box.left - _SAME_END and r.right < box.right + _SAME_END]
    long_enough = [rule for rule in inside if width(rule) >= _MIN_RULE_LENGTH][:_MAX_RULES]
    for rule in sorted(long_enough, key=lambda rule: abs(level(rule) - level(box))):
        top, bottom = (rule.bottom, box.top) if rule.bottom < box.top else (box.bottom, rule.top)
        band = Rect(box.left, top, box.right, bottom)
        cells = [part for part in fragments if band.holds_centre_of(part)]
        is_row = len(cells) > 2 and not any(map(is_prose, cells)) and 0 < bottom - top < _MAX_ROW_HEIGHT
        if is_row and _is_inside_table(band, fragments, obstacles):
            box = box._replace(top=min(box.top, rule.top), bottom=max(box.bottom, rule.bottom))
    return box


def _with_uprights(box: Rect, rules: Rules) -> Rect:
    """Vertical rules are drawn row by row, and show how far a table goes beyond its last horizontal one."""
    inside = [rule for rule in rules.vertical if box.left - _SAME_END < rule.left < box.right + _SAME_END]
    top, bottom = box.top, box.bottom
    for rule in sorted(inside, key=attrgetter("top")):
        if rule.top < bottom + _SAME_END < rule.bottom < bottom + _MAX_UPRIGHT:
            bottom = rule.bottom
    for rule in sorted(inside, key=attrgetter("bottom"), reverse=True):
        if rule.bottom > top - _SAME_END > rule.top > top - _MAX_UPRIGHT:
            top = rule.top
    return box._replace(top=top, bottom=bottom)


def _extended(box: Rect, fragments: list[TextRow], rules: Rules, captions: list[Rect]) -> Region:
    """Not every table is closed by a rule at its top and bottom."""
    beside = [part for part in fragments if overlap(part, box) > 0]
    taken = [part for part in beside if box.holds_centre_of(part)]
    heading_size = _HEADING_RATIO * max((part.style.size for part in taken), default=inf)
    stops = [*captions, *(around([part]) for part in beside if part.style.size > heading_size)]
    for outward in (-1, 1):
        edge = box.top if outward < 0 else box.bottom
        distances = (outward * (level(stop) - edge) for stop in stops if overlap(stop, box) > 0)
        limit = min((distance for distance in distances if distance > 0), default=inf)
        beyond = [part for part in beside if 0 < outward * (level(part) - edge) < limit]
        taken += _rows_beyond(box, beyond, rules, outward)
    return Region(around([box, *taken]), taken)


def _rows_beyond(box: Rect, beyond: list[TextRow], rules: Rules, outward: int) -> list[TextRow]:
    edge = box.top if outward < 0 else box.bottom
    taken: list[TextRow] = []
    waiting: list[TextRow] = []
    for line in group_by_baseline(beyond)[::outward]:
        near, far = (line[0].bottom, line[0].top) if outward < 0 else (line[0].top, line[0].bottom)
        if outward * (near - edge) > _MAX_ROW_GAP * line[0].style.size or any(_sticks_out(part, box) for part in line):
            break
        edge = far
        if _is_row_of_cells(line, box, rules):
            taken, waiting = taken + waiting + line, []
        elif waiting or _fills(line[0], box) or SUBCAPTION.match(line[0].text):
            break
        else:
            waiting = line
    # A header that spans columns stands alone on the top line, away from the left edge.
    heads_columns = outward < 0 and taken and waiting and waiting[0].left > box.left + width(box) / 4
    return taken + waiting if heads_columns else taken


def _is_row_of_cells(line: list[TextRow], box: Rect, rules: Rules) -> bool:
    if any(is_prose(part) and part.width > _FULL_LINE_SHARE * width(box) / 2 for part in line) and len(line) < 3:
        return sum(segment.is_value for segment in cut_segments(merge_into_rows(line)[0], rules)) > 0
    return len(cut_segments(merge_into_rows(line)[0], rules)) > 1 and not SUBCAPTION.match(line[0].text)


def _has_rows_of_cells(region: Region, rules: Rules) -> bool:
    rows = merge_into_rows(region.fragments)
    return sum(len(cut_segments(row, rules)) > 1 for row in rows) >= _MIN_ROWS_OF_CELLS
