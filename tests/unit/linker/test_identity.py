"""Which things one name stands for."""

from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.research.edits import MergeEntities, RenameEntity, SplitEntity
from citeloom_domain.resolution.library import choose_entities
from citeloom_domain.resolution.uses import Owned, Source, Use
from citeloom_domain.text.names import name_key
from citeloom_linker.entities.descriptions import Usage, describe
from citeloom_linker.entities.overrides import Overrides

BARE = Use("NER")
ENTITY = Use("NER", "entity", "Named Entity Recognition", sources=2)
TYPO = Use("NER", "typo", "Name Entity Recognition")
REPAIR = Use("NER", "repair", "nucleotide excision repair")
USAGES = [
    Usage("KVRI", None, "name", 2),
    Usage("Kvri", "Kestrel Valley", "organisation", 2),
    Usage("KVRI", None, "place", 1),
]
READER, SCHEDULER = Source("reader", "2019"), Source("scheduler", "2021")


def entities(key, *uses):
    chosen = choose_entities(key, uses)
    return [chosen[use] for use in uses]


def test_an_undefined_abbreviation_joins_its_only_meaning():
    assert entities("ner", ENTITY, TYPO, BARE) == ["entity"] * 3
    assert entities("ner", BARE) == ["ner"]


@given(st.permutations([ENTITY, TYPO, REPAIR, BARE]))
def test_with_two_meanings_it_joins_neither_in_any_order(uses):
    assert choose_entities("ner", uses) == {ENTITY: "entity", TYPO: "entity", REPAIR: "repair", BARE: "ner"}


def test_a_reworded_long_form_is_the_same_data_set():
    first, second = Use("FQA", "a", "Fenland Question Answering", "Dataset"), Use("FQA", "b", "Fenland QA", "Dataset")
    assert len(set(entities("fqa", first, second))) == 1


def test_an_initial_joins_one_person_and_never_the_more_famous_of_two():
    initial = Use("Y. Ng", type="Author")
    yan, yang = Use("Yan Ng", "yan", "Yan Ng", "Author", sources=40), Use("Yang Ng", "yang", "Yang Ng", "Author")
    assert entities("yng", initial, yan) == ["yan", "yan"]
    assert entities("yng", initial, yan, yang) == ["yng", "yan", "yang"]


@given(st.randoms())
def test_the_paper_beside_a_mention_picks_its_meaning_in_any_order(random):
    uses = [
        Use("Heron", type="Method", **{part: paper}) for part in ("owner", "cited") for paper in (READER, SCHEDULER)
    ]
    no_clue = Use("Heron", type="Method")
    chosen = choose_entities("heron", random.sample([*uses, no_clue], 5))

    assert [chosen[use] for use in uses] == ["heron", chosen[uses[1]]] * 2
    assert len(set(chosen.values())) == 3


def test_a_paper_that_cites_the_first_owner_means_the_same_thing():
    follower = Source("follower", "2022", cites=frozenset({"reader"}))
    assert entities("heron", *(Use("Heron", type="Method", owner=each) for each in (follower, READER))) == ["heron"] * 2


def test_a_short_form_or_the_authors_stand_for_what_the_cited_paper_proposes_and_a_size_does_not():
    paper = Source("paper", owns=(Owned("QuillNet-QA", "Method", "quill"),))
    names = ("QN-QA", "QuillNet", "Oskeby et al. (2019)", "QuillNet-QA-large", "ReedRank")
    assert [entities("own", Use(name, type="Method", cited=paper))[0] for name in names] == ["quill"] * 3 + ["own"] * 2


@given(st.permutations(USAGES))
def test_an_entity_takes_its_commonest_spelling_in_any_order(usages):
    described = describe(usages, [])
    assert [described[field] for field in ("name", "aliases", "kind")] == ["KVRI", ["Kvri", "Kestrel Valley"], "name"]


def test_edits_chain_and_hold_when_a_long_form_changes_the_key():
    overrides = Overrides(
        [
            MergeEntities(keys=["b", "a"]),
            MergeEntities(keys=["c", "b"]),
            SplitEntity(names=[("a", "")], source_ids=["doc"], key="a-1"),
            RenameEntity(key="c", name="Heron"),
        ]
    )
    assert overrides.entity_for("long form", ("a", "long form"), None, is_only_meaning=True) == "c"
    assert overrides.entity_for("a", ("a", ""), "doc", is_only_meaning=True) == "a-1"
    assert overrides.entity_for("other", ("a", "other"), "doc", is_only_meaning=False) == "other"
    assert (overrides.name_for("long form", ["c"]), overrides.name_for("c-2", ["c"])) == ("Heron", None)


def test_an_edited_entity_keeps_its_key_when_an_older_namesake_arrives():
    edited, older = (
        Use("Heron", type="Method", owner=SCHEDULER, held_key="heron"),
        Use("Heron", type="Method", owner=READER),
    )
    first, second = entities("heron", edited, older)
    assert (first, second.partition("-")[0], second == first) == ("heron", "heron", False)


def test_a_data_set_does_not_join_a_network_with_its_short_form():
    network = Use("FNN", "network", "fuzzy neural network", sources=9)
    assert entities("fnn", network, Use("FNN", type="Dataset")) == ["network", "fnn"]


def test_the_first_of_a_merge_keeps_its_name():
    usages = [Usage("Heron", None, "method", 1, "Method"), Usage("Egret", None, "method", 5, "Method")]
    assert describe(usages, [], stays=name_key("Heron"))["name"] == "Heron"
