"""HTML tables as grids. unstructured would drop their spans, and part each superscript from its value."""

import re

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from citeloom_parser.characters import normalise
from citeloom_parser.text import marks
from citeloom_parser.text.assembly import DraftBlock
from citeloom_parser.text.grids import Grid, GridCell

_NOT_TEXT = ("script", "style", "noscript", "template", "svg", "iframe", "object", "select", "annotation", "del")
_BREAKS = ("br", "p", "div", "li", "tr", "td", "th")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPAN = re.compile(r"\s*0*([1-9]\d{0,3})")
# lxml drops what follows these closing tags, but a browser shows it.
_DOCUMENT_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_html(source: str) -> HtmlElement:
    """The tree of what a browser would show, with superscripts and subscripts marked."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_DOCUMENT_END.sub("", source).encode(errors="ignore"), parser)
    if root is None:
        return lxml.html.Element("html")
    for element in root.xpath("body//*[@hidden or @style]"):
        if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
            element.drop_tree()
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for element in root.iter("sup", "sub"):
        prepend(element, marks.RAISE if element.tag == "sup" else marks.LOWER)
        element.tail = marks.END + normalise(element.tail or "")
    return root


def prepend(element: HtmlElement, text: str) -> None:
    # lxml reads control characters, but refuses to have them written back.
    element.text = text + normalise(element.text or "")


def tables_in(source: str) -> list[DraftBlock]:
    return [draft for table in parse_html(source).xpath("//table[not(ancestor::table)]") for draft in read_table(table)]


def read_table(table: HtmlElement) -> list[DraftBlock]:
    """The table, after its caption if it has one."""
    for element in table.iter(*_BREAKS):
        prepend(element, " ")
        element.tail = " " + normalise(element.tail or "")
    grid: Grid = [[_cell(cell) for cell in row.xpath("td | th")] for row in rows_of(table)]
    caption = " ".join(table.xpath("string(caption)").split())
    return [DraftBlock("caption", caption)] * bool(caption) + [
        DraftBlock("table", "", grid=grid, under_caption=bool(caption))
    ]


def rows_of(table: HtmlElement) -> list[HtmlElement]:
    """A footer may be written before the body, and is shown after it."""
    return [*table.xpath("thead/tr"), *table.xpath("tr | tbody/tr | form/tr"), *table.xpath("tfoot/tr")]


def _cell(cell: HtmlElement) -> GridCell:
    text = cell.text_content().strip()
    bold = cell.xpath("string(.//b | .//strong)").strip()
    in_header = cell.tag == "th" or cell.getparent().getparent().tag == "thead"
    marked = marks.BOLD * bool(bold and text.startswith(bold)) + marks.HEADER_CELL * in_header + text
    return GridCell(marked, _span(cell, "rowspan"), _span(cell, "colspan"))


def _span(cell: HtmlElement, attribute: str) -> int:
    number = _SPAN.match(cell.get(attribute, ""))
    return int(number[1]) if number else 1
