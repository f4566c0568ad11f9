"""Where a paper's abstract is."""

import re
from itertools import takewhile

from citeloom_domain.parsed import Block, Extent, ParsedDocument

ABSTRACT = re.compile(r"[*_]*(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t)\b(?! [a-z])|摘\s*要")
_SUMMARY = re.compile(r"(?:\d\. ?)?summary", re.IGNORECASE)
_AFTER_LABEL = re.compile(r"[\s.:—–*_-]*")
_KEYWORDS = re.compile(r"\W*(?:key ?words|index terms|ccs concepts|pacs|关键词)", re.IGNORECASE)
_OPENING_BLOCKS = 60
_MIN_UNNAMED_CHARS = 200
_MAX_CHARS = 4000


def find_abstract(document: ParsedDocument) -> Extent | None:
    """Under or after its name, or else the first paragraph of a paper that has authors and no heading before it."""
    text, blocks = document.text, document.blocks[:_OPENING_BLOCKS]
    for index, block in enumerate(blocks):
        label = ABSTRACT.match(text, block.start) or _SUMMARY.fullmatch(text, block.start, block.end)
        if not label or (label.re is _SUMMARY and not document.header.authors):
            continue
        gap = _AFTER_LABEL.match(text, label.end(), block.end)
        start = gap.end() if gap else label.end()
        return (start, block.end) if start < block.end else _paragraphs(text, blocks[index + 1 :])
    opening = takewhile(lambda block: block.kind != "heading", blocks if document.header.authors else [])
    long = (block for block in opening if block.kind == "paragraph" and block.end - block.start >= _MIN_UNNAMED_CHARS)
    return next(((block.start, block.end) for block in long), None)


def _paragraphs(text: str, blocks: list[Block]) -> Extent | None:
    first = next((at for at, block in enumerate(blocks) if block.kind in ("paragraph", "heading")), len(blocks))
    run = list(takewhile(lambda b: b.kind == "paragraph" and not _KEYWORDS.match(text, b.start), blocks[first:]))
    if not run:
        return None
    return run[0].start, max(block.end for block in run if block is run[0] or block.end - run[0].start <= _MAX_CHARS)
