"""Where a quote is in a document, and the boxes that a viewer draws over it."""

import regex
from rapidfuzz import fuzz

from citeloom_domain.parsed import Box, Extent, Line, ParsedDocument

# Out of 100. A quote may have been shortened, or have had its citation marks taken out.
MIN_LIKENESS = 80
ELLIPSIS = regex.compile(r"^(?:…|\.\.\.)\s*|\s*(?:…|\.\.\.)$")
# Only a line's box is stored, so a place within it is estimated from how wide its letters usually are.
NARROW, NARROW_WIDTH = frozenset(" .,:;'’!|()[]-fijlrtI"), 0.6
WIDE, WIDE_WIDTH = regex.compile(r"[\p{Lu}mw%]"), 1.45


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
    close = fuzz.partial_ratio_alignment(" ".join(words), parsed.text[start:end], score_cutoff=MIN_LIKENESS)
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
