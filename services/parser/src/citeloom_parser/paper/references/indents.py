"""Telling an entry's first line from its others by where they start."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Literal

from citeloom_parser.paper.references.lines import TextLine

Role = Literal["first", "later"]

# In points.
_MIN_INDENT, _MAX_INDENT = 4, 40
_MAX_JITTER = 3
# Fewer indented lines than this share are accidents of a list that has no indents.
_MIN_INDENTED_SHARE = 0.08


def roles_by_indent(lines: list[TextLine]) -> list[Role | None] | None:
    """Each line's role, or None for one that keeps to neither margin. A list with no indents gives None."""
    placed = [(line.page, round(line.box[0])) for line in lines if line.box]
    steps = [
        (page, left, below - left)
        for (page, left), (next_page, below) in pairwise(placed)
        if page == next_page and _MIN_INDENT <= below - left <= _MAX_INDENT
    ]
    if len(placed) < len(lines) or len(steps) < max(1, _MIN_INDENTED_SHARE * len(lines)):
        return None
    ((indent, _),) = Counter(step for _, _, step in steps).most_common(1)
    jitter = min(_MAX_JITTER, (indent - 1) // 2)
    # Odd and even pages may have different margins, so a page's own are tried first.
    on_page: dict[int, set[int]] = defaultdict(set)
    for page, left, step in steps:
        if abs(step - indent) <= jitter:
            on_page[page].update(range(left - jitter, left + jitter + 1))
    anywhere = set().union(*on_page.values())
    depths = [_depth(left, indent, on_page[page], anywhere) for page, left in placed]
    # Most lists hang, but some indent the first line instead.
    first = depths[0] or 0
    return [None if depth is None else "first" if depth == first else "later" for depth in depths]


def _depth(left: int, indent: int, *known_margins: set[int]) -> int | None:
    for margins in known_margins:
        if left in margins:
            return 0
        if left - indent in margins:
            return 1
    return None
