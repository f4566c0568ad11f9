"""Reference lists, and the sentences that cite their entries."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.citing import FILLER, hanging, marked, titled, with_abstract
from tests.unit.parser.documents import texts

SUBJECTS = ["herons", "eels", "newts", "mayflies", "willows", "orchids"]
ENTRIES = [f"M. Oskeby and T. Reed. Counting {subject}. Fen Letters, {2011 + n}." for n, subject in enumerate(SUBJECTS)]
NUMBERED = [f"[{n}] {entry}" for n, entry in enumerate(ENTRIES, 1)]
NAMED = [
    "Marrow, I. (2018). Peat. Fen Letters.",
    "Oskeby, M., & Reed, T. (2019). Eels. Fen Letters.",
    "Oskeby, M., Reed, T., & Marrow, I. (2019a). Herons. Fen Letters.",
    "Oskeby, M., Marrow, I., & Reed, T. (2019b). Newts. Fen Letters.",
    "Reed, T. (2019). Willows. Fen Letters.",
    "van der Sluis, É., & Marrow, I. (2020). Sluices. Fen Letters.",
]


def markdown(read, body, entries, glue="\n"):
    return read(f"# Marsh Birds\n\n## Method\n\n{body}\n\n## References\n\n{glue.join(entries)}\n".encode(), "a.md")


def cited(document):
    return [citation.reference + 1 for citation in document.citations]


def sentences(document):
    return [document.text[slice(*citation.sentence)] for citation in document.citations]


def titles(document):
    return [reference.title for reference in document.references]


@pytest.mark.parametrize(
    ("marker", "numbers"),
    [
        ("[2]", [2]),
        ("[1, 3–5]", [1, 3, 4, 5]),
        ("[2]–[4]", [2, 3, 4]),
        ("[3, p. 12]", [3]),
        ("(1, 2)", [1, 2]),
        ("[0, 1]", []),
        ("x ∈ [1, 2]", []),
        ("the range [1, 5]", []),
        ("[2, 64]", []),
    ],
)
def test_numbers_cite_entries_but_intervals_do_not(read, marker, numbers):
    document = markdown(read, f"Birds wade. We count as in {marker} daily. Eels swim.", NUMBERED)
    assert cited(document) == numbers
    assert set(sentences(document)) <= {f"We count as in {marker} daily."}


@pytest.mark.parametrize(
    ("marker", "numbers"),
    [
        ("(Marrow, 2018; Reed 2019)", [1, 5]),
        ("Oskeby and Reed (2019)", [2]),
        ("[Oskeby et al., 2019a,b]", [3, 4]),
        ("Oskeby et al. (2019b, 2019a)", [4, 3]),
        ("Marrow’s (2018) way", [1]),
        ("(see van der Sluis & Marrow, 2020, p. 4)", [6]),
        ("Reed in 2019", []),
        ("(Quennell, 2019)", []),
    ],
)
@pytest.mark.parametrize("glue", ["\n", "\n\n"])
def test_names_and_years_cite_entries(read, marker, numbers, glue):
    document = markdown(read, f"Birds wade. We count as {marker} did. Eels swim.", NAMED, glue)
    assert cited(document) == numbers
    assert set(sentences(document)) <= {f"We count as {marker} did."}


@given(st.lists(st.sets(st.integers(1, 6), min_size=1), min_size=1, max_size=4), st.sampled_from([",", ", ", "; "]))
def test_every_number_of_every_group_is_found_with_its_own_sentence(read, groups, comma):
    written = [(f"Pool {n} is deep [{comma.join(map(str, group))}].", group) for n, group in enumerate(groups)]
    document = markdown(read, " ".join(sentence for sentence, _ in written), NUMBERED)
    assert list(zip(sentences(document), cited(document), strict=True)) == [
        (sentence, number) for sentence, group in written for number in group
    ]


def test_tags_and_table_rows(read):
    entries = [f"[OR1{n}] {entry}" for n, entry in enumerate(ENTRIES, 1)]
    document = markdown(read, "| Way | Birds |\n|---|---|\n| Hide [OR12, OR14] | 61 |\n| Boat | 12 |", entries)
    assert cited(document) == [2, 4]
    assert all("Hide" in row and "Boat" not in row for row in sentences(document))


def test_each_chapter_cites_its_own_list(read):
    chapter = "## Pools\n\nWe count [1].\n\n## References\n\n[1] {}\n\n"
    document = read(("# Marsh\n\n" + "".join(map(chapter.format, ENTRIES[:2]))).encode(), "a.md")
    assert cited(document) == [1, 2]


def test_a_numbered_list_of_steps_is_no_reference_list(read):
    document = read(b"# Plan\n\n1. Open the sluice in 2019.\n2. Count the eels in 2020.\n3. Close it in 2021.", "a.md")
    assert document.references == []


def test_raised_numbers_cite_but_exponents_and_footnote_marks_do_not(read):
    sheet = with_abstract(titled("Marsh Birds in Winter"))
    marked(
        sheet, 72, 300, ["Herons wade in the pools.", "^2,4–5", " Each pool covers 9 m", "^3", " or 10", "^6", " cups."]
    )
    marked(sheet, 72, 312, ["Our notes", "^1", " are open to anyone who asks the wardens for them."])
    marked(sheet, 72, 720, ["^1", "They are kept in the pump house."], size=8)
    sheet.next_page().text(72, 80, "References", "Times-Bold", 12)
    hanging(sheet, 72, 100, [[f"{n}. {entry}"] for n, entry in enumerate(ENTRIES, 1)])
    document = read(sheet.pdf())
    assert cited(document) == [2, 4, 5]
    assert set(sentences(document)) == {"Herons wade in the pools.2,4–5"}


def test_hanging_entries_run_across_pages_and_stop_at_the_appendix(read):
    entries = [
        [f"Maren Oskeby and Tobin Reed. {2011 + n}. Counting", f"{s}. In Fen Letters."] for n, s in enumerate(SUBJECTS)
    ]
    sheet = with_abstract(titled("Marsh Birds in Winter"))
    sheet.text(72, 500, "References", "Times-Bold", 12)
    hanging(sheet, 72, 520, [*entries[:2], entries[2][:1]])
    sheet.next_page().text(84, 200, entries[2][1])
    hanging(sheet, 72, 212, entries[3:])
    sheet.lines(72, 340, ["Table 4: Birds that were counted in each pool during the winter."])
    sheet.text(72, 400, "A Further Counts", "Times-Bold", 12)
    document = read(sheet.lines(72, 420, FILLER).pdf())

    assert titles(document) == [f"Counting {subject}" for subject in SUBJECTS]
    assert [p.heading for p in document.passages if p.kind == "caption"] == [None]
    last = document.sections[-1]
    assert (last.number, last.title, last.appendix) == ("A", "Further Counts", True)


def test_a_list_with_no_heading_is_found_and_its_blocks_are_marked(read):
    sheet = with_abstract(titled("Marsh Birds in Winter"))
    hanging(sheet, 72, 400, [[entry] for entry in NUMBERED])
    document = read(sheet.pdf())
    assert texts(document, "reference") == NUMBERED
    assert len(document.references) == len(NUMBERED)
