"""Finding a quote in a document, and the boxes over it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.parsed import Line, ParsedDocument
from citeloom_query_api.library.documents.evidence import find_quote, line_boxes

LINES = ("Eels swim (at night). Pike hunt", "by day, near the weir.", "Eels swim (at night).")


def document():
    lines, start = [], 0
    for text, page, top in zip(LINES, (1, 1, 2), (100, 112, 100), strict=True):
        lines.append(Line(start, start + len(text), page, (50, top, 250, top + 10)))
        start += len(text) + 1
    return ParsedDocument(reader="pdf", text="\n".join(LINES), lines=lines, page_count=2)


@pytest.mark.parametrize(
    ("quote", "page", "pages"),
    [
        ("Eels swim (at night).", 2, [2]),
        ("Eels swim (at night).", 1, [1]),
        ("…Pike  hunt by day…", 1, [1, 1]),
        ("near the weir", 2, [1]),
        ("Pike hunt [3] by day, near the weir", 1, [1, 1]),
    ],
)
def test_a_quote_is_found_on_its_page_whatever_its_spacing_and_small_changes(quote, page, pages):
    parsed = document()

    assert [number for number, _ in line_boxes(parsed, *find_quote(parsed, quote, page))] == pages


@pytest.mark.parametrize("quote", ["", " … ", "Otters keep to the far bank."])
def test_words_that_are_not_there_are_not_marked(quote):
    assert find_quote(document(), quote, 1) is None


def test_only_the_quoted_part_of_its_first_and_last_lines_is_marked():
    parsed = document()

    (_, first), (_, last) = line_boxes(parsed, *find_quote(parsed, "Pike hunt by day,", 1))

    assert (170 < first[0] < 200, first[2]) == (True, 250)
    assert (last[0], 100 < last[2] < 130) == (50, True)


@given(
    st.text(max_size=40)
    | st.sampled_from(LINES).flatmap(lambda line: st.builds(line.__getitem__, st.slices(len(line)))),
    st.integers(1, 3),
)
def test_any_quote_gives_boxes_within_their_lines(quote, page):
    parsed = document()

    for _, (left, _, right, _) in line_boxes(parsed, *find_quote(parsed, quote, page) or (0, 0)):
        assert 50 <= left <= right <= 250
