"""Where a quote or an item of evidence is in its document, and the boxes that a viewer draws over it."""

import asyncio

import regex
from pydantic import BaseModel, Field
from rapidfuzz import fuzz

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.parsed import Box, Extent, Line, ParsedDocument
from citeloom_query_api.library.documents.intake import PDF
from citeloom_query_api.library.documents.records import read_properties

QUERIES = queries_beside(__file__)
CONTEXT_CHARACTERS = 1500
# Out of 100. A quote may have been shortened, or have had its citation marks taken out.
MIN_SIMILARITY = 80
ELLIPSIS = regex.compile(r"^(?:…|\.\.\.)\s*|\s*(?:…|\.\.\.)$")
# Only a line's box is stored, so a place within it is estimated from how wide its letters usually are.
NARROW, NARROW_WIDTH = frozenset(" .,:;'’!|()[]-fijlrtI"), 0.6
WIDE, WIDE_WIDTH = regex.compile(r"[\p{Lu}mw%]"), 1.45


class Mark(BaseModel):
    page: int
    box: Box


class Excerpt(BaseModel):
    before: str
    text: str = Field(description="Empty if nothing was found.")
    after: str


class Place(BaseModel):
    title: str
    filename: str
    paper_id: str | None
    is_pdf: bool
    page: int
    marks: list[Mark] = Field(description="A result's cell, or each printed line of a quote. Only a PDF has any.")
    excerpt: Excerpt


async def locate_evidence(workspace: Workspace, document_id: str, page: int, quote: str, node_id: str) -> Place:
    document = await read_properties(workspace.graph, document_id)
    content = await workspace.files.read(document["parsed_file"]) if document.get("parsed_file") else None
    items = await workspace.graph.read(QUERIES["read_item"], id=node_id, document_id=document_id) if node_id else []
    return await asyncio.to_thread(_place, document, content, next(iter(items), None), quote, page)


def _place(document: Row, content: bytes | None, item: Row | None, quote: str, page: int) -> Place:
    parsed = ParsedDocument.model_validate_json(content) if content else ParsedDocument(reader="none", text="")
    extent = (item["start"], item["end"]) if item else find_quote(parsed, quote, page)
    if item and item["cell"]:
        marks = [Mark(page=item["page"], box=item["cell"])]
    else:
        marks = [Mark(page=number, box=box) for number, box in line_boxes(parsed, *extent)] if extent else []
    return Place(
        title=document.get("title") or document["filename"],
        filename=document["filename"],
        paper_id=document.get("paper_id"),
        is_pdf=document["media_type"] == PDF,
        page=marks[0].page if marks else min(page, document.get("pages") or 1),
        marks=marks,
        excerpt=_excerpt(parsed.text, extent or (0, 0)),
    )


def _excerpt(text: str, extent: Extent) -> Excerpt:
    start, end = extent
    before, after = text[max(0, start - CONTEXT_CHARACTERS) : start], text[end : end + CONTEXT_CHARACTERS]
    return Excerpt(before=before, text=text[start:end], after=after)


def find_quote(parsed: ParsedDocument, quote: str, page: int | None) -> Extent | None:
    """Its words as they are, on that page if they are there. Failing that, the closest words on that page."""
    words = ELLIPSIS.sub("", quote.strip()).split()
    if not words:
        return None
    start, end = _page_extent(parsed, page)
    pattern = regex.compile(r"\s+".join(map(regex.escape, words)))
    anywhere = (each for each in pattern.finditer(parsed.text) if each.end() > start and each.start() < end)
    if match := next(anywhere, None) or pattern.search(parsed.text):
        return match.span()
    close = fuzz.partial_ratio_alignment(" ".join(words), parsed.text[start:end], score_cutoff=MIN_SIMILARITY)
    return (start + close.dest_start, start + close.dest_end) if close else None


def _page_extent(parsed: ParsedDocument, page: int | None) -> Extent:
    lines = [line for line in parsed.lines if line.page == page]
    if not lines:
        return 0, len(parsed.text)
    return min(line.start for line in lines), max(line.end for line in lines)


def line_boxes(parsed: ParsedDocument, start: int, end: int) -> list[tuple[int, Box]]:
    """A page and a box for each printed line of the stretch."""
    return [(line.page, _part_of(parsed.text, line, start, end)) for line in parsed.lines_of(start, end)]


def _part_of(text: str, line: Line, start: int, end: int) -> Box:
    left, top, right, bottom = line.box
    whole = _width(text[line.start : line.end])
    # A line that runs up or down the page is marked whole.
    if not whole or bottom - top > right - left:
        return line.box
    scale = (right - left) / whole
    before, after = _width(text[line.start : max(start, line.start)]), _width(text[min(end, line.end) : line.end])
    return round(left + before * scale, 1), top, round(right - after * scale, 1), bottom


def _width(text: str) -> float:
    return sum(NARROW_WIDTH if letter in NARROW else WIDE_WIDTH if WIDE.match(letter) else 1 for letter in text)
