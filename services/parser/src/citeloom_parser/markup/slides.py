"""Reading a PowerPoint presentation, with a page for each slide."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape
from pptx.util import Pt

from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.markup.archive import check_archive, reporting_corruption
from citeloom_parser.markup.partition import drafts_of, slide_elements
from citeloom_parser.text import marks
from citeloom_parser.text.assembly import DraftBlock, assemble, with_title
from citeloom_parser.text.grids import GridCell

# python-pptx gives each kind of shape and XML element a class of its own.
Part = Any

_RUNNING_TEXT = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_USUAL_WIDTH, _USUAL_HEIGHT = Pt(720), Pt(540)


def read_slides(path: Path, *, max_pages: int) -> ParsedDocument:
    check_archive(path)
    rewritten = BytesIO()
    tables: dict[str, list[DraftBlock]] = {}
    with reporting_corruption("presentation"):
        deck = pptx.Presentation(str(path))
        if (count := len(deck.slides)) > max_pages:
            message = f"The presentation has {count:,} slides, and the limit is {max_pages:,}."
            raise BadInput(message, code="too_many_pages")
        for slide in deck.slides:
            _rewrite(slide, tables)
        deck.save(rewritten)
    drafts = [
        draft._replace(page=element.metadata.page_number or 1)
        for element in slide_elements(rewritten)
        for draft in drafts_of(element, tables, is_heading=marks.HEADING in element.text)
    ]
    # A slide's heading comes first wherever it is placed, and the speaker's notes last.
    drafts.sort(key=lambda draft: (draft.page, draft.kind != "heading", draft.kind == "footnote"))
    sheet = (0, 0, (deck.slide_width or _USUAL_WIDTH).pt, (deck.slide_height or _USUAL_HEIGHT).pt)
    document = assemble("pptx", with_title(drafts), sheet=sheet)
    document.page_count = max(count, 1)
    _caption_by_heading(document)
    return document


def _rewrite(slide: Part, tables: dict[str, list[DraftBlock]]) -> None:
    """Tables are taken out, since unstructured would drop their merged cells."""
    _mark_scripts(slide.element)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) and notes.text.strip():
        notes.text = marks.NOTE + notes.text
    if (title := slide.shapes.title) is not None and title.has_text_frame and title.text_frame.text.strip():
        title.text_frame.text = marks.HEADING + " ".join(title.text_frame.text.split())
    for shape in list(_shapes(slide.shapes)):
        if shape.is_placeholder and shape.placeholder_format.type in _RUNNING_TEXT:
            _remove(shape)
        elif getattr(shape, "has_table", False):
            key = f"{marks.TABLE}{len(tables)}"
            tables[key] = [DraftBlock("table", "", grid=[list(_cells(row)) for row in shape.table.rows])]
            slide.shapes.add_textbox(max(shape.left or 0, 0), max(shape.top or 0, 0), 1, 1).text_frame.text = key
            _remove(shape)
        elif shape.has_text_frame and min(shape.left or 0, shape.top or 0) < 0:
            # unstructured takes a box that only overhangs the edge to be off the slide.
            shape.left, shape.top = max(shape.left or 0, 0), max(shape.top or 0, 0)


def _shapes(shapes: Part) -> Iterator[Part]:
    for shape in shapes:
        yield from _shapes(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _remove(shape: Part) -> None:
    shape.element.getparent().remove(shape.element)


def _mark_scripts(slide: Part) -> None:
    for opening, shifted in ((marks.RAISE, "@baseline > 0"), (marks.LOWER, "@baseline < 0")):
        for text in slide.xpath(f".//a:r[a:rPr[{shifted}]]/a:t"):
            text.text = f"{opening}{text.text or ''}{marks.END}"


def _cells(row: Part) -> Iterator[GridCell]:
    for cell in row.cells:
        if not cell.is_spanned:
            runs = [run for paragraph in cell.text_frame.paragraphs for run in paragraph.runs]
            yield GridCell(marks.BOLD * bool(runs and runs[0].font.bold) + cell.text, cell.span_height, cell.span_width)


def _caption_by_heading(document: ParsedDocument) -> None:
    """A table on a slide seldom has a caption. The slide's heading says what it shows."""
    headings = {
        document.locate(start, end).page: (start, end)
        for kind, start, end in document.blocks
        if kind in ("title", "heading")
    }
    for table in document.tables:
        table.caption = table.caption or headings.get(table.page)
