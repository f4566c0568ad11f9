"""Which entities one name stands for."""

from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.research.edits import MergeEntities, RenameEntity, SplitEntity
from citeloom_domain.resolution.library import LibraryConstraints
from citeloom_domain.resolution.senses import ContextPaper, MentionGroup, OwnedName, choose_senses
from citeloom_domain.text.names import name_key
from citeloom_linker.entities import names
from citeloom_linker.entities.descriptions import NameForm, describe, only_confirms
from citeloom_linker.papers import records

BARE = MentionGroup("NER")
ENTITY = MentionGroup("NER", "entity", "Named Entity Recognition", sources=2)
TYPO = MentionGroup("NER", "typo", "Name Entity Recognition")
REPAIR = MentionGroup("NER", "repair", "nucleotide excision repair")
FORMS = [
    NameForm("KVRI", None, "name", 2),
    NameForm("Kvri", "Kestrel Valley", "organisation", 2),
    NameForm("KVRI", None, "place", 1),
]
READER, SCHEDULER = ContextPaper("reader", "2019"), ContextPaper("scheduler", "2021")


def entities(key, *groups):
    chosen = choose_senses(key, groups)
    return [chosen[group] for group in groups]


def test_an_undefined_abbreviation_joins_its_only_meaning():
    assert entities("ner", ENTITY, TYPO, BARE) == ["entity"] * 3
    assert entities("ner", BARE) == ["ner"]


@given(st.permutations([ENTITY, TYPO, REPAIR, BARE]))
def test_with_two_meanings_it_joins_neither_in_any_order(groups):
    assert choose_senses("ner", groups) == {ENTITY: "entity", TYPO: "entity", REPAIR: "repair", BARE: "ner"}


def test_a_reworded_long_form_is_the_same_data_set():
    first, second = (
        MentionGroup("FQA", "a", "Fenland Question Answering", "Dataset"),
        MentionGroup("FQA", "b", "Fenland QA", "Dataset"),
    )
    assert len(set(entities("fqa", first, second))) == 1


def test_an_initial_joins_one_person_and_never_the_more_famous_of_two():
    initial = MentionGroup("Y. Ng", type="Author")
    yan, yang = (
        MentionGroup("Yan Ng", "yan", "Yan Ng", "Author", sources=40),
        MentionGroup("Yang Ng", "yang", "Yang Ng", "Author"),
    )
    assert entities("yng", initial, yan) == ["yan", "yan"]
    assert entities("yng", initial, yan, yang) == ["yng", "yan", "yang"]


@given(st.randoms())
def test_the_paper_beside_a_mention_picks_its_meaning_in_any_order(random):
    groups = [
        MentionGroup("Heron", type="Method", **{part: paper})
        for part in ("owner", "cited")
        for paper in (READER, SCHEDULER)
    ]
    no_clue = MentionGroup("Heron", type="Method")
    chosen = choose_senses("heron", random.sample([*groups, no_clue], 5))

    assert [chosen[group] for group in groups] == ["heron", chosen[groups[1]]] * 2
    assert len(set(chosen.values())) == 3


def test_a_paper_that_cites_the_first_owner_means_the_same_thing():
    follower = ContextPaper("follower", "2022", cites=frozenset({"reader"}))
    assert (
        entities("heron", *(MentionGroup("Heron", type="Method", owner=each) for each in (follower, READER)))
        == ["heron"] * 2
    )


def test_a_short_form_or_the_authors_stand_for_what_the_cited_paper_proposes_and_a_size_does_not():
    paper = ContextPaper("paper", owns=(OwnedName("QuillNet-QA", "Method", "quill"),))
    spellings = ("QN-QA", "QuillNet", "Oskeby et al. (2019)", "QuillNet-QA-large", "ReedRank")
    chosen = [entities("own", MentionGroup(name, type="Method", cited=paper))[0] for name in spellings]
    assert chosen == ["quill"] * 3 + ["own"] * 2


@given(st.permutations(FORMS))
def test_an_entity_takes_its_commonest_spelling_in_any_order(forms):
    described = describe(forms, [])
    assert [described[field] for field in ("name", "aliases", "kind")] == ["KVRI", ["Kvri", "Kestrel Valley"], "name"]


def test_edits_chain_and_hold_when_a_long_form_changes_the_key():
    constraints = LibraryConstraints(
        [
            MergeEntities(keys=["b", "a"]),
            MergeEntities(keys=["c", "b"]),
            SplitEntity(names=[("a", "")], source_ids=["doc"], key="a-1"),
            RenameEntity(key="c", name="Heron"),
        ]
    )
    assert constraints.entity_for("long form", ("a", "long form"), None, is_only_sense=True) == "c"
    assert constraints.entity_for("a", ("a", ""), "doc", is_only_sense=True) == "a-1"
    assert constraints.entity_for("other", ("a", "other"), "doc", is_only_sense=False) == "other"
    assert (constraints.given_name("long form", ["c"]), constraints.given_name("c-2", ["c"])) == ("Heron", None)


def test_an_edited_entity_keeps_its_key_when_an_older_namesake_arrives():
    edited, older = (
        MentionGroup("Heron", type="Method", owner=SCHEDULER, held_key="heron"),
        MentionGroup("Heron", type="Method", owner=READER),
    )
    first, second = entities("heron", edited, older)
    assert (first, second.partition("-")[0], second == first) == ("heron", "heron", False)


def test_a_data_set_does_not_join_a_network_with_its_short_form():
    network = MentionGroup("FNN", "network", "fuzzy neural network", sources=9)
    assert entities("fnn", network, MentionGroup("FNN", type="Dataset")) == ["network", "fnn"]


def test_the_first_of_a_merge_keeps_its_name():
    forms = [NameForm("Heron", None, "method", 1, "Method"), NameForm("Egret", None, "method", 5, "Method")]
    assert describe(forms, [], kept_key=name_key("Heron"))["name"] == "Heron"


FORM = st.builds(
    NameForm,
    st.sampled_from(["Heron", "HERON"]),
    st.sampled_from([None, "Grey Heron", "Night Heron"]),
    st.sampled_from(["name", "method"]),
    st.integers(1, 3),
    st.sampled_from([None, "Method", "Dataset", "Author"]),
)


@settings(max_examples=500)
@given(st.lists(FORM, min_size=1, max_size=4))
def test_a_mention_that_takes_the_fast_path_leaves_the_description_as_it_was(forms):
    described = describe(forms, [])
    for form in (each for each in forms if only_confirms(each, described)):
        assert describe([*forms, form._replace(sources=1)], []) == described


def test_an_exact_match_is_compared_on_all_that_the_rules_read():
    assert {"name", "expansion", "kind", "type", "owner_key", "cited_key"} <= set(names.RULE_FIELDS)
    assert {"doi_key", "title_key", "author_key", "title", "year", "locator"} <= set(records.RULE_FIELDS)
    assert "source_id" not in names.RULE_FIELDS
