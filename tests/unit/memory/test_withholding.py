"""Finding and blanking the sentences of deleted facts, with no stores."""

from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.memory.assertions import Assertion, Correction
from citeloom_domain.memory.withholding import (
    FactTerms,
    TextQuote,
    blanked,
    corrections_of,
    echoes_in,
    located,
    withheld_properties,
)
from citeloom_domain.parsed import ParsedDocument, Passage
from citeloom_parser.stage import _chunks

DOG = Assertion(
    start=0,
    end=28,
    text="ilse has a dog called Biscuit.",
    subject="ilse",
    subject_kind="person",
    predicate="has",
    object="a dog called Biscuit",
    value="Biscuit",
    category="personal",
    confidence=0.9,
)


@given(st.text(max_size=30), st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=3), st.integers(0, 9))
def test_blanking_keeps_every_offset_and_every_other_character(text, extents, offset):
    is_covered = [any(start <= offset + place < end for start, end in extents) for place in range(len(text))]
    assert blanked(text, extents, offset) == "".join(
        " " if c else each for each, c in zip(text, is_covered, strict=True)
    )


def test_a_sentence_is_found_wherever_it_stands_and_a_json_value_only_once():
    assert located([TextQuote(0, "I row.")], "So. I row. I row.") == [TextQuote(4, "I row."), TextQuote(11, "I row.")]
    assert located([TextQuote(15, "5")], '{"a": 15, "b": 5}') == [TextQuote(15, "5")]
    assert withheld_properties("I sail.", [TextQuote(0, "I row.")]) == {
        "text": "I sail.",
        "original_text": None,
        "withheld_json": None,
    }


def test_a_reply_echoes_a_fact_only_by_a_tie_or_by_more_than_its_value():
    def echoes(reply, question="", is_tied=False):
        return [each.words for each in echoes_in(reply, question, FactTerms.of(DOG), is_tied=is_tied)]

    assert echoes("Hello. Your dog is Biscuit.") == ["Your dog is Biscuit."]
    assert echoes("Biscuit!", "What is my dog called?") == ["Biscuit!"]
    assert echoes("Bake the biscuits. A dog barks.", "Any recipes?") == []
    assert echoes("Dogs are good company. Enjoy it.", is_tied=True) == ["Dogs are good company."]


def test_a_fact_in_the_commonest_words_has_echoes_too():
    def echoes(text, value, reply, question=""):
        fact = FactTerms.of(DOG.model_copy(update={"text": text, "object": value, "value": value}))
        return [each.words for each in echoes_in(reply, question, fact, is_tied=False)]

    assert echoes("ilse lives in Marlby.", "Marlby", "You live in Marlby. It rains in Marlby.") == [
        "You live in Marlby."
    ]
    assert echoes("ilse lives in Marlby.", "Marlby", "In Marlby.", "Where do I live?") == ["In Marlby."]
    assert echoes("ilse is a nurse.", "nurse", "You are a nurse. A nurse is on call.") == ["You are a nurse."]


def test_only_a_change_of_words_or_dates_outdates_a_sentence_and_only_where_it_is_shown():
    assert Correction(category="hobby", outlasts=["x"]).wording_for(DOG) is None
    assert Correction(text="ilse has a cat.").wording_for(DOG) == "ilse has a cat."
    assert Correction(invalid_at="2024-05-01T00:00:00Z").wording_for(DOG).endswith("Biscuit (until 2024-05-01).")
    outdated = [[0, 6, "before"], [10, 16, "here"], [17, 20, "blanked"]]
    assert corrections_of("I row.     ", outdated, offset=10) == ["here"]


def test_a_new_parse_never_writes_a_withheld_sentence():
    parsed = ParsedDocument(reader="text", text="So. I row.", passages=[Passage("paragraph", 0, 10, None)])
    source = {"id": "doc_1", "filename": "a.txt", "withheld_json": '[[0, "I row."]]'}
    assert [chunk["text"] for chunk in _chunks(parsed, source)] == ["So.       "]
