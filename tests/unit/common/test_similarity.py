import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.research.similarity import MIN_SHARED_TERMS, MIN_SIMILARITY, method_similarity, shared_terms

descriptions = st.dictionaries(st.sampled_from("abcdefghij"), st.floats(0, 10))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(descriptions, descriptions)
def test_likeness_is_symmetric_bounded_and_needs_shared_terms(a, b):
    assert 0 <= method_similarity(a, b) == method_similarity(b, a) <= 1
    assert shared_terms(a, b) == shared_terms(b, a)
    assert method_similarity(a, b) < MIN_SIMILARITY or len(a.keys() & b.keys()) >= MIN_SHARED_TERMS


def test_one_heavy_word_does_not_make_methods_alike():
    assert method_similarity({"prune": 0.99, "mask": 0.1}, {"prune": 0.99, "tree": 0.1}) == 0


def test_a_weak_description_is_not_scaled_up():
    full, weak = dict.fromkeys("abcdefghi", 1 / 3), dict.fromkeys("abcdefghi", 1 / 6)

    assert (method_similarity(full, full), method_similarity(full, weak)) == pytest.approx((1, 0.5))


def test_the_heaviest_shared_terms_come_first():
    a, b = {"mask": 0.2, "prune": 0.6, "tree": 0.7}, {"mask": 0.5, "prune": 0.4, "walk": 0.7}

    assert shared_terms(a, b) == ["prune", "mask"]
