from datetime import UTC, datetime

import pytest

from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.memory.llm_facts import Inferred, grounded

SAID_AT = datetime(2030, 3, 10, 9, tzinfo=UTC)


def inferred(text, subject, predicate, target, quote=None, has_ended=False):
    fields = {"subject": subject, "predicate": predicate, "object": target, "quote": quote or text}
    return grounded(
        Inferred(**fields, category="other", has_ended=has_ended), SourceText(text, "message", "Ilse", SAID_AT)
    )


def test_a_fact_has_the_texts_own_words_sentence_and_date():
    text = "What a week. Fenwold has had me since last month."
    fact = inferred(text, "I", "Lives in", "fenwold", quote="has had me")
    assert (fact.subject, fact.predicate, fact.object) == ("Ilse", "lives_in", "Fenwold")
    assert (text[fact.start : fact.end], fact.valid_at.month) == ("Fenwold has had me since last month.", 2)
    assert inferred("O'Dwyer gehört zu `Fen`.", "O'Dwyer", "gehört zu", "`Fen`").predicate == "gehört_zu"
    assert inferred("I am not at the mill now.", "I", "works at", "the mill", has_ended=True).stance == "past"


@pytest.mark.parametrize(
    ("text", "subject", "target", "quote"),
    [
        ("I like eels.", "Captain Verrow", "eels", None),
        ("I like eels.", "I", "oboes", None),
        ("I like eels.", "I", "eels", "I adore eels."),
        ("Do I like eels?", "I", "eels", None),
        ("If I liked eels, I would say.", "I", "eels", "I liked eels"),
        ("I don't like eels.", "I", "eels", None),
        ('Tavi said "I like eels".', "I", "eels", None),
        ("Tavi likes eels.", "I", "eels", None),
        ("Ilse likes eels.", "Ilse", "eels", None),
        ("She likes it.", "She", "it", None),
    ],
)
def test_what_the_text_does_not_state_is_dropped(text, subject, target, quote):
    assert inferred(text, subject, "likes", target, quote) is None


def test_a_long_object_is_kept_whole_or_not_at_all():
    long, too_long = "eels and " * 30 + "pike", "eels and " * 120 + "pike"
    assert inferred(f"I like {long}.", "I", "likes", long).object == long
    assert inferred(f"I like {too_long}.", "I", "likes", too_long) is None
