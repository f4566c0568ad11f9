import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_common.embedding.sparse import passage_vector, query_vector
from citeloom_domain.text.names import name_key
from citeloom_domain.text.terms import terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Quillnet-7B", "QuillNet 7B"),
        ("Müller", "Muller's"),
        ("CNNs", "CNN"),
        ("search approaches", "Search Approach"),
        ("ＦｅｎＢｅｎｃｈ", "Fen-Bench"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Quillnet-7B", "Quillnet-70B"),
        ("Quillnet", "Quillnet++"),
        ("Fen 1.1", "Fen 11"),
        ("Adams", "Adam"),
        ("湿地", "芦苇"),
    ],
)
def test_different_names_do_not(one, other):
    assert name_key(one) != name_key(other)


def test_terms_ignore_case_accents_and_endings_and_pair_unspaced_scripts():
    assert terms("Naïve ﬁltering, 61.2%") == terms("naive filters 61.2")
    assert terms("BERT模型") == ["bert", "模", "型", "模型"]
    assert terms("Цапля हिन्दी") == ["цапля", "हिन्दी"]


def test_stored_keyword_vectors_keep_their_meaning():
    """If this fails, the index's format has changed and needs a new version."""
    assert passage_vector("Herons nesting").model_dump() == {
        "indices": [171873334, 2569632718],
        "values": [1.673, 1.673],
    }


@given(st.text(max_size=200))
def test_any_text_is_found_by_itself(text):
    stored = passage_vector(text)

    assert sorted(stored.indices) == sorted(set(query_vector(text).indices))
    assert all(value > 0 for value in stored.values)
