"""Cutting a column into blocks, wherever the type, the spacing or the indentation changes."""

import re
from itertools import pairwise
from statistics import median

from citeloom_parser.pdf.model import Frame, PageBlock, PageColumn, TextRow
from citeloom_parser.pdf.rows import has_sentence_case, is_prose, is_stretched

SENTENCE_END = re.compile(r"""[.!?。]["'”’)\]]*\d{0,2}$""")
ITEM_START = re.compile(r"[•◦▪■●‣➢]|\[\d{1,3}\]\s*[^\W\da-z]")
SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z]|[IVX]{1,4})(?:\.\d{1,2})*\.?")
_LABEL = re.compile(rf"{SECTION_NUMBER.pattern}|\W|[(\[]?\w{{1,3}}[.)\]]")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?[\d.]{1,5}[a-z]?\)")
_VALUE = re.compile(r"[\W\d]+[kKMB]?")
_DECIMAL = re.compile(r"[-−+]?\d*\.\d+%?|[-–]")
_RELATION = re.compile(r" [=≡∼≈] ")
_MIN_CROWDED_VALUES = 3
# A row that leaves this much of its column empty is the last of its block, full stop or not.
_SHORT_ROW_SHARE = 0.4

# Distances are in ems.
MIN_INDENT = 0.6
_DEFAULT_PITCH = 1.25
_MAX_PITCH = 2.6
_PITCH_TOLERANCE = 0.24
_DISPLAY_PITCH = 1.7
_MAX_TABLE_PITCH = 2.6
_MAX_STRETCHED_SPACE = 2.0
# Text with no spaces is one long word, but may break anywhere.
_LONGEST_WORD = 8
_SIZE_TOLERANCE = 0.07
DISPLAY_SIZE_RATIO = 1.12


def cut_blocks(columns: list[PageColumn], frame: Frame, page: int, body_size: float) -> list[PageBlock]:
    pitch = _line_pitch(columns)
    blocks: list[PageBlock] = []
    for column in columns:
        block = None
        for row in column.rows:
            tabular = _is_tabular(row, column)
            if block is None or tabular != (block.kind == "table") or _opens_block(block, row, pitch, body_size):
                block = PageBlock("table" if tabular else "paragraph", [], column, frame, page)
                blocks.append(block)
            block.rows.append(row)
    return blocks


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= _SIZE_TOLERANCE * max(first, second)


def is_bold(row: TextRow) -> bool:
    return row.style.bold and all(word.style.bold for word in row.words if len(word.text) > 2 and word.text.isalpha())


def ends_early(row: TextRow, following: TextRow, right: float) -> bool:
    """Whether the next row's first word would have fitted on this one, so that the break was meant."""
    word = following.words[0]
    return row.right + min(word.right - word.left, _LONGEST_WORD * row.style.size) + row.style.size / 2 < right


def _line_pitch(columns: list[PageColumn]) -> float:
    """The usual distance between baselines, measured where a sentence runs on from one row to the next."""
    pitches = [
        (below.baseline - above.baseline) / above.style.size
        for column in columns
        for above, below in pairwise(column.rows)
        if above.style.size == below.style.size
        and not ends_early(above, below, column.right)
        and not SENTENCE_END.search(above.text[-6:])
        and is_prose(above)
    ]
    return median([pitch for pitch in pitches if pitch <= _MAX_PITCH] or [_DEFAULT_PITCH])


def _is_tabular(row: TextRow, column: PageColumn) -> bool:
    cells = row.cells()
    if len(cells) == 1:
        return _is_mostly_values(row)
    if _is_formula(row) or is_stretched(row.words):
        return False
    values = sum(bool(_VALUE.fullmatch(cell[0].text)) for cell in cells[1:])
    if len(cells[0]) == 1 and _LABEL.fullmatch(cells[0][0].text) and not values:
        cells = cells[1:]
    widest = max((after[0].left - before[-1].right for before, after in pairwise(cells)), default=0)
    if widest > _MAX_STRETCHED_SPACE * row.style.size:
        return True
    # Justifying a line, or a run-in heading, also leaves wide spaces.
    justified = abs(column.right - row.right) < row.style.size and is_prose(row) and has_sentence_case(row.words)
    return values >= 2 or (len(cells) > 2 and not justified)


def _is_mostly_values(row: TextRow) -> bool:
    """The cells of a crowded table are no further apart than words."""
    last = row.words[-_MIN_CROWDED_VALUES:]
    return len(last) == _MIN_CROWDED_VALUES and all(_DECIMAL.fullmatch(word.text) for word in last)


def _is_formula(row: TextRow) -> bool:
    return bool(_EQUATION_NUMBER.fullmatch(row.words[-1].text) or _RELATION.search(row.text)) and not (
        sum(bool(_DECIMAL.fullmatch(word.text)) for word in row.words) > 1
    )


def _opens_block(block: PageBlock, row: TextRow, pitch: float, body_size: float) -> bool:
    above = block.rows[-1]
    distance = (row.baseline - above.baseline) / max(above.style.size, row.style.size)
    if block.kind == "table":
        return distance > _MAX_TABLE_PITCH
    if above.text.endswith("-") and above.text.isupper() and row.text.isupper() and distance < _MAX_PITCH:
        # The rest of a word in small capitals has no large letter to show its true size.
        return False
    if _changes_type(above, row):
        return True
    if row.style.size > DISPLAY_SIZE_RATIO * body_size:
        return distance > max(_DISPLAY_PITCH, pitch) or _is_numbered(row)
    if distance > pitch + _PITCH_TOLERANCE or ITEM_START.match(row.text) or _opens_with_mark(above, row):
        return True
    return _opens_paragraph(block, row)


def _changes_type(above: TextRow, row: TextRow) -> bool:
    runs_on = above.text.endswith("-") or (row.text[0].islower() and not SENTENCE_END.search(above.text[-6:]))
    if runs_on and same_size(max(w.style.size for w in above.words), max(w.style.size for w in row.words)):
        return False
    if not same_size(above.style.size, row.style.size):
        return True
    if is_bold(row):
        return not is_bold(above) or (_is_numbered(row) and _is_numbered(above))
    # A run-in heading may fill its first line and end on the second.
    return is_bold(above) and not (row.words[0].style.bold and above.width >= row.width - above.style.size)


def _is_numbered(row: TextRow) -> bool:
    first = row.words[0].text
    return len(row.words) > 1 and (len(first) > 1 or first.isdigit()) and bool(SECTION_NUMBER.fullmatch(first))


def _opens_with_mark(above: TextRow, row: TextRow) -> bool:
    first = row.words[0]
    return bool(first.raised) and first.raised[0][0] == 0 and not above.text.endswith(("-", ","))


def _opens_paragraph(block: PageBlock, row: TextRow) -> bool:
    above, em = block.rows[-1], row.style.size
    shift = (row.left - above.left) / em
    if len(block.rows) > 1 and shift < -MIN_INDENT and abs(row.left - block.rows[0].left) < MIN_INDENT * em:
        # The next entry of a list with hanging indents.
        return True
    if not SENTENCE_END.search(above.text[-6:]):
        return _is_short(above, block.column) and not _is_short(row, block.column) and not row.text[0].islower()
    if shift > MIN_INDENT and len(block.rows) > 1:
        return True
    # An abstract or a caption may be narrower than its column.
    right = max(row.right, block.rows[0].right) if len(block.rows) > 1 else block.column.right
    return ends_early(above, row, right) and not (shift > MIN_INDENT and row.text[0].islower())


def _is_short(row: TextRow, column: PageColumn) -> bool:
    return column.right - row.right > _SHORT_ROW_SHARE * (column.right - column.left)
