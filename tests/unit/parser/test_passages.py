from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.text.chunking import MAX_PASSAGE_CHARS, MIN_PASSAGE_CHARS
from tests.support.pdfs import simple_pdf

SENTENCE = "The warden walked along the bank and wrote down the level of the water."


def passage_texts(document):
    return [document.text[passage.start : passage.end] for passage in document.passages]


def assert_sound(document):
    passages = passage_texts(document)
    assert all(0 < len(passage) <= MAX_PASSAGE_CHARS for passage in passages)
    assert "".join("".join(passages).split()) == "".join(document.text.split())
    for passage in document.passages:
        assert len({line.page for line in document.lines_of(passage.start, passage.end)}) <= 1


def test_a_long_paragraph_is_cut_evenly_at_sentences(read):
    passages = passage_texts(read(" ".join([SENTENCE] * 29).encode(), "a.txt"))
    assert len(passages) == 3
    assert all(passage.endswith("water.") and len(passage) > MIN_PASSAGE_CHARS for passage in passages)


def test_small_paragraphs_merge_but_sections_do_not(read):
    document = read(b"# Fen\n\nOne.\n\nTwo.\n\n## Marsh\n\n### Tides\n\nThree.", "a.md")
    assert passage_texts(document) == ["Fen\n\nOne.\n\nTwo.", "Marsh\n\nTides\n\nThree."]
    assert [(passage.kind, passage.heading) for passage in document.passages] == [
        ("paragraph", "Fen"),
        ("paragraph", "Tides"),
    ]


def test_a_heading_stays_with_a_paragraph_that_nearly_fills_a_passage(read):
    paragraph = f"{SENTENCE} " * 13 + "It rose very fast and far again."
    document = read(f"## The water level in the early spring\n\n{paragraph}".encode(), "a.md")
    assert [len(passage) > MIN_PASSAGE_CHARS for passage in passage_texts(document)] == [True, True]


def test_a_paragraph_over_several_pages_has_passages_on_each(read):
    document = read(simple_pdf("Water Levels", [" ".join([SENTENCE] * 150)]))
    assert_sound(document)
    assert {document.locate(passage.start, passage.end).page for passage in document.passages} == {1, 2, 3}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from([SENTENCE + " ", "x", "水", "reed, ", "\n\n", "\n# Fen\n"]), st.integers(1, 1200)),
        max_size=5,
    )
)
def test_any_text_is_covered_by_bounded_passages(read, runs):
    assert_sound(
        read(("Notes " + "".join(piece * min(count, 4000 // len(piece)) for piece, count in runs)).encode(), "a.md")
    )


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.integers(1, 40), min_size=1, max_size=8))
def test_a_typeset_paper_reads_back_word_for_word(read, lengths):
    paragraphs = [" ".join([SENTENCE] * length) for length in lengths]
    document = read(simple_pdf("Water Levels", paragraphs))
    assert document.text.split() == " ".join(["Water Levels", *paragraphs]).split()
    assert_sound(document)
