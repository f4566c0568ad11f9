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


def test_offsets_count_from_the_start_of_the_whole_text():
    assert split_sentences("Skip. One here. Two here. Skip.", 5, 25) == [(6, 15), (16, 25)]


@settings(derandomize=True, deadline=None)
@given(st.text("aB1 .!?\n)”。水"))
def test_only_white_space_is_lost(text):
    sentences = [text[start:end] for start, end in split_sentences(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
