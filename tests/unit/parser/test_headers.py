"""Titles, authors, imprints and sections."""

import pytest

from tests.support.citing import FILLER, citing_pdf, marked, titled, with_abstract
from tests.support.pdfs import Sheet

TITLE = "Counting Herons from Sluice Gates"
COLLEGE, INSTITUTE = "Withy Cross College", "Lowmarsh Institute of Technology"


def authors(document):
    assert all(document.text[a.start : a.end].lower() == a.name.lower() for a in document.header.authors)
    return [(author.name, author.affiliations) for author in document.header.authors]


def test_marks_tie_authors_to_addresses(read):
    sheet = titled(TITLE)
    marked(sheet, 72, 110, ["Maren OSKEBY", "^a,*", ", Emile van der Sluis", "^a,b", " and Tobin"], size=12)
    marked(sheet, 72, 124, ["Reed", "^b"], size=12)
    marked(sheet, 72, 144, ["^a", COLLEGE + ", ", "^b", INSTITUTE])
    sheet.text(72, 158, "{oskeby, reed}@example.org")
    assert authors(read(with_abstract(sheet).pdf())) == [
        ("Maren Oskeby", [COLLEGE]),
        ("Emile van der Sluis", [COLLEGE, INSTITUTE]),
        ("Tobin Reed", [INSTITUTE]),
    ]


@pytest.mark.parametrize("font", ["Times-Bold", "Times-Roman"])
def test_in_a_grid_each_author_has_the_address_beneath(read, font):
    sheet = titled(TITLE)
    grid = [(72, 110, "Maren Oskeby", COLLEGE), (330, 110, "Tobin Reed", INSTITUTE), (72, 165, "Bo Ng", INSTITUTE)]
    for x, y, name, address in grid:
        sheet.text(x, y, name, font)
        sheet.lines(x, y + 12, [address, "Long Marsh", "warden@example.org"])
    assert authors(read(with_abstract(sheet, 240).pdf())) == [
        (name, [f"{address}, Long Marsh"]) for *_, name, address in grid
    ]


def test_degrees_and_memberships_are_not_names(read):
    byline = "Maren Oskeby, Senior Member, IEEE, Tobin Reed, PhD, and Bo Ng"
    assert [name for name, _ in authors(read(citing_pdf(TITLE, byline)))] == ["Maren Oskeby", "Tobin Reed", "Bo Ng"]


def test_a_scanned_byline_has_misread_marks_and_the_size_of_its_title(read):
    sheet = Sheet().lines(72, 80, [TITLE.upper(), "Maren Oskeby! Tobin O’Reed? Bo Ong’", f"'{COLLEGE}"], size=12)
    document = read(with_abstract(sheet).pdf())
    assert document.title == TITLE.upper()
    assert [author.name for author in document.header.authors] == ["Maren Oskeby", "Tobin O’Reed", "Bo Ong"]


def test_a_subtitle_is_not_an_author(read):
    sheet = titled(TITLE)
    sheet.text(72, 104, "Winter Surveys", "Times-Italic", 13)
    sheet.text(72, 130, "Maren Oskeby[0000-0001-2345-6789] and Tobin Reed", size=11)
    names = [name for name, _ in authors(read(with_abstract(sheet).pdf()))]
    assert names == ["Maren Oskeby", "Tobin Reed"]


def test_a_journals_name_in_larger_type_is_not_the_title(read):
    sheet = titled(TITLE)
    sheet.text(72, 24, "Wetland Ecology Letters 12 (2019) 11-19", size=8)
    sheet.text(72, 48, "Wetland Ecology Letters", size=20)
    document = read(with_abstract(sheet).pdf())
    assert (document.title, document.header.venue) == (TITLE, "Wetland Ecology Letters")


@pytest.mark.parametrize(
    ("imprint", "field", "value"),
    [
        ("arXiv:2103.01234v2 [cs.CL] 4 Mar 2021", "arxiv_id", "2103.01234"),
        ("arXiv:2103.01234v2 [cs.CL] 4 Mar 2021", "date", "2021-03-04"),
        ("Received 2 May 2018; Published: June 7, 2019", "date", "2019-06-07"),
        ("https://doi.org/10.5555/FEN.2031", "doi", "10.5555/fen.2031"),
        ("Proceedings of the Fen Workshop, pages 11-19", "venue", "Proceedings of the Fen Workshop"),
    ],
)
def test_the_imprint(read, imprint, field, value):
    assert getattr(read(citing_pdf(TITLE, imprint=imprint)).header, field) == value


def test_a_cited_doi_on_the_first_page_is_not_the_papers_own(read):
    document = read(citing_pdf(TITLE, entries=[["M. Oskeby. Eels. Fen Letters, 2011. doi:10.5555/eel"]]))
    assert (document.header.doi, document.references[0].doi) == (None, "10.5555/eel")


def test_a_slide_has_no_authors(read):
    sheet = titled("Wading Birds")
    sheet.lines(72, 130, ["Part Two", "Why they stand still"], size=12)
    assert read(sheet.pdf()).header.authors == []


def test_a_markdown_paper_has_a_header_and_a_note_has_none(read):
    top = f"# {TITLE}\n\nMaren Oskeby^1^, Tobin Reed^2^\n\n^1^{COLLEGE}\n\n^2^{INSTITUTE}\n\n"
    paper = read(f"{top}## Abstract\n\nWe count herons.\n\n## Method\n\nBy eye.".encode(), "a.md")
    assert authors(paper) == [("Maren Oskeby", [COLLEGE]), ("Tobin Reed", [INSTITUTE])]
    assert paper.text[slice(*paper.header.abstract)] == "We count herons."
    assert read(f"{top}Buy boots.".encode(), "a.md").header.authors == []


@pytest.mark.parametrize("numbers", [("1", "2", "2.1", "2.2", "3"), ("I.", "II.", "A.", "B.", "III.")])
def test_sections_form_a_tree(read, numbers):
    sheet = titled(TITLE)
    for row, (number, name) in enumerate(zip(numbers, ["Aims", "Ways", "Hides", "Boats", "Counts"], strict=True)):
        sheet.text(72, 130 + 80 * row, f"{number} {name}", "Times-Bold", 12)
        sheet.lines(72, 150 + 80 * row, FILLER)
    assert [(section.title, section.level, section.parent) for section in read(sheet.pdf()).sections] == [
        ("Aims", 1, None),
        ("Ways", 1, None),
        ("Hides", 2, 1),
        ("Boats", 2, 1),
        ("Counts", 1, None),
    ]
