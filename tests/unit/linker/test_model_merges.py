import pytest

from citeloom_domain.resolution.merge_candidates import Name, find_merge_candidates
from citeloom_linker.entities.merges import Joins, Side


@pytest.mark.parametrize(
    ("first", "second", "is_asked"),
    [
        ("ReedRank", "ReedRanker", True),
        ("Quillnet", "Quilnet", True),
        ("Marshllama 7B", "Marshllama 70B", False),
        ("Marshllama-7B", "Marshlama-70B", False),
        ("FenBench 1.1", "FenBench 2.0", False),
        ("Quillnet-base", "Quillnet-large", False),
        ("Quillnet", "Quillnet-XL", False),
        ("Quillnet", "Quillnet++", False),
        ("FenBench II", "FenBench III", False),
        ("SedgeNetwork", "SedgeNetwork w/o gate", False),
        ("Quillnet-base-flow (target)", "Quillnet-large-flow (target)", False),
        ("Quillnet-base-whitening", "SQuillnet-base-whitening", False),
        ("Tuned Quillnet whitening", "Tuned SQuillnet whitening", False),
        ("Quillnet", "Quillnet-MT", False),
        ("FenS2S", "FenS2S Ensemble", False),
        ("QN-QA", "QuillNet-QA", True),
        ("BOGT", "BAGT", False),
        ("Quillnet", "Marrowgate", False),
    ],
)
def test_near_misses_are_found_from_either_side_and_never_among_sizes(first, second, is_asked):
    names = [Name("a", first, "Method"), Name("b", second, "Method")]

    assert (
        find_merge_candidates(names[:1], names) == find_merge_candidates(names[1:], names) == [tuple(names)] * is_asked
    )


def test_a_bodys_name_may_lose_its_last_word():
    names = [Name("a", "Sluice AI", "Institution"), Name("b", "Sluice AI Research", "Institution")]

    assert find_merge_candidates(names, names) == [tuple(names)]


def test_names_of_two_types_are_no_near_miss():
    names = [Name("a", "ReedRank", "Method"), Name("b", "ReedRanker", "Dataset")]

    assert find_merge_candidates(names, names) == []


def side(key, **standing):
    return Side(key, (key,), **standing)


def targets(pairs, edited=()):
    chosen = [[Joins(order, edited).entity_for(key) for key in "abc"] for order in (pairs, pairs[::-1])]
    assert chosen[0] == chosen[1]
    return "".join(chosen[0])


def test_a_merge_keeps_the_key_that_the_user_edited_or_else_the_proposed_one():
    pairs = [(side("a"), side("b", is_owned=True)), (side("a"), side("c"))]

    assert targets(pairs) == "bbb"
    assert targets(pairs, edited={"c"}) == "ccc"
    assert targets(pairs, edited={"b", "c"}) == "bbc"


@pytest.mark.parametrize("proof", [{"is_owned": True}, {"measured_in": frozenset({"doc"})}])
def test_a_verdict_never_joins_what_the_graph_proves_apart_even_through_a_third_name(proof):
    assert targets([(side("a", **proof), side("c", **proof))]) == "abc"
    assert targets([(side("a", **proof), side("b")), (side("b"), side("c", **proof))]) == "aac"
