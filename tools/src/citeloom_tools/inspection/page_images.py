"""Page images with the boxes of blocks, table cells and citations drawn on them."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageDraw, ImageFont

from citeloom_domain.errors import BadInput, CiteloomError
from citeloom_domain.grouping import runs
from citeloom_domain.parsed import BlockKind, Box, ParsedDocument

# The longer side of an image, at which a paper's small print can still be read.
_IMAGE_PIXELS = 1500
_BLOCK_COLOURS: dict[BlockKind, str] = {
    "title": "#d00000",
    "front": "#b8860b",
    "heading": "#e85d04",
    "paragraph": "#1d4ed8",
    "caption": "#0f8b3d",
    "table": "#9d00c9",
    "figure": "#6b7280",
    "footnote": "#7f4f24",
    "reference": "#008b9e",
}
_HEADER_CELL, _BODY_CELL, _CITATION = "#ff8c0050", "#9d00c926", "#ffe60080"
# In points, so that a block's outline does not touch its letters.
_BLOCK_MARGIN = 1.5
_LABEL_PIXELS = 11


class Overlay(NamedTuple):
    box: Box
    outline: str | None = None
    fill: str | None = None
    label: str = ""


def draw_pages(source: Path, document: ParsedDocument, pages: list[int], folder: Path) -> Iterator[Path]:
    """Write an image of each page. Blocks are numbered in reading order."""
    if document.reader != "pdf":
        raise BadInput("--draw needs a PDF: other files have no page images.", code="unsupported_type")
    with closing(pypdfium2.PdfDocument(source)) as pdf:
        for number in pages:
            try:
                image, scale = _render(pdf, number)
            except pypdfium2.PdfiumError:
                continue  # The document's warnings list the damaged pages.
            _paint(image, scale, [*_cells(document, number), *_citations(document, number), *_blocks(document, number)])
            yield _save(image, folder / f"{source.stem}-{number:03}.png")


def _render(pdf: pypdfium2.PdfDocument, number: int) -> tuple[Image.Image, float]:
    with closing(pdf[number - 1]) as page:
        scale = _IMAGE_PIXELS / max(page.get_size())
        return page.render(scale=scale).to_pil().convert("RGB"), scale


def _save(image: Image.Image, path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path)
    except OSError as error:
        raise CiteloomError(f"Cannot write {path}: {error.strerror}.", code="cannot_write") from error
    return path


def _paint(image: Image.Image, scale: float, marks: list[Overlay]) -> None:
    canvas, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(_LABEL_PIXELS)
    for mark in marks:
        left, top, right, bottom = (edge * scale for edge in mark.box)
        canvas.rectangle((left, top, max(left, right), max(top, bottom)), fill=mark.fill, outline=mark.outline)
        if mark.label:
            canvas.rectangle(canvas.textbbox((right, top), mark.label, font, "rd"), fill="#ffffffd0")
            canvas.text((right, top), mark.label, mark.outline, font, "rd")


def _blocks(document: ParsedDocument, page: int) -> Iterator[Overlay]:
    for index, block in enumerate(document.blocks):
        lines = [line for line in document.lines_of(block.start, block.end) if line.page == page]
        # A paragraph that goes on in another column, or beyond a float, gets a box for each part.
        for run in runs(lines, lambda run, line: _adjoin(run[-1].box, line.box)):
            lefts, tops, rights, bottoms = zip(*(line.box for line in run), strict=True)
            margin = _BLOCK_MARGIN
            box = (min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin)
            yield Overlay(box, outline=_BLOCK_COLOURS[block.kind], label=f"{index} {block.kind}")


def _adjoin(first: Box, second: Box) -> bool:
    gap_across = max(first[0], second[0]) - min(first[2], second[2])
    gap_down = max(first[1], second[1]) - min(first[3], second[3])
    line_height = min(first[2] - first[0], first[3] - first[1])
    return min(gap_across, gap_down) < 2 * line_height and max(gap_across, gap_down) < 3 * line_height


def _cells(document: ParsedDocument, page: int) -> Iterator[Overlay]:
    for table in document.tables:
        for cell in table.cells if table.page == page else ():
            if cell.box:
                yield Overlay(cell.box, "#9d00c980", _HEADER_CELL if cell.row < table.header_rows else _BODY_CELL)


def _citations(document: ParsedDocument, page: int) -> Iterator[Overlay]:
    """Only lines have boxes, so a marker's place within its line is estimated from its offset."""
    for start, end in {(citation.start, citation.end) for citation in document.citations}:
        for line in document.lines_of(start, end):
            if line.page == page:
                left, top, right, bottom = line.box
                step = (right - left) / max(line.end - line.start, 1)
                first, last = max(start, line.start) - line.start, min(end, line.end) - line.start
                yield Overlay((left + first * step, top, left + last * step, bottom), fill=_CITATION)
