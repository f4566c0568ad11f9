from hypothesis import given
from hypothesis import strategies as st

from citeloom_linker.entities.identity import Expansion, Usage, choose_entities, describe

MEANINGS = {
    "entity": Expansion("Named Entity Recognition", 3),
    "typo": Expansion("Name Entity Recognition", 1),
    "repair": Expansion("nucleotide excision repair", 1),
}
USAGES = [
    Usage("KVRI", None, "name", 2),
    Usage("Kvri", "Kestrel Valley", "organisation", 2),
    Usage("KVRI", None, "place", 1),
]


def test_an_undefined_abbreviation_joins_its_only_meaning():
    only = {key: MEANINGS[key] for key in ("entity", "typo")}

    assert choose_entities("ner", only) == {"entity": "entity", "typo": "entity", None: "entity"}
    assert choose_entities("ner", {}) == {None: "ner"}


@given(st.permutations(list(MEANINGS.items())))
def test_with_two_meanings_it_joins_neither_in_any_order(meanings):
    assert choose_entities("ner", dict(meanings)) == {
        "entity": "entity",
        "typo": "entity",
        "repair": "repair",
        None: "ner",
    }


@given(st.permutations(USAGES))
def test_an_entity_takes_its_commonest_spelling_in_any_order(usages):
    assert describe(usages) == ("KVRI", ["Kestrel Valley", "Kvri"], "name")
