import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It scores 61.2 on v1.1.", "Is that good?", "Yes!"],
        ["Oskeby et al. (2019) show it in Fig. 3, e.g. Table 2.", "We agree."],
        ["We follow Oskeby et al.", "Their method is simple."],
        ["Dr. M. Oskeby wrote “it leaks.”", "Nobody came."],
        ["1. Count the herons.", "2. Go home."],
        ["It failed.", "mReed did not."],
        ["水位很高。", "白鹭回来了!", "很好。"],
    ],
)
def test_sentences_end_where_a_reader_would_stop(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("i moved. it was hard… ok", ["i moved.", "it was hard…", "ok"]),
        ("I saw Dr. Oskeby on Mt. Fen.I left", ["I saw Dr. Oskeby on Mt. Fen.", "I left"]),
        ("I like tea\nand toast      I live here", ["I like tea", "and toast", "I live here"]),
        (f"{'long ' * 12}line\nthat is wrapped", [f"{'long ' * 12}line\nthat is wrapped"]),
    ],
)
def test_an_informal_sentence_may_start_in_lower_case_or_end_with_its_line(text, sentences):
    assert [text[start:end] for start, end in split_sentences(text, informal=True)] == sentences


def test_offsets_count_from_the_start_of_the_whole_text():
    assert split_sentences("Skip. One here. Two here. Skip.", 5, 25) == [(6, 15), (16, 25)]


@settings(derandomize=True, deadline=None)
@given(st.text("aBI1 .!?…\n)”。水"), st.booleans())
def test_only_white_space_is_lost(text, informal):
    sentences = [text[start:end] for start, end in split_sentences(text, informal=informal)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
