"""Which blocks of the first page are its title."""

import re
from dataclasses import replace

from citeloom_parser.paper.header.abstract import ABSTRACT
from citeloom_parser.paper.header.byline import names_people
from citeloom_parser.pdf.blocks import is_bold, same_size
from citeloom_parser.pdf.model import PageBlock

BODY_START = re.compile(rf"{ABSTRACT.pattern}|(?i:(?:[1I]\.? )?introduction)$")
_WORD = re.compile(r"[^\W\d_]{2}")
_MASTHEAD = re.compile(
    r"(?:the )?(?:\w+ )?(?:journal|transactions|proceedings|annals) o[fn] [^:]*|\S+\.(?:org|com)"
    r"|(?:(?:original|research|review|regular|short|full|technical) )+(?:articles?|papers?|research|report)"
    r"|open access",
    re.IGNORECASE,
)
_VOLUME = r"[,.]? \(?(?:\d|[Vv]ol)"
_TITLE_ZONE = 0.6
_MAX_TITLE_CHARS = 300
_MIN_TITLE_RATIO = 1.05
# A journal's name may be set larger than the title, but it is a word or two.
_MIN_TITLE_CHARS = 16
_RIVAL_SIZE_RATIO = 1.3
# Fewer words in capitals may be an acronym that opens a title in mixed case.
_MIN_CAPITALS_WORDS = 3


def title_blocks(blocks: list[PageBlock], printed: str, body_size: float) -> list[PageBlock]:
    """`printed` is all the text on the page."""
    candidates = [
        block
        for block in blocks
        if block.rows[0].top < _TITLE_ZONE * block.frame.height
        and len(block.text) <= _MAX_TITLE_CHARS
        and _WORD.search(block.text)
        and not BODY_START.fullmatch(block.text)
    ]
    large = [block for block in candidates if block.size >= _MIN_TITLE_RATIO * body_size]
    if not large:
        return [block for block in candidates[:1] if is_bold(block.rows[0])]
    long = [b for b in large if len(b.text) >= _MIN_TITLE_CHARS and b.size > _RIVAL_SIZE_RATIO * body_size]
    largest = max(large, key=lambda block: block.size)
    rival = max((block for block in long if block is not largest), key=lambda block: block.size, default=None)
    title = rival if rival and _is_masthead(largest, rival, printed) else largest
    return _with_continuation(title, blocks, body_size)


def part_from_byline(title: PageBlock) -> PageBlock | None:
    """Splits the authors off a title in capitals, since in a scan the two may seem to be of one size."""
    first = next((at for at, row in enumerate(title.rows) if not row.text.isupper()), 0)
    if not first or not names_people(title.rows[first].text) or len(title.rows[0].words) < _MIN_CAPITALS_WORDS:
        return None
    title.rows, rest = title.rows[:first], title.rows[first:]
    return replace(title, rows=rest, kind="front")


def _is_masthead(largest: PageBlock, rival: PageBlock, printed: str) -> bool:
    """Whether the largest text names the journal or the kind of article, and its rival is the title."""
    name = largest.text
    if _MASTHEAD.fullmatch(name) or re.search(re.escape(name) + _VOLUME, printed):
        return not names_people(rival.text) or _MASTHEAD.fullmatch(name) is not None
    if len(name) < _MIN_TITLE_CHARS:
        # Under a short title come the authors, in type that is smaller and seldom bold.
        return is_bold(rival.rows[0]) and not same_size(rival.size, largest.size)
    # A line that says how to cite the paper gives the title, and then the journal.
    return re.search(rf"{re.escape(rival.text[-_MIN_TITLE_CHARS:])}[.,] {re.escape(name)}", printed) is not None


def _with_continuation(title: PageBlock, blocks: list[PageBlock], body_size: float) -> list[PageBlock]:
    """Ragged lines of display type may have been cut into several blocks."""
    parts = [title]
    for block in blocks[blocks.index(title) + 1 :]:
        above, row = parts[-1].rows[-1], block.rows[0]
        is_next_line = row.style == above.style and abs(row.top - above.bottom) < row.style.size / 2
        changes_case = above.text.isupper() and not row.text.isupper() and names_people(row.text)
        if not is_next_line or changes_case or title.size <= _RIVAL_SIZE_RATIO * body_size:
            break
        parts.append(block)
    return parts
