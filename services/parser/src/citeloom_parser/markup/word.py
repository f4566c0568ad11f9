"""Reading a Word document. Its pages depend on the program that shows it, so it counts as one."""

import re
from io import BytesIO
from pathlib import Path

import docx

from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.markup.archive import check_archive, reporting_corruption
from citeloom_parser.markup.partition import Element, drafts_of, word_elements
from citeloom_parser.markup.word_xml import rewrite
from citeloom_parser.text import marks
from citeloom_parser.text.assembly import DraftBlock, assemble, is_caption, with_title
from citeloom_parser.text.html_tables import tables_in

_RUNNING_TEXT = ("Header", "Footer")
_CONTENTS_STYLE = re.compile(r"toc \d", re.IGNORECASE)
_MAX_BOLD_HEADING_CHARS = 120


def read_word(path: Path) -> ParsedDocument:
    check_archive(path)
    rewritten = BytesIO()
    with reporting_corruption("Word document"):
        source = docx.Document(str(path))
        rewrite(source)
        source.save(rewritten)
    drafts = [draft for element in word_elements(rewritten) for draft in _drafts(element)]
    return assemble("docx", with_title(drafts))


def _drafts(element: Element) -> list[DraftBlock]:
    style = element.metadata.style_name or ""
    if element.category in _RUNNING_TEXT or _CONTENTS_STYLE.fullmatch(style):
        return []
    if element.category == "Table":
        return tables_in(element.metadata.text_as_html or "") or [DraftBlock("table", element.text)]
    text = marks.single_spaced(element.text)
    if style in ("Title", "Subtitle", "Caption"):
        return [DraftBlock("title" if style == "Title" else "front" if style == "Subtitle" else "caption", text)]
    is_heading = element.category == "Title" or marks.HEADING in text or _is_bold_heading(element)
    return drafts_of(element, {}, is_heading=is_heading)


def _is_bold_heading(element: Element) -> bool:
    """Many writers make a heading with the bold button, and not with a style."""
    text = marks.unmark(element.text).text
    is_short = len(text) <= _MAX_BOLD_HEADING_CHARS and text[-1:] not in ".,;!。"
    return marks.BOLD in element.text and is_short and not is_caption(text)
