"""The rules that merge a user's names."""

import random
from itertools import combinations

import pytest

from citeloom_domain.resolution.blocking import index_keys, index_ranges
from citeloom_domain.resolution.clusters import UserConstraints, resolve
from citeloom_domain.resolution.memory import (
    MEMORY_POLICY,
    MOST_CANDIDATES,
    SOLE,
    MemoryName,
    decide,
    matches_of,
    similarity,
)

EMPLOYER, LIKED = frozenset({f"{SOLE}works at"}), frozenset({"likes"})
NONE = frozenset()
CASES = [
    ("Pellam Foods", "Pellam Foods Ltd.", "organisation", NONE, "same"),
    ("Pellam Ltd", "Pellam Limited", "organisation", NONE, "same"),
    ("Pellam Ltd", "Pellam GmbH", "organisation", EMPLOYER, "different"),
    ("the Helm Observatory", "Helm Observatory", "organisation", NONE, "same"),
    ("Pellam", "Pellam Foods", "organisation", EMPLOYER, "same"),
    ("Pellam", "Pellam Foods", "organisation", LIKED, "unclear"),
    ("Pellam Rail", "Pellam Foods", "organisation", EMPLOYER, "different"),
    ("FIT", "Fenwold Institute of Technology", "organisation", EMPLOYER, "same"),
    ("FIT", "Fenwold Institute of Technology", "organisation", NONE, "unclear"),
    ("Fit", "Fenwold Institute of Technology", "organisation", EMPLOYER, "different"),
    ("Dr. Orla Venn", "Orla Venn", "person", NONE, "same"),
    ("Mr Venn", "Mrs Venn", "person", LIKED, "different"),
    ("Tavi", "Tavi Orrin", "person", NONE, "same"),
    ("Orrin", "Tavi Orrin", "person", LIKED, "unclear"),
    ("Tavi", "Tavi's Mother", "person", LIKED, "different"),
    ("Tavi", "Tavi and Orla", "person", LIKED, "different"),
    ("Marta", "Maria", "person", LIKED, "different"),
    ("Orla Venn", "Orla Venn Jr", "person", LIKED, "different"),
    ("Lothair I", "Lothair II", "person", LIKED, "different"),
    ("Lothair", "Lothair II", "person", LIKED, "different"),
    ("user-1", "user-10", "person", LIKED, "different"),
    ("locker ZX-1", "locker ZX-2", "thing", LIKED, "different"),
    ("York", "New York", "place", EMPLOYER, "different"),
    ("Kansas", "Kansas City", "place", EMPLOYER, "unclear"),
    ("Elingford", "Ellingford", "place", EMPLOYER, "same"),
    ("Elingford", "Ellingford", "place", NONE, "unclear"),
    ("Wallington", "Wellington", "place", EMPLOYER, "unclear"),
    ("nurse", "nurse manager", "thing", EMPLOYER, "different"),
    ("pepper", "Dr Pepper", "thing", LIKED, "different"),
]


def thing(name, kind="person", contexts=NONE, **more):
    return MemoryName(name, name, kind, contexts=contexts, **more)


def finds(name, other, user="u"):
    keys = index_keys(user, other)
    return any(
        keys[index] and span.low <= keys[index] <= span.high and span.shortest <= len(keys[index]) <= span.longest
        for index, spans in index_ranges("u", name, with_misspellings=True).items()
        for span in spans
    )


def groups(things):
    same = [
        (one.id, pair.other_id) for one in things for pair in matches_of(one, things, {}) if pair.decision == "same"
    ]
    return resolve(MEMORY_POLICY, {each.id: each for each in things}, same, UserConstraints({}, ()))


@pytest.mark.parametrize(("first", "second", "kind", "shared", "expected"), CASES)
def test_two_names_alone(first, second, kind, shared, expected):
    one, other = thing(first, kind, shared), thing(second, kind, shared)
    assert (decide(one, other), decide(other, one)) == (expected, expected)


def test_close_vectors_merge_only_common_nouns_with_a_shared_neighbour():
    def decided(first, second, shared):
        return decide(thing(first, "thing", shared), thing(second, "thing", shared), "synonym")

    assert [decided("bike", "bicycle", shared) for shared in (LIKED, NONE)] == ["same", "unclear"]
    assert {decided("red wine", "white wine", LIKED), decided("Danish", "Swedish", LIKED)} == {"different"}


def test_a_short_name_joins_a_longer_one_only_while_there_is_no_other():
    def root(short, *longer):
        return groups([short, *(thing(each) if isinstance(each, str) else each for each in longer)])[short.id]

    assert root(thing("Tavi"), "Tavi Orrin", "Dr Tavi Orrin", thing("Tavi Street", "place")) == "Tavi Orrin"
    assert root(thing("Tavi"), "Tavi Orrin", "Tavi Aldous") == "Tavi"
    assert root(thing("Tavi"), "Tavi Orrin", *(f"Tavi {number}" for number in range(MOST_CANDIDATES))) == "Tavi"
    assert root(thing("Tavi", is_speaker=True), "Tavi Orrin") == "Tavi"
    assert len(set(groups([thing("Venn"), thing("Mr Venn"), thing("Mrs Venn")]).values())) == 3
    firms = [thing("Pellam Foods", "organisation", EMPLOYER), thing("Pellam Rail", "organisation")]
    assert root(thing("Pellam", "organisation", EMPLOYER), *firms) == "Pellam Foods"


def test_the_users_word_outranks_the_pairs():
    members = dict(zip("abcd", map(thing, ("Tavi", "Cousin T", "Tavi Orrin", "Dr Tavi Orrin")), strict=True))
    edits = UserConstraints({"a": "x", "b": "x", "c": "y"}, kept_ids={"a"})
    roots = resolve(MEMORY_POLICY, members, [("a", "c"), ("c", "d")], edits)
    assert roots == {"a": "a", "b": "a", "c": "c", "d": "c"}


@pytest.mark.parametrize("seed", range(20))
def test_neither_side_nor_order_matters_and_the_indexes_find_each_pair(seed):
    chance = random.Random(seed)
    names = sorted({(name, case[2]) for case in CASES for name in case[:2]})
    things = [
        thing(name, chance.choice([kind, kind, "thing"]), chance.choice([NONE, LIKED, EMPLOYER]))
        for name, kind in chance.sample(names, 40)
    ]
    for one, other in combinations(things, 2):
        assert decide(one, other) == decide(other, one)
        assert not similarity(one, other) or (finds(one.name, other.name) and finds(other.name, one.name))
        assert not finds(one.name, other.name, user="u2")
    roots = groups(things)
    assert len(set(roots.values())) < len(things)
    assert groups(chance.sample(things, len(things))) == roots
