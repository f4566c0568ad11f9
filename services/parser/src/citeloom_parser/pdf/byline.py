"""The front matter's rows as the pieces that a byline is read from."""

from collections.abc import Iterator
from itertools import pairwise

from citeloom_parser.paper.header.byline import BylinePiece
from citeloom_parser.paper.header.marks import as_mark
from citeloom_parser.pdf.model import CELL_GAP, PageBlock, TextRow, Word, around, main_style
from citeloom_parser.pdf.rows import group_by_baseline

# Names may stand side by side with only a wider space between them: this many ems, and times the row's narrowest.
_MIN_NAME_GAP = 0.45
_NAME_GAP_RATIO = 1.7
_MIN_SPACE = 0.1
# A word this much smaller than its row, and above its baseline, is a mark.
_MARK_SIZE_RATIO = 0.85
# In points.
_SIZE_TOLERANCE = 0.75


def byline_pieces(blocks: list[PageBlock]) -> list[BylinePiece]:
    """Line by line across the page, since authors in a grid are listed by rows."""
    levels = group_by_baseline(row for block in blocks for row in block.rows)
    sizes: list[float] = []
    return [
        _piece(words, row, sizes)
        for level in levels
        for row in sorted(level, key=lambda row: row.left)
        for words in _cells(row)
    ]


def marked_text(block: PageBlock) -> str:
    return " ".join(_marked(word, row) for row in block.rows for word in row.words)


def _cells(row: TextRow) -> Iterator[list[Word]]:
    gaps = [(after.left - before.right) / row.style.size for before, after in pairwise(row.words)]
    spaces = [gap for gap, word in zip(gaps, row.words, strict=False) if word.text[-1].isalpha() and gap > _MIN_SPACE]
    limit = min(CELL_GAP, max(_MIN_NAME_GAP, _NAME_GAP_RATIO * min(spaces, default=CELL_GAP)))
    cell = row.words[:1]
    for gap, word in zip(gaps, row.words[1:], strict=True):
        if gap > (CELL_GAP if cell[-1].text[-1] in ",." else limit):
            yield cell
            cell = []
        cell.append(word)
    yield cell


def _piece(words: list[Word], row: TextRow, sizes: list[float]) -> BylinePiece:
    """`sizes` are those seen so far. A scan's sizes are estimates, so near ones count as the same."""
    style = main_style([word for word in words if "@" not in word.text] or words)
    size = next((seen for seen in sizes if abs(seen - style.size) < _SIZE_TOLERANCE), style.size)
    sizes.append(size)
    left, _, right, _ = around(words)
    box = (left, row.baseline - style.size, right, row.baseline)
    return BylinePiece(" ".join(_marked(word, row) for word in words), (size, style.bold, style.italic), box)


def _marked(word: Word, row: TextRow) -> str:
    is_small = word.style.size < _MARK_SIZE_RATIO * row.style.size
    if is_small and word.baseline < row.baseline - row.style.size / 5:
        return as_mark(word.text)
    text = word.text
    for start, end in sorted(word.raised, reverse=True):
        text = text[:start] + as_mark(text[start:end]) + text[end:]
    return text
