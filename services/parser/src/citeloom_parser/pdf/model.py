"""The page as the layout steps see it.

Text that runs in one direction forms a `Frame`. Within a frame, coordinates are turned so that the text is upright,
with y growing downwards. No later step needs to know of rotation; `Frame.displayed` turns a box back.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Protocol

from citeloom_domain.grouping import runs
from citeloom_domain.parsed import BlockKind, Box, Extent, Table
from citeloom_parser.characters import separator

# A gap of this many ems is wider than a word space, so it parts columns or table cells.
CELL_GAP = 0.85


class Placed(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds_centre_of(self, item: Placed) -> bool:
        x, y = (item.left + item.right) / 2, (item.top + item.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def around(items: Iterable[Placed]) -> Rect:
    lefts, tops, rights, bottoms = zip(*[(i.left, i.top, i.right, i.bottom) for i in items], strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


class Style(NamedTuple):
    font: str
    size: float
    bold: bool
    italic: bool


@dataclass(slots=True)
class Word:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    style: Style
    # The (start, end) in `text` of superscripts and subscripts.
    raised: tuple[tuple[int, int], ...] = ()
    lowered: tuple[tuple[int, int], ...] = ()


class TextRow:
    """Words on one baseline, from left to right: a printed line, or a part of one."""

    __slots__ = ("baseline", "bottom", "left", "right", "style", "text", "top", "words")

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.left, self.top, self.right, self.bottom = around(words)
        self.style = main_style(words)
        self.baseline = next(word.baseline for word in words if word.style == self.style)
        self.text = _text_of(words)

    @property
    def width(self) -> float:
        return self.right - self.left

    def offsets(self) -> list[int]:
        """Where each word starts in `text`."""
        starts, position = [], 0
        for word in self.words:
            position = self.text.index(word.text, position)
            starts.append(position)
            position += len(word.text)
        return starts

    def scripts(self) -> tuple[list[Extent], list[Extent]]:
        """The extents in `text` of superscripts, and of subscripts."""
        if not any(word.raised or word.lowered for word in self.words):
            return [], []
        placed = list(zip(self.offsets(), self.words, strict=True))
        return (
            [(at + start, at + end) for at, word in placed for start, end in word.raised],
            [(at + start, at + end) for at, word in placed for start, end in word.lowered],
        )

    def cells(self) -> list[list[Word]]:
        """The words, parted at each gap that is too wide for a space."""
        return runs(self.words, lambda cell, word: word.left - cell[-1].right <= CELL_GAP * self.style.size)


def main_style(items: Sequence[Word] | Sequence[TextRow]) -> Style:
    """The style in which most of the characters are set."""
    weights: dict[Style, int] = {}
    for item in items:
        weights[item.style] = weights.get(item.style, 0) + len(item.text)
    return max(weights, key=weights.__getitem__)


def main_size(items: Iterable[Word] | Iterable[TextRow]) -> float:
    weights: Counter[float] = Counter()
    for item in items:
        weights[item.style.size] += len(item.text)
    return max(weights, key=weights.__getitem__, default=0.0)


def _text_of(words: list[Word]) -> str:
    spaced = " ".join([word.text for word in words])
    if spaced.isascii():
        return spaced
    return words[0].text + "".join(_between(before, word) + word.text for before, word in pairwise(words))


def _between(before: Word, word: Word) -> str:
    """Even a script that has no spaces parts names and table cells with a wide gap."""
    return " " if word.left - before.right > CELL_GAP * word.style.size else separator(before.text, word.text)


def turn_box(box: Box, turns: int, width: float, height: float) -> Rect:
    """Where a box lies once its sheet, `width` by `height`, is turned clockwise by quarter turns."""
    left, top, right, bottom = box
    for _ in range(turns % 4):
        left, top, right, bottom = height - bottom, left, height - top, right
        width, height = height, width
    return Rect(left, top, right, bottom)


@dataclass(slots=True)
class Frame:
    width: float
    height: float
    # Clockwise quarter turns that take this frame to the page as it is displayed.
    turns: int
    # In the order in which they were drawn.
    words: list[Word]
    # Thin horizontal and vertical strokes, whether drawn as paths or as images.
    rules: list[Rect] = field(default_factory=list)
    # Images, shapes and embedded drawings.
    graphics: list[Rect] = field(default_factory=list)

    def displayed(self, item: Placed) -> Box:
        box = turn_box((item.left, item.top, item.right, item.bottom), self.turns, self.width, self.height)
        return round(box.left, 1), round(box.top, 1), round(box.right, 1), round(box.bottom, 1)


@dataclass(slots=True)
class LayoutPage:
    number: int
    # The frame with the most text comes first.
    frames: list[Frame]
    # Whether the page shows something that its text layer does not give: a scan, or glyphs with no Unicode map.
    unreadable: bool = False
    damaged: bool = False
    has_unread_shapes: bool = False


@dataclass(slots=True)
class PageColumn:
    """Rows that are read from top to bottom, and the edges that their prose keeps to."""

    rows: list[TextRow]
    left: float
    right: float


@dataclass(slots=True)
class PageBlock:
    """The part of a paragraph, heading, caption or table that lies in one column."""

    kind: BlockKind
    rows: list[TextRow]
    column: PageColumn
    frame: Frame
    page: int
    # A table's own grid, or the tables that a caption describes. Their offsets count from the table's block.
    tables: list[Table] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows)

    @property
    def size(self) -> float:
        return main_size(self.rows)
