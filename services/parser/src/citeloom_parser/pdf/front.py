"""What the first page says of the document: its title, authors and imprint, and where its front matter ends."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from citeloom_domain.parsed import Author, Header, ParsedDocument
from citeloom_parser.paper.header.abstract import ABSTRACT
from citeloom_parser.paper.header.byline import names_people, read_byline
from citeloom_parser.paper.header.imprint import find_date, find_own_arxiv_id, find_own_doi, find_venue
from citeloom_parser.pdf.blocks import ITEM_START, SENTENCE_END, is_bold, same_size
from citeloom_parser.pdf.byline import byline_pieces, marked_text
from citeloom_parser.pdf.kinds import has_prose
from citeloom_parser.pdf.model import LayoutPage, PageBlock, TextRow, around
from citeloom_parser.pdf.rows import build_fragments

_METADATA_YEAR = re.compile(r"(?:D:)?((?:19|20)\d\d)")
_NOTICE = re.compile(r"©|\b(?:Copyright|Published|Proceedings of|Preprint|Accepted)\b")
_FOOTNOTE_MARKS = " *∗†‡⋆"
_TEXT = ("paragraph", "heading", "table")
# On a page with no body text, such as a cover, this many blocks under the title may name the authors.
_COVER_BLOCKS = 4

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


class FirstPage(NamedTuple):
    blocks: list[PageBlock]
    # Everything on it, with the stamps and running heads that the blocks leave out.
    printed: list[TextRow]
    creation_date: str


def open_front(page: LayoutPage, blocks: list[PageBlock], body_size: float, creation_date: str) -> FirstPage:
    """Mark the front matter, before the first page's blocks join the text."""
    upright = [block for block in blocks if block.frame is page.frames[0]]
    printed = [fragment for frame in page.frames for fragment in build_fragments(frame.words)]
    title = title_blocks(upright, " ".join(row.text for row in printed), body_size)
    if title and (byline := part_from_byline(title[-1])):
        for listing in (blocks, upright):
            listing.insert(listing.index(title[-1]) + 1, byline)
    _mark_front_matter(upright, title)
    return FirstPage(upright, printed, creation_date)


def describe_front(document: ParsedDocument, first_page: FirstPage) -> None:
    imprint = _imprint_lines(first_page)
    document.title = _title(document)
    document.header = Header(
        authors=_authors(document, first_page.blocks),
        date=find_date(imprint) or find_date([row.text for row in first_page.printed]),
        venue=find_venue(imprint),
        doi=find_own_doi(imprint),
        arxiv_id=find_own_arxiv_id(imprint),
    )
    dated = _METADATA_YEAR.match(document.header.date or first_page.creation_date)
    document.year = int(dated[1]) if dated else None


def _title(document: ParsedDocument) -> str | None:
    parts = [block for block in document.blocks if block.kind == "title"]
    if not parts:
        return None
    start, end = parts[0].start, parts[-1].end
    # A raised sign at the end points to a footnote. A raised digit after a capital is more likely part of a name.
    marks = (left for left, right in document.raised if right == end and left > start)
    end = next((left for left in marks if not document.text[left - 1].isupper()), end)
    return " ".join(document.text[start:end].split()).strip(_FOOTNOTE_MARKS)


def _authors(document: ParsedDocument, blocks: list[PageBlock]) -> list[Author]:
    """Under the title, or in a magazine just above it."""
    position = next((index for index, block in enumerate(blocks) if block.kind == "title"), None)
    if position is None:
        return []
    title = blocks[position]
    on_page = takewhile(lambda line: line.page <= title.page + 1, document.lines)
    text = document.text[: max((line.end for line in on_page if line.page == title.page), default=0)]
    notes = [marked_text(block) for block in blocks if block.kind == "footnote"]
    under = [b for b in blocks[position:] if b.kind == "front" and b.rows[0].top > title.rows[0].top]
    above = [b for b in blocks[:position][-1:] if b.text.lower().startswith("by ")]
    return read_byline(byline_pieces(under), notes, text) or read_byline(byline_pieces(above), notes, text)


def _imprint_lines(first_page: FirstPage) -> list[str]:
    """The lines outside the body. A DOI or a venue inside the body would be that of some other work."""
    body = [block for block in first_page.blocks if _is_body(block)]
    extents = [around(block.rows) for block in body]
    notices = [block.text for block in first_page.blocks if block.kind in ("front", "footnote") and block not in body]
    outside = [row.text for row in first_page.printed if not any(box.holds_centre_of(row) for box in extents)]
    return [text for text in notices if _NOTICE.match(text)] + outside + notices


def _is_body(block: PageBlock) -> bool:
    if block.kind == "footnote":
        return block.text[0].isdigit() and bool(block.rows[0].words[0].raised)
    if block.kind != "paragraph" or _NOTICE.search(block.text):
        return block.kind in ("reference", "caption", "title")
    return _reads_as_sentences(block) or ITEM_START.match(block.text) is not None


def _mark_front_matter(blocks: list[PageBlock], title: list[PageBlock]) -> None:
    """Mark the first page's title, and the authors and addresses around it."""
    if not title:
        return
    after_title = blocks.index(title[-1]) + 1
    start = _body_start(blocks, after_title)
    front = blocks[:after_title] + _cover_byline(blocks[after_title:]) if start is None else blocks[:start]
    if start is not None:
        # The right-hand column of a grid of authors comes after the left-hand column of the body.
        ceiling = blocks[start].rows[0].top
        front += [block for block in blocks[start:] if block.rows[-1].bottom < ceiling and not _is_prose(block)]
    for block in front:
        if block.kind in _TEXT:
            block.kind = "front"
    for block in title:
        block.kind = "title"


def _cover_byline(blocks: list[PageBlock]) -> list[PageBlock]:
    return blocks[:_COVER_BLOCKS] if blocks and names_people(marked_text(blocks[0])) else []


def _body_start(blocks: list[PageBlock], first: int) -> int | None:
    """At the abstract if it is named, else at the first real paragraph or the heading above it."""
    named = any(ABSTRACT.match(block.text) for block in blocks[first:])
    for index in range(first, len(blocks)):
        block = blocks[index]
        if BODY_START.match(block.text):
            return index
        if not named and _is_prose(block):
            above = blocks[index - 1]
            is_headed = index > first and above.kind == "heading" and not _is_byline(above, index - 1 == first)
            return index - 1 if is_headed else index
    return None


def _is_byline(block: PageBlock, follows_title: bool) -> bool:
    """A heading such as "Field Notes" has the shape of a name, so one name alone is not enough."""
    text = marked_text(block)
    return follows_title and names_people(text) and (text != block.text or "," in text)


def _is_prose(block: PageBlock) -> bool:
    return block.kind == "paragraph" and has_prose(block) and _reads_as_sentences(block)


def _reads_as_sentences(block: PageBlock) -> bool:
    """Names and addresses are mostly capitalised, and end in no full stop."""
    words = block.text.split()
    lower_case = 2 * sum(word[0].islower() and "@" not in word for word in words) > len(words)
    return lower_case and (len(block.rows) > 2 or bool(SENTENCE_END.search(block.text)))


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
