"""Captions, found before the columns are, and which table each belongs to."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from citeloom_parser.pdf.blocks import SENTENCE_END
from citeloom_parser.pdf.kinds import CAPTION, FIGURE_CAPTION, TABLE_NUMBER
from citeloom_parser.pdf.model import Rect, TextRow, around
from citeloom_parser.pdf.rows import is_prose, merge_into_rows
from citeloom_parser.pdf.tables.rules import Rules, level, overlap

_NUMBER_WITH_STOP = re.compile(r"\d+[:.]")
# In ems.
_MAX_PITCH = 1.55
_MAX_LABEL_GAP = 2.2
_MAX_DISTANCE = 6.0
_SIZE_TOLERANCE = 0.12
_ABREAST_POINTS = 14


@dataclass(slots=True, eq=False)
class Caption:
    fragments: list[TextRow]

    @property
    def box(self) -> Rect:
        return around(self.fragments)

    @property
    def number(self) -> str | None:
        """None for the caption of a figure or an algorithm."""
        found = TABLE_NUMBER.match(self.fragments[0].text)
        return found[1] if found else None


def split_captions(fragments: list[TextRow]) -> list[TextRow]:
    """The captions of tables that stand side by side can be as close as two words."""
    seams = [
        (word.left, fragment.top)
        for fragment in fragments
        if TABLE_NUMBER.match(fragment.text) and CAPTION.match(fragment.text)
        for (before, word), (_, after) in pairwise(pairwise(fragment.words))
        if word.text == fragment.words[0].text and _NUMBER_WITH_STOP.fullmatch(after.text) and before.text != "in"
    ]
    for x, top in seams:
        fragments = [part for fragment in fragments for part in _cut_at(fragment, x, top)]
    return fragments


def _cut_at(fragment: TextRow, x: float, top: float) -> list[TextRow]:
    near = -1 < fragment.top - top < _MAX_DISTANCE * fragment.style.size
    at = next((index for index, word in enumerate(fragment.words) if abs(word.left - x) < 1), 0) if near else 0
    return [TextRow(fragment.words[:at]), TextRow(fragment.words[at:])] if at else [fragment]


def find_captions(fragments: list[TextRow], rules: Rules) -> list[Caption]:
    ordered = sorted(fragments, key=attrgetter("baseline", "left"))
    starts = [part for part in ordered if CAPTION.match(part.text) and not _continues_text(part, ordered, rules)]
    return [grow_caption(start, ordered, rules) for start in starts]


def grow_caption(start: TextRow, ordered: list[TextRow], rules: Rules) -> Caption:
    """A caption's first fragment, with the lines that run on from it."""
    taken = [start, *_rest_of_line(start, ordered)]
    line = taken[:]
    while line := _next_line(line, around(taken), ordered, rules):
        taken += line
    return Caption(taken)


def _continues_text(fragment: TextRow, ordered: list[TextRow], rules: Rules) -> bool:
    """A sentence may end with "in Table 2." at the start of a line."""
    return any(
        0 < fragment.baseline - above.baseline < _MAX_PITCH * fragment.style.size
        and abs(above.left - fragment.left) < _MAX_LABEL_GAP * fragment.style.size
        and above.style == fragment.style
        and is_prose(above)
        and not SENTENCE_END.search(above.text)
        and not _is_ruled_off(above, fragment, rules)
        for above in ordered
    )


def _rest_of_line(start: TextRow, ordered: list[TextRow]) -> Iterator[TextRow]:
    """A wide space may follow "Table 2:" or any full stop. A gutter is as wide, so only a short part is continued."""
    last = start
    for part in sorted((part for part in ordered if abs(part.baseline - start.baseline) < 1), key=attrgetter("left")):
        gap = (part.left - last.right) / start.style.size
        if 0 < gap < _MAX_LABEL_GAP and not CAPTION.match(part.text) and _is_cut_short(last, part, ordered):
            last = part
            yield part


def _is_cut_short(left: TextRow, right: TextRow, ordered: list[TextRow]) -> bool:
    bridged = any(
        0 < below.baseline - left.baseline < _MAX_PITCH * left.style.size
        and below.left < left.right
        and below.right > right.left
        for below in ordered
    )
    return bridged or len(left.words) <= 2


def _next_line(line: list[TextRow], box: Rect, ordered: list[TextRow], rules: Rules) -> list[TextRow]:
    above = line[0]
    em = max(word.style.size for part in line for word in part.words)
    below = [
        part for part in ordered if em / 2 < part.baseline - above.baseline < _MAX_PITCH * em and overlap(part, box) > 0
    ]
    if not below or _is_ruled_off(above, below[0], rules) or any(CAPTION.match(part.text) for part in below):
        return []
    row = merge_into_rows(below)[0]
    size = max(word.style.size for word in row.words)
    gaps = [after.left - before.right for before, after in pairwise(row.words)]
    if abs(size - em) > _SIZE_TOLERANCE * em or max(gaps, default=0) > _MAX_LABEL_GAP * em or len(below) > 3:
        return []
    has_ended = SENTENCE_END.search(line[-1].text) and line[-1].right < box.right - _MAX_DISTANCE * em
    return [] if has_ended or (len(below) > 1 and not is_prose(row)) else sorted(below, key=attrgetter("left"))


def _is_ruled_off(above: TextRow, below: TextRow, rules: Rules) -> bool:
    """Underlining is shorter than a rule, and stays close to its line."""
    reach = min(above.width, below.width) / 2
    return any(overlap(rule, below) > reach for rule in rules.between(above.bottom, level(below)))


def pair_captions(boxes: Sequence[Rect], captions: list[Caption], prose: list[TextRow]) -> list[Caption | None]:
    """The caption of each box. A page puts all its captions on one side, which decides one between two tables."""
    sides = [[_nearest(box, captions, prose, above=above) for box in boxes] for above in (True, False)]

    def merit(side: list[tuple[Caption, float] | None]) -> tuple[int, float]:
        distances: dict[Caption, float] = {}
        for caption, distance in filter(None, side):
            distances[caption] = min(distance, distances.get(caption, distance))
        close = [d for c, d in distances.items() if c.number and d < _MAX_DISTANCE * c.fragments[0].style.size]
        return len(close), -sum(close)

    usual, other = sorted(sides, key=merit, reverse=True)
    used = {found[0] for found in usual if found}
    return [_choose(first, second, used) for first, second in zip(usual, other, strict=True)]


def _choose(
    usual: tuple[Caption, float] | None, other: tuple[Caption, float] | None, used: set[Caption]
) -> Caption | None:
    if other and other[0] not in used and (usual is None or other[1] < usual[1] / 2):
        return other[0]
    return usual[0] if usual else None


def _nearest(box: Rect, captions: list[Caption], prose: list[TextRow], *, above: bool) -> tuple[Caption, float] | None:
    def distance(item: Rect | TextRow) -> float:
        return box.top - item.bottom if above else item.top - box.bottom

    facing = [(c, distance(c.box)) for c in captions if _faces(c.box, box) and distance(c.box) > -2]
    closest = min((pair[1] for pair in facing if overlap(pair[0].box, box) > 0), default=math.inf)
    # Of captions that stand side by side, the one that the table lies under.
    abreast = [pair for pair in facing if abs(pair[1] - closest) < _ABREAST_POINTS]
    nearest = max(abreast, key=lambda pair: overlap(pair[0].box, box), default=None)
    beside = min(
        (pair for pair in facing if pair[1] < closest - _ABREAST_POINTS), key=lambda pair: pair[1], default=None
    )
    nearest = beside or nearest
    if nearest is None or (above and FIGURE_CAPTION.match(nearest[0].fragments[0].text)):
        return None
    lines_between = sum(0 < distance(line) < nearest[1] and overlap(line, box) > 0 for line in prose)
    return nearest if lines_between < 2 else None


def _faces(caption: Rect, box: Rect) -> bool:
    # A short caption at the margin may end before its centred table begins.
    return overlap(caption, box) > 0 or 0 <= box.left - caption.right < caption.right - caption.left
