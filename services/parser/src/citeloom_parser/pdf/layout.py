"""The layout steps in order: from loaded pages to classified blocks in reading order."""

from collections import Counter
from collections.abc import Iterator

from citeloom_domain import limits
from citeloom_domain.limits import LeftOut
from citeloom_parser.pdf.blocks import cut_blocks
from citeloom_parser.pdf.columns import order_columns
from citeloom_parser.pdf.furniture import Furniture
from citeloom_parser.pdf.kinds import classify
from citeloom_parser.pdf.ligatures import Ligatures
from citeloom_parser.pdf.line_numbers import drop_line_numbers
from citeloom_parser.pdf.model import Frame, LayoutPage, PageBlock, TextRow
from citeloom_parser.pdf.rows import build_fragments, is_prose
from citeloom_parser.pdf.tables.detector import PageTables

# Reference lists and appendices in small print can outweigh the body, so the opening pages count for more.
_OPENING_PAGES = 4
_OPENING_WEIGHT = 4
_PROSE_WEIGHT = 10


class Layout:
    """Lays out a document in batches of pages, since running heads and the body size show only across pages."""

    def __init__(self, page_count: int) -> None:
        self._ligatures = Ligatures()
        self._furniture = Furniture(page_count)
        self._sizes: Counter[float] = Counter()
        self.left_out = LeftOut()

    @property
    def body_size(self) -> float:
        return max(self._sizes, key=self._sizes.__getitem__, default=0.0)

    def arrange(self, pages: list[LayoutPage]) -> Iterator[tuple[LayoutPage, list[PageBlock]]]:
        self._ligatures.restore([frame for page in pages for frame in page.frames])
        fragments = [[self._survey(page, frame) for frame in page.frames] for page in pages]
        for page, by_frame in zip(pages, fragments, strict=True):
            frames = list(zip(page.frames, by_frame, strict=True))
            blocks = []
            for index, (frame, parts) in enumerate(frames):
                blocks += self._blocks(page, frame, parts, frames[index + 1 :])
            # Only a table needs a warning. A chart's first marks are enough to show where it is.
            if page.has_unread_shapes and any(block.kind == "table" for block in blocks):
                self.left_out.add(limits.PAGE_SHAPES, page=page.number)
            yield page, blocks

    def _survey(self, page: LayoutPage, frame: Frame) -> list[TextRow]:
        fragments = build_fragments(drop_line_numbers(frame.words))
        self._furniture.learn(page.number, frame, fragments)
        weight = _OPENING_WEIGHT if page.number <= _OPENING_PAGES else 1
        for fragment in fragments:
            self._sizes[fragment.style.size] += (
                weight * len(fragment.text) * (_PROSE_WEIGHT if is_prose(fragment) else 1)
            )
        return fragments

    def _blocks(
        self, page: LayoutPage, frame: Frame, fragments: list[TextRow], turned: list[tuple[Frame, list[TextRow]]]
    ) -> list[PageBlock]:
        body_size = self.body_size
        tables = PageTables(frame, page.number, body_size, turned, self.left_out)
        columns = order_columns(self._furniture.remove(frame, tables.take_ruled(fragments), body_size), frame.rules)
        blocks = tables.complete(classify(cut_blocks(columns, frame, page.number, body_size), frame, body_size))
        if frame is not page.frames[0]:
            # Text that runs across the page's main direction is never part of its prose.
            for block in blocks:
                block.kind = "figure" if block.kind in ("paragraph", "heading") else block.kind
        return blocks
