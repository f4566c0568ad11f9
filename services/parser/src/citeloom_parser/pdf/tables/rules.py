"""The drawn lines of a table."""

from operator import attrgetter
from typing import NamedTuple

from citeloom_domain.grouping import runs
from citeloom_parser.pdf.model import Placed, Rect

# In points. Word processors draw a border cell by cell, and TeX leaves a gap where a double line crosses.
_SAME_LEVEL = 0.8
_JOINT = 2.6


class Rules(NamedTuple):
    horizontal: list[Rect]
    vertical: list[Rect]

    @classmethod
    def of(cls, strokes: list[Rect]) -> "Rules":
        flat = [stroke for stroke in strokes if stroke.right - stroke.left >= stroke.bottom - stroke.top]
        upright = [stroke for stroke in strokes if stroke.right - stroke.left < stroke.bottom - stroke.top]
        return cls(_join_pieces(flat), upright)

    def within(self, box: Rect, margin: float) -> "Rules":
        wider = Rect(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
        return Rules(*([rule for rule in rules if wider.holds_centre_of(rule)] for rules in self))

    def between(self, upper: float, lower: float) -> list[Rect]:
        return [rule for rule in self.horizontal if upper < level(rule) < lower]

    def crossing(self, y: float) -> list[float]:
        """The x of each vertical rule at a height."""
        return sorted(middle(rule) for rule in self.vertical if rule.top <= y <= rule.bottom)


def level(item: Placed) -> float:
    return (item.top + item.bottom) / 2


def middle(item: Placed) -> float:
    return (item.left + item.right) / 2


def width(item: Placed) -> float:
    return item.right - item.left


def overlap(first: Placed, second: Placed) -> float:
    """How much of the x axis they share. Negative, it is the gap between them."""
    return min(first.right, second.right) - max(first.left, second.left)


def _join_pieces(strokes: list[Rect]) -> list[Rect]:
    levels = runs(sorted(strokes, key=level), lambda run, stroke: level(stroke) - level(run[0]) <= _SAME_LEVEL)
    joined: list[Rect] = []
    for pieces in levels:
        first, *rest = sorted(pieces, key=attrgetter("left"))
        joined.append(first)
        for piece in rest:
            if piece.left - joined[-1].right <= _JOINT:
                joined[-1] = joined[-1]._replace(right=max(joined[-1].right, piece.right))
            else:
                joined.append(piece)
    return joined
