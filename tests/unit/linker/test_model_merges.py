import pytest

from citeloom_domain.research.edits import MergeEntities, RenameEntity
from citeloom_domain.resolution.library import LibraryConstraints, LibraryEntity
from citeloom_domain.resolution.merge_candidates import TypedName, find_merge_candidates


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
def test_candidates_are_found_from_either_side_and_never_among_sizes(first, second, is_asked):
    names = [TypedName("a", first, "Method"), TypedName("b", second, "Method")]

    assert (
        find_merge_candidates(names[:1], names) == find_merge_candidates(names[1:], names) == [tuple(names)] * is_asked
    )


def test_a_bodys_name_may_lose_its_last_word():
    names = [TypedName("a", "Sluice AI", "Institution"), TypedName("b", "Sluice AI Research", "Institution")]

    assert find_merge_candidates(names, names) == [tuple(names)]


def test_names_of_two_types_are_no_candidates():
    names = [TypedName("a", "ReedRank", "Method"), TypedName("b", "ReedRanker", "Dataset")]

    assert find_merge_candidates(names, names) == []


def side(key, **standing):
    return LibraryEntity(key, (key,), **standing)


def targets(pairs, edited=(), merges=()):
    edits = [*(RenameEntity(key=key, name=key) for key in edited), *(MergeEntities(keys=list(keys)) for keys in merges)]
    chosen = [[LibraryConstraints(edits, order).root_of(key) for key in "abc"] for order in (pairs, pairs[::-1])]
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


def test_a_verdict_follows_the_users_merge_which_outranks_any_proof():
    owned = {key: side(key, is_owned=True) for key in "ab"}

    assert targets([(owned["a"], owned["b"])], merges=["ba"]) == "bbc"
    assert targets([(side("a"), side("c"))], merges=["ba"]) == "bbb"
