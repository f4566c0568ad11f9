"""What the parser read from one source. Later stages work from this, never from the file.

All offsets count characters of `ParsedDocument.text`. Pages count from 1. A box is
(left, top, right, bottom) in points from the top left corner of the page as it is displayed.
"""

from citeloom_domain.parsed.document import READ_BY_OCR, Notice, ParsedDocument
from citeloom_domain.parsed.spans import Block, BlockKind, Box, Extent, Line, Passage, Span

__all__ = ["READ_BY_OCR", "Block", "BlockKind", "Box", "Extent", "Line", "Notice", "ParsedDocument", "Passage", "Span"]
