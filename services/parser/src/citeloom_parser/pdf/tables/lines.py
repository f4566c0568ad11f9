"""A table's printed lines, cut into segments: the words that belong to one cell."""

import re
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from citeloom_parser.pdf.model import TextRow, Word
from citeloom_parser.pdf.rows import merge_into_rows
from citeloom_parser.pdf.tables.rules import Rules, level
from citeloom_parser.pdf.words import MAX_SCRIPT_SHIFT

# In ems. A word space is about a quarter, and the narrowest gap between columns about a half.
_CELL_GAP = 0.52
# Around an operator, or before a citation, the space is wider than a word's.
_LOOSE_GAP = 0.9
_SAME_LINE = 0.3
# Lines closer than this are not two rows.
SQUEEZED = 0.85
_SCRIPT_SIZE = 0.85
_LONGEST_SCRIPT = 8
_NUMBER = r"[-−–+~∼≈<>]?(?:\d[\d,]*(?:[.·]\d+)?|\.\d+)"
_VALUE = re.compile(rf"[(\[]?(?:{_NUMBER}|[-–—−]+|[Nn]/?[Aa])(?:[^A-Za-z]|[eE](?=[-+]?\d)|[kKMBGTx]\b|[GM]B|ms|s\b)*")
_DECIMAL = re.compile(r"\d[.·]\d|^\.\d|\d%")
_JOINS_NEXT = ("±", "/", "(", "+", "×", "=", ",", "→", "·")
_JOINS_PREVIOUS = ("±", "/", "(", "×", "%", ")", "[", "=", "→", "·")


@dataclass(slots=True, eq=False)
class Segment:
    row: TextRow
    words: list[Word]
    # The grid's columns that it lies in.
    first: int = 0
    last: int = 0

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return max(word.right for word in self.words)

    @property
    def top(self) -> float:
        return min(word.top for word in self.words)

    @property
    def bottom(self) -> float:
        return max(word.bottom for word in self.words)

    @property
    def text(self) -> str:
        return " ".join(map(_on_the_line, self.words)).strip()

    @property
    def is_value(self) -> bool:
        """A number, or the dash that stands for a missing one."""
        return _VALUE.fullmatch(self.text) is not None

    @property
    def is_decimal(self) -> bool:
        return self.is_value and _DECIMAL.search(self.text) is not None and not self.text[-1].isalpha()


@dataclass(slots=True, eq=False)
class TableLine:
    row: TextRow
    segments: list[Segment]

    @property
    def y(self) -> float:
        return self.row.baseline

    @property
    def em(self) -> float:
        return self.row.style.size


def table_rows(fragments: list[TextRow]) -> list[TextRow]:
    """Groups words more strictly than for prose, since a label that spans two rows is half a line from each."""
    words = sorted(
        (word for part in fragments for word in part.words), key=lambda word: (-word.style.size, word.baseline)
    )
    lines: list[list[Word]] = []
    for word in words:
        line = min(lines, key=lambda line: abs(line[0].baseline - word.baseline), default=None)
        is_script = line and word.style.size < _SCRIPT_SIZE * line[0].style.size and len(word.text) <= _LONGEST_SCRIPT
        reach = MAX_SCRIPT_SHIFT if is_script else _SAME_LINE
        if line and abs(line[0].baseline - word.baseline) <= reach * line[0].style.size:
            line.append(word)
        else:
            lines.append([word])
    # Some files make bold type by printing the same words twice.
    distinct = ({(word.text, round(word.left / 2)): word for word in line}.values() for line in lines)
    rows = [merge_into_rows([TextRow(sorted(line, key=attrgetter("left")))])[0] for line in distinct]
    return sorted(rows, key=attrgetter("baseline"))


def cut_segments(row: TextRow, rules: Rules) -> list[Segment]:
    dividers = rules.crossing(level(row))
    segments = [Segment(row, [row.words[0]])]
    for before, word in pairwise(row.words):
        ruled = any(before.right - 1 <= x <= word.left + 1 for x in dividers)
        if ruled or _stand_apart(segments[-1], word, row.style.size):
            segments.append(Segment(row, []))
        segments[-1].words.append(word)
    return segments


def _stand_apart(segment: Segment, word: Word, em: float) -> bool:
    before = segment.words[-1]
    gap = (word.left - segment.right) / em
    if before.text.endswith(_JOINS_NEXT) or word.text == "+" or _hangs_on(word):
        return gap > _LOOSE_GAP or (gap > _CELL_GAP and before.text.endswith("+") and len(before.text) > 1)
    # The numbers of a crowded table are no further apart than words.
    are_numbers = all(_VALUE.fullmatch(_on_the_line(each)) for each in (before, word))
    return gap > _CELL_GAP or (are_numbers and bool(_DECIMAL.search(before.text) and _DECIMAL.search(word.text)))


def _hangs_on(word: Word) -> bool:
    return word.text.startswith(_JOINS_PREVIOUS) or not _on_the_line(word)


def _on_the_line(word: Word) -> str:
    """A word without its footnote marks and subscripts."""
    if not (word.raised or word.lowered):
        return word.text
    off = {index for start, end in word.raised + word.lowered for index in range(start, end)}
    return "".join(letter for index, letter in enumerate(word.text) if index not in off)
