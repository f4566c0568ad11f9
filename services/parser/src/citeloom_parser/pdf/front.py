"""What the first page says of the document: its title, its year, and where its front matter ends."""

import re
from itertools import product
from typing import NamedTuple

from citeloom_common.parsed import ParsedDocument
from citeloom_parser.pdf.blocks import SENTENCE_END, is_bold
from citeloom_parser.pdf.furniture import ARXIV_STAMP
from citeloom_parser.pdf.kinds import has_prose
from citeloom_parser.pdf.model import Page, PageBlock, Row
from citeloom_parser.pdf.rows import build_fragments

_YEAR = r"(?<![\d/:.-])((?:19|20)\d\d)(?![\da-z/]|\.\d)"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
# In order of trust.
_YEAR_LINES = [
    re.compile(rf"(?:©|\b[Cc]opyright\b|\bPublished\b)[^(]{{0,50}}?{_YEAR}"),
    re.compile(
        rf"\b(?:Proceedings|Conference|Workshop|Symposium|Journal|Transactions|Vol\.|Preprint).{{0,90}}?{_YEAR}"
    ),
    re.compile(rf"\b(?:Accepted|Dated?)\b[^(]{{0,30}}?{_YEAR}"),
    re.compile(rf"^(?:\d{{1,2}} )?(?:{_MONTH} )?(?:\d{{1,2}}, )?{_YEAR}$|{_YEAR} ?年 ?\d+ ?月"),
]
_METADATA_YEAR = re.compile(r"(?:D:)?((?:19|20)\d\d)")
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)\b(?! [a-z])|摘\s*要")
_BODY_START = re.compile(rf"{_ABSTRACT.pattern}|(?i:(?:[1I]\.? )?introduction)$")
_WORD = re.compile(r"[^\W\d_]{2}")
_FOOTNOTE_MARKS = " *∗†‡⋆"
_TITLE_ZONE = 0.6
_MAX_TITLE_CHARS = 300
_MIN_TITLE_RATIO = 1.05
# A journal's name may be set larger than the title, but it is a word or two.
_MIN_TITLE_CHARS = 16
_RIVAL_SIZE_RATIO = 1.3


class FirstPage(NamedTuple):
    blocks: list[PageBlock]
    # Everything on it, with the stamps and running heads that the blocks leave out.
    printed: list[Row]
    creation_date: str


def open_front(page: Page, blocks: list[PageBlock], body_size: float, creation_date: str) -> FirstPage:
    """Mark the front matter, before the first page's blocks join the text."""
    upright = [block for block in blocks if block.frame is page.frames[0]]
    mark_front_matter(upright, body_size)
    printed = [fragment for frame in page.frames for fragment in build_fragments(frame.words)]
    return FirstPage(upright, printed, creation_date)


def describe_front(document: ParsedDocument, first_page: FirstPage) -> None:
    document.title = find_title(document)
    document.year = find_year(first_page.printed, first_page.creation_date)


def find_year(fragments: list[Row], creation_date: str) -> int | None:
    """The year of the arXiv stamp, copyright line or venue on the first page, or else that of the file."""
    texts = [fragment.text for fragment in fragments]
    # The gaps in a stamp may be wide enough to part it.
    if stamp := ARXIV_STAMP.search(" ".join(texts)):
        return int(stamp[1])
    for pattern, text in product(_YEAR_LINES, texts):
        if found := pattern.search(text):
            return int(found[1] or found[2])
    return int(made[1]) if (made := _METADATA_YEAR.match(creation_date)) else None


def mark_front_matter(blocks: list[PageBlock], body_size: float) -> None:
    """Mark the first page's title, and the authors and addresses around it."""
    title = _title_block(blocks, body_size)
    if title is None:
        return
    position = blocks.index(title)
    for block in blocks[: _body_start(blocks, position + 1)]:
        if block.kind in ("paragraph", "heading", "table"):
            block.kind = "front"
    title.kind = "title"


def find_title(document: ParsedDocument) -> str | None:
    titles = (document.text[block.start : block.end] for block in document.blocks if block.kind == "title")
    return next((title.strip(_FOOTNOTE_MARKS) for title in titles), None)


def _title_block(blocks: list[PageBlock], body_size: float) -> PageBlock | None:
    candidates = [
        block
        for block in blocks
        if block.rows[0].top < _TITLE_ZONE * block.frame.height
        and len(block.text) <= _MAX_TITLE_CHARS
        and _WORD.search(block.text)
        and not _BODY_START.fullmatch(block.text)
    ]
    large = [block for block in candidates if block.size >= _MIN_TITLE_RATIO * body_size]
    long = [
        block for block in large if len(block.text) >= _MIN_TITLE_CHARS and block.size > _RIVAL_SIZE_RATIO * body_size
    ]
    if large:
        largest = max(large, key=lambda block: block.size)
        rival = max(long, key=lambda block: block.size, default=largest)
        # Under a short title come the authors, in type that is smaller and seldom bold.
        is_masthead = len(largest.text) < _MIN_TITLE_CHARS and is_bold(rival.rows[0])
        return rival if is_masthead else largest
    return next((block for block in candidates[:1] if is_bold(block.rows[0])), None)


def _body_start(blocks: list[PageBlock], first: int) -> int:
    """At the abstract if it is named, else at the first real paragraph or the heading above it."""
    named = any(_ABSTRACT.match(block.text) for block in blocks[first:])
    for index in range(first, len(blocks)):
        block = blocks[index]
        if _BODY_START.match(block.text):
            return index
        if not named and block.kind == "paragraph" and has_prose(block) and _reads_as_sentences(block):
            return index - 1 if index > first and blocks[index - 1].kind == "heading" else index
    return first


def _reads_as_sentences(block: PageBlock) -> bool:
    """Names and addresses are mostly capitalised, and end in no full stop."""
    words = block.text.split()
    lower_case = 2 * sum(word[0].islower() and "@" not in word for word in words) > len(words)
    return lower_case and (len(block.rows) > 2 or bool(SENTENCE_END.search(block.text)))
