"""What each block on a page is. Every step looks only at blocks that no earlier step has claimed."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from citeloom_parser.pdf.blocks import DISPLAY_SIZE_RATIO, SECTION_NUMBER, SENTENCE_END, is_bold, same_size
from citeloom_parser.pdf.drawings import area
from citeloom_parser.pdf.model import Frame, PageBlock, Rect, around
from citeloom_parser.pdf.rows import is_prose

CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:table|tab\.|figure|fig\.?|algorithm|listing)|图|表)\s*"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)*+|[IVX]+\b)\s*(?:[:.|—–]|$|[^\W\da-z])"
)
FIGURE_CAPTION = re.compile(r"(?:\w+ ){0,2}fig|图", re.IGNORECASE)
TABLE_NUMBER = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:table|tab\.)|表)\s*([A-Z]?\.?\d+(?:\.\d+)*|[IVX]+)"
)
SUBCAPTION = re.compile(r"\([a-h]\) ?\S")
_SUBSECTION = re.compile(r"(?:[1-9]\d?|[A-Z])(?:\.[1-9]\d?)+\.? ?[A-Z\u4e00-\u9fff][^\d.,。]{1,60}$")
_USUAL_HEADING = re.compile(
    r"abstract|introduction|conclusions?|references|bibliography|acknowledge?ments?|appendix|摘要|参考文献",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{2}")
_FOOTNOTE_SYMBOLS = "*∗†‡§¶⋆"
_MAX_HEADING_ROWS = 3
_MAX_HEADING_CHARS = 160
_SMALL_PRINT_RATIO = 0.95
_MIN_HEADING_RATIO = 0.85
_FULL_LINE_SHARE = 0.85
# Shares of the page: footnotes start below the first, and a graphic larger than the second is a background.
_FOOTNOTE_ZONE = 0.55
_BACKGROUND_SHARE = 0.6
# In ems.
_FOOTNOTE_RULE_REACH = 1.5
_LABEL_REACH = 1.5
_TABLE_REACH = 1.5


def classify(blocks: list[PageBlock], frame: Frame, body_size: float) -> list[PageBlock]:
    for block in blocks:
        if CAPTION.match(block.rows[0].text) and (block.kind == "paragraph" or len(block.rows) == 1):
            block.kind = "caption"
    _mark_figures(blocks, frame, body_size)
    for column in _by_column(blocks):
        _mark_footnotes(column, frame, body_size)
        _complete_tables(column, body_size)
        _mark_labels(column)
    for block in blocks:
        if block.kind == "paragraph" and _is_heading(block, body_size):
            block.kind = "heading"
    return _merge_floats(blocks)


def has_prose(block: PageBlock) -> bool:
    return block.kind != "table" and 2 * sum(map(is_prose, block.rows[:6])) >= len(block.rows[:6])


def _by_column(blocks: list[PageBlock]) -> Iterator[list[PageBlock]]:
    return (list(group) for _, group in groupby(blocks, key=lambda block: id(block.column)))


def _mark_figures(blocks: list[PageBlock], frame: Frame, body_size: float) -> None:
    """Text on a drawing, and small labels beside one."""
    drawn = _drawings(blocks, frame, body_size)
    reach = _LABEL_REACH * body_size
    surroundings = [Rect(box.left - reach, box.top - reach, box.right + reach, box.bottom + reach) for box in drawn]
    table_captions = [block for block in blocks if block.kind == "caption" and not FIGURE_CAPTION.match(block.text)]
    for block in blocks if drawn else ():
        if block.kind == "caption" or (block.size >= _SMALL_PRINT_RATIO * body_size and has_prose(block)):
            continue
        if block.kind == "table" and _has_table_beside(block, table_captions):
            continue
        small_label = block.size < _MIN_HEADING_RATIO * body_size and not has_prose(block)
        extent = around(block.rows)
        if any(box.holds_centre_of(extent) for box in (surroundings if small_label else drawn)):
            block.kind = "figure"


def _drawings(blocks: list[PageBlock], frame: Frame, body_size: float) -> list[Rect]:
    """The graphics that are not a background, the shading of a row, or a panel behind a paragraph."""
    limit = _BACKGROUND_SHARE * frame.width * frame.height
    drawn = [box for box in frame.graphics if area(box) < limit and box.bottom - box.top > 2 * body_size]
    paragraphs = [
        around(block.rows)
        for block in (blocks if drawn else ())
        if block.kind == "paragraph" and len(block.rows) > 1 and has_prose(block)
        if block.size >= _MIN_HEADING_RATIO * body_size
    ]
    return [box for box in drawn if not any(map(box.holds_centre_of, paragraphs))]


def _mark_labels(column: list[PageBlock]) -> None:
    """The scraps of text above a figure's caption, where the drawing itself is only a few strokes."""
    above_caption = False
    for block in reversed(column):
        if block.kind == "caption":
            above_caption = FIGURE_CAPTION.match(block.rows[0].text) is not None
        elif block.kind != "paragraph":
            continue
        elif above_caption and _is_scrap(block):
            block.kind = "figure"
        else:
            above_caption = False


def _is_scrap(block: PageBlock) -> bool:
    text = block.text
    return not (has_prose(block) or SENTENCE_END.search(text) or is_bold(block.rows[0]) or _SUBSECTION.match(text))


def _mark_footnotes(column: list[PageBlock], frame: Frame, body_size: float) -> None:
    """Small print at the foot of a column, from the first block that has a mark or a rule above it."""
    start = len(column)
    while start and _is_small_and_low(column[start - 1], frame, body_size):
        start -= 1
    found = False
    for index in range(start, len(column)):
        block = column[index]
        after_float = index > 0 and column[index - 1].kind in ("table", "caption", "figure")
        found = found or _has_mark(block) or (not after_float and block.kind == "paragraph" and _under_rule(block))
        if found and block.kind == "paragraph":
            block.kind = "footnote"


def _is_small_and_low(block: PageBlock, frame: Frame, body_size: float) -> bool:
    return block.rows[0].top > _FOOTNOTE_ZONE * frame.height and block.size < _SMALL_PRINT_RATIO * body_size


def _has_mark(block: PageBlock) -> bool:
    first = block.rows[0].words[0]
    return first.text[0] in _FOOTNOTE_SYMBOLS or any(start == 0 for start, _ in first.raised)


def _under_rule(block: PageBlock) -> bool:
    row = block.rows[0]
    reach = _FOOTNOTE_RULE_REACH * row.style.size
    return any(
        -1 <= row.top - rule.bottom <= reach and abs(rule.left - row.left) < 2 * reach for rule in block.frame.rules
    )


def _complete_tables(column: list[PageBlock], body_size: float) -> None:
    """Group labels, spanning headers and wrapped cells have no gaps, and are known by their neighbours."""
    for order in (column, column[::-1]):
        for neighbour, block in pairwise(order):
            if neighbour.kind == "table" and block.kind == "paragraph" and _joins_table(block, neighbour, body_size):
                block.kind = "table"
    for block in column:
        # One gapped row alone is a formula, or a heading with its number set apart.
        if block.kind == "table" and len(block.rows) == 1 and not _has_table_beside(block, column):
            block.kind = "paragraph"


def _gap(first: PageBlock, second: PageBlock) -> float:
    return max(first.rows[0].top - second.rows[-1].bottom, second.rows[0].top - first.rows[-1].bottom)


def _joins_table(block: PageBlock, table: PageBlock, body_size: float) -> bool:
    if _gap(block, table) > _TABLE_REACH * table.size or len(block.rows) > _MAX_HEADING_ROWS:
        return False
    if block.size > table.size and not same_size(block.size, table.size):
        return False
    last = block.rows[-1]
    if _is_heading(block, body_size):
        # A bold header row looks like a heading, but it has no number and sits right on the table.
        numbered = SECTION_NUMBER.fullmatch(block.rows[0].words[0].text)
        return not numbered and not _USUAL_HEADING.fullmatch(block.text)
    fills_column = block.rows[0].width > _FULL_LINE_SHARE * (block.column.right - block.column.left)
    return not (fills_column and has_prose(block)) and not SENTENCE_END.search(last.text) and last.text[-1] != ":"


def _has_table_beside(block: PageBlock, column: list[PageBlock]) -> bool:
    reach = 2 * _TABLE_REACH * block.size
    return any(o is not block and o.kind in ("table", "caption") and _gap(o, block) < reach for o in column)


def _is_heading(block: PageBlock, body_size: float) -> bool:
    if len(block.rows) > _MAX_HEADING_ROWS or len(text := block.text) > _MAX_HEADING_CHARS:
        return False
    first = block.rows[0].words[0].text
    numbered = first != text and SECTION_NUMBER.fullmatch(first) is not None
    name = text[len(first) :].strip() if numbered else text
    if _USUAL_HEADING.fullmatch(name):
        return True
    if not _WORD.search(name) or text[0].islower() or not text[0].isalnum() or "=" in text or text[-1] in ",;":
        return False
    # Small capitals are mostly set in a smaller size than that of their line.
    size = max(word.style.size for word in block.rows[0].words) if text.isupper() else block.size
    if size < _MIN_HEADING_RATIO * body_size or (text[-1] == "." and not numbered):
        return False
    if size > DISPLAY_SIZE_RATIO * body_size or all(map(is_bold, block.rows)):
        return True
    if len(block.rows) == 1 and _SUBSECTION.match(text) and same_size(size, body_size):
        return True
    return numbered and text[-1] != "." and (name.isupper() or block.rows[0].style.italic)


def _merge_floats(blocks: list[PageBlock]) -> list[PageBlock]:
    merged: list[PageBlock] = []
    for block in blocks:
        last = merged[-1] if merged else None
        if last and last.column is block.column and last.kind == block.kind and block.kind in ("table", "figure"):
            last.rows += block.rows
        else:
            merged.append(block)
    return merged
