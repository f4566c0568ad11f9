"""What the first page says of the document: its title, authors and imprint, and where its front matter ends."""

import re
from itertools import takewhile
from typing import NamedTuple

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.parsed.paper import Author, Header
from citeloom_parser.paper.header.abstract import ABSTRACT
from citeloom_parser.paper.header.byline import names_people, read_byline
from citeloom_parser.paper.header.imprint import find_date, find_own_arxiv_id, find_own_doi, find_venue
from citeloom_parser.pdf.blocks import ITEM_START, SENTENCE_END
from citeloom_parser.pdf.byline import byline_pieces, marked_text
from citeloom_parser.pdf.kinds import has_prose
from citeloom_parser.pdf.model import LayoutPage, PageBlock, TextRow, around
from citeloom_parser.pdf.rows import build_fragments
from citeloom_parser.pdf.title import BODY_START, part_from_byline, title_blocks

_METADATA_YEAR = re.compile(r"(?:D:)?((?:19|20)\d\d)")
_NOTICE = re.compile(r"©|\b(?:Copyright|Published|Proceedings of|Preprint|Accepted)\b")
_FOOTNOTE_MARKS = " *∗†‡⋆"
_TEXT = ("paragraph", "heading", "table")
# On a page with no body text, such as a cover, this many blocks under the title may name the authors.
_COVER_BLOCKS = 4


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
