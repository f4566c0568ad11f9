"""HTML files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.parser.documents import texts

PAGE = """<!DOCTYPE html>
<html><head><title>Fen notes | The Warden</title><meta name="citation_date" content="2021/03/04">
<style>p { color: red }</style><script>var heron = "<p>scripted</p>";</script></head>
<body><nav><a href="/">Home</a></nav>
<header><h1>Café notes</h1></header>
<main><p>The warden’s <b>naïve</b> count
  &amp; tally.<sup>1,2</sup></p><p hidden>Unseen.</p><!-- A comment. -->
<h2>Später</h2><ul><li>Waders</li></ul><ol start="3"><li><p>Check the tide.</p></li></ol>
<figure><table>
<thead><tr><th rowspan="2">Method</th><th colspan="2">FenBench</th></tr><tr><th>EM</th><th>F1</th></tr></thead>
<tr><td>Quillnet<sub>base</sub></td><td><b>61.2</b><sup>3</sup></td><td>70.4</td></tr>
<tr><td>Sedge<br>net</td><td></td><td>68.9</td></tr>
</table><figcaption><p>Scores in winter</p></figcaption></figure>
<details><summary>More</summary>The sluice cost £40.</details></main></body></html>
"""


def test_a_page_gives_what_a_reader_sees(read):
    document = read(PAGE.encode(), "a.html")

    assert (document.title, document.year) == ("Café notes", 2021)
    assert [(block.kind, text) for block, text in zip(document.blocks, texts(document), strict=True)] == [
        ("title", "Café notes"),
        ("paragraph", "The warden’s naïve count & tally.1,2"),
        ("heading", "Später"),
        ("paragraph", "Waders"),
        ("paragraph", "3. Check the tide."),
        ("table", "Method | FenBench\n| EM | F1\nQuillnetbase | 61.23 | 70.4\nSedge net | | 68.9"),
        ("caption", "Scores in winter"),
        ("paragraph", "More"),
        ("paragraph", "The sluice cost £40."),
    ]
    assert [document.text[slice(*extent)] for extent in document.raised + document.lowered] == ["1,2", "3", "base"]


def test_a_table_keeps_its_spans_marks_and_caption(read):
    document = read(PAGE.encode(), "a.html")

    (table,) = document.tables
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    assert (table.header_rows, document.text[slice(*table.caption)]) == (2, "Scores in winter")
    assert (cells[0, 0].rows, cells[0, 1].columns, cells[1, 1].text, cells[3, 2].text) == (2, 2, "EM", "68.9")
    assert (cells[2, 1].bold, cells[2, 1].raised, cells[2, 0].lowered) == (True, ((4, 5),), ((8, 12),))
    assert (3, 1) not in cells


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("label", ["", '<meta charset="utf-8">', '<meta charset="ISO-8859-1">'])
def test_encodings_and_stale_labels_make_no_difference(read, encoding, label):
    page = PAGE.replace("<head>", f"<head>{label}").replace("\n", "\r\n")
    assert read(page.encode(encoding), "a.htm") == read(PAGE.encode(), "a.html")


@pytest.mark.parametrize(("label", "text"), [("gb2312", "白鹭"), ("koi8-r", "Цапля"), ("Shift_JIS", "湿地の鳥")])
def test_a_declared_encoding_settles_a_text_too_short_to_guess(read, label, text):
    assert read(f'<meta charset="{label}"><p>{text}</p>'.encode(label), "a.html").text == text


@pytest.mark.parametrize(
    "page",
    [
        "<p>One heron.<p>Two herons.",
        "<form><p>One heron.</p><p>Two herons.</p></form>",
        "<html><body><p>One heron.</p></body></html><p>Two herons.</p>",
        "<table><tr><td><p>One heron.</p></td><td><p>Two herons.</p></td></tr></table>",
        "<div>" * 400 + "<p>One heron.</p><p>Two herons.</p>",
        '<?xml version="1.0" encoding="UTF-8"?><html><body><p>One heron.</p><p>Two herons.</p></body></html>',
    ],
    ids=["fragment", "form", "after the end", "layout table", "never closed", "XHTML"],
)
def test_untidy_markup_loses_no_text(read, page):
    assert texts(read(page.encode(), "a.html"), "paragraph") == ["One heron.", "Two herons."]


@pytest.mark.parametrize(
    "page",
    [
        "<title>Herons | The Warden</title><h1>The Warden</h1><h2>Herons<a href='#top'>¶</a></h2>",
        "<title>Untitled</title><p>Posted today.</p><h1>Herons</h1>",
        "<title>Herons</title><h1>Abstract</h1>",
        '<meta name="citation_title" content="Herons"><title>Journal</title><h1>Journal of Wetlands</h1>',
    ],
)
def test_the_title_is_that_of_the_page_and_not_of_its_site(read, page):
    assert read(f"{page}<p>They wait.</p>".encode(), "a.html").title == "Herons"


TAGS = ["table", "tr", "td", "th", "caption", "sup", "sub", "p", "h1", "ol", "li", "figcaption", "b", "td rowspan=9"]
SCRAPS = [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "heron", " ", "61.2", "&#xFDD8;0", "&#12;"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(SCRAPS), max_size=40), st.sampled_from(["a.html", "a.md"]))
def test_any_jumble_of_tags_gives_sound_offsets(read, scraps, filename):
    document = read(("<table><tr><td>a<td>b<tr><td>" + "".join(scraps) + "</table>").encode(), filename)

    assert "\n\n".join(texts(document)) == document.text
    assert all(document.text[cell.start : cell.end] == cell.text for table in document.tables for cell in table.cells)
    assert all(0 <= start < end <= len(document.text) for start, end in document.raised + document.lowered)
    assert not any("\ufdd0" <= character <= "\ufdef" for character in document.text)
