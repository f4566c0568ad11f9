"""Reading a web page. It is first rewritten wherever unstructured would pass over text."""

import re

import lxml.html
from lxml import etree
from lxml.html import HtmlElement

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.encodings import decode
from citeloom_parser.characters import normalise
from citeloom_parser.markup.partition import drafts_of, html_elements
from citeloom_parser.text import marks
from citeloom_parser.text.assembly import DraftBlock, assemble, with_title
from citeloom_parser.text.html_tables import parse_html, prepend, read_table, rows_of

_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_CHARSET_REACH = 4096
_TITLE_CANDIDATES = 5
_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE_FIELDS = ("citation_publication_date", "citation_date", "dc.date", "article:published_time", "date")
# unstructured skips the first two, reads nothing outside the third, and runs the others into their neighbours.
_PLAIN_BLOCKS = ("figure", "form", "main", "figcaption", "details", "summary", "fieldset", "legend")
_TABLE_PARTS = ("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th")
# unstructured's parser stops silently at 256 levels, which a page with unclosed tags can reach.
_MAX_DEPTH = 100


def read_html(data: bytes) -> ParsedDocument:
    declared = _CHARSET.search(data, 0, _CHARSET_REACH)
    root = parse_html(marks.without_marks(decode(data, declared[1].decode() if declared else None)))
    fields = {
        (meta.get("name") or meta.get("property") or "").lower(): meta.get("content") for meta in root.iter("meta")
    }
    title = marks.unmark(fields.get("citation_title") or root.findtext(".//title") or "").text
    tables = _rewrite(root)
    elements = html_elements(lxml.html.tostring(root, encoding="unicode"))
    drafts = [draft for each in elements for draft in drafts_of(each, tables, is_heading=each.category == "Title")]
    document = assemble("html", _with_title(drafts, title, is_stated="citation_title" in fields), title=title)
    years = (_YEAR.search(fields.get(name) or "") for name in _DATE_FIELDS)
    document.year = next((int(year[0]) for year in years if year), None)
    return document


def _with_title(drafts: list[DraftBlock], title: str, *, is_stated: bool) -> list[DraftBlock]:
    """The <title> often adds the site's name, and the first <h1> may be only that. A heading in both is surest."""
    opening = [index for index, draft in enumerate(drafts) if draft.kind == "heading"][:_TITLE_CANDIDATES]
    texts = {index: marks.unmark(drafts[index].text).text.casefold() for index in opening}
    repeated = [index for index in opening if texts[index] and title.casefold().startswith(texts[index])]
    top = [index for index in opening if drafts[index].level == 1 and not is_stated]
    if candidates := repeated or top:
        index = candidates[0]
        return drafts[:index] + with_title(drafts[index : index + 1]) + drafts[index + 1 :]
    return drafts if title else with_title(drafts)


def _rewrite(root: HtmlElement) -> dict[str, list[DraftBlock]]:
    """Returns the tables, which are taken out."""
    for control in root.xpath("body//nav | body//*[@role='navigation'] | body//a[. = '¶' or . = '#']"):
        control.drop_tree()
    tables = _take_tables(root)
    for caption in root.iter("figcaption"):
        _prepend_to_text(caption, marks.CAPTION)
    for numbered in root.iter("ol"):
        start = numbered.get("start", "")
        for number, item in enumerate(numbered.findall("li"), int(start[:9]) if start.isdecimal() else 1):
            _prepend_to_text(item, f"{number}. ")
    for element in list(root.iter(*_PLAIN_BLOCKS, *_TABLE_PARTS)):
        element.tag = "div"
    _flatten(root)
    return tables


def _take_tables(root: HtmlElement) -> dict[str, list[DraftBlock]]:
    tables: dict[str, list[DraftBlock]] = {}
    for table in [table for table in root.iter("table") if _holds_data(table)]:
        key = f"{marks.TABLE}{len(tables)}"
        tables[key] = read_table(table)
        table.clear(keep_tail=True)
        table.tag, table.text = "p", key
    return tables


def _holds_data(table: HtmlElement) -> bool:
    """Older pages and emails use tables to lay out their prose."""
    if table.get("role") == "presentation" or table.xpath(".//table | .//td//h1 | .//td//h2 | .//td//h3"):
        return False
    rows = rows_of(table)
    return len(rows) > 1 and any(len(row) > 1 for row in rows)


def _prepend_to_text(element: HtmlElement, text: str) -> None:
    """Prepends inside the first child with text, so that the addition does not become a paragraph of its own."""
    while len(element) and not (element.text or "").strip() and element[0].text_content().strip():
        element = element[0]
    prepend(element, text)


def _flatten(root: HtmlElement) -> None:
    wrappers, depth = [], 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if event == "start" and depth > _MAX_DEPTH and len(element):
            wrappers.append(element)
    for wrapper in wrappers:
        wrapper.tag, wrapper.text = "unwrapped", " " + normalise(wrapper.text or "")
    etree.strip_tags(root, "unwrapped")
