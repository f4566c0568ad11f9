from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import combinations, count

from hypothesis import given
from hypothesis import strategies as st

from citeloom_critic.facts.model import SourcedAssertion
from citeloom_critic.facts.timeline import EARLIEST, LATEST, timeline
from citeloom_critic.facts.versions import _kept_or_new
from citeloom_domain.memory.assertions import Assertion, Correction
from citeloom_domain.text.names import name_key

START = datetime(2030, 1, 1, tzinfo=UTC)
_numbers = count()


def day(number):
    return None if number is None else START + timedelta(days=number)


def said(on, value, stance="holds", since=None, until=None, by="user", source=None, correction=None, **fields):
    own = {name: fields.pop(name, None) for name in ("quote", "text_key")}
    defaults = {"start": 0, "end": 9, "text": f"Ilse lives in {value}.", "predicate": "lives_in", "is_ongoing": True}
    assertion = Assertion(
        **defaults | fields,
        subject="Ilse",
        subject_kind="person",
        category="personal",
        confidence=0.9,
        object=value,
        value=value,
        stance=stance,
        valid_at=day(since),
        invalid_at=day(until),
    )
    assertion = correction.applied_to(assertion) if correction else assertion
    number = next(_numbers)
    quote = own["quote"] or "I say so."
    return SourcedAssertion(
        f"a{number}", source or f"e{number}", day(on), by, value, assertion, quote, own["text_key"], correction
    )


def spans(*assertions):
    def days(moment):
        return moment and (moment - START) / timedelta(days=1)

    return [(each.value_id, days(each.valid_at), days(each.invalid_at)) for each in timeline(list(assertions))]


def test_a_new_value_ends_the_old_one_only_where_a_relation_holds_one():
    assert spans(said(1, "A"), said(5, "B"), said(9, "A")) == [("A", 1, 5), ("B", 5, 9), ("A", 9, None)]
    speaks = [said(1, "A", predicate="speaks"), said(5, "B", predicate="speaks")]
    assert spans(*speaks) == [("A", 1, None), ("B", 5, None)]
    assert spans(said(1, "A", source="e"), said(1, "B", source="e")) == [("A", 1, None), ("B", 1, None)]


def test_a_repeat_adds_evidence_and_a_duplicate_or_a_recollection_does_not():
    first, repeat, twin = said(1, "A", text_key="k"), said(2, "A"), said(3, "A", text_key="k")
    moved, echo = said(4, "B"), said(5, "A", quote="ilse lives in A")
    old, new = timeline([first, repeat, twin, moved, echo])
    assert (old.evidence, old.echoes, old.ended_by, new.invalid_at) == ([first, repeat], [echo], moved, None)


def test_endings():
    assert spans(said(1, "A"), said(5, "A", "past")) == [("A", 1, 5)]
    assert spans(said(1, "A"), said(9, "A", "past", until=5)) == [("A", 1, 5)]
    assert spans(said(1, "A"), said(5, "B", "denied")) == [("A", 1, None)]
    assert spans(said(1, "A", until=20)) == [("A", 1, 20)]
    assert spans(said(1, "A"), said(5, "", "past", source="e"), said(5, "B", source="e")) == [
        ("A", 1, 5),
        ("B", 5, None),
    ]
    assert spans(said(30, "B", since=10), said(40, "A", "past")) == [("A", None, 10), ("B", 10, None)]
    assert spans(said(40, "A", "past", since=3, until=8), said(30, "B")) == [("A", 3, 8), ("B", 30, None)]


def test_the_latest_word_holds_whatever_start_it_gives():
    assert spans(said(5, "B"), said(9, "A", since=1))[-1] == ("A", 9, None)
    today = {"is_ongoing": False, "precision": "day"}
    assert spans(said(5.25, "A"), said(5.75, "B", since=5, **today)) == [("A", 5.25, 5.75), ("B", 5.75, None)]
    assert spans(said(5.25, "A"), said(5.75, "A", "past", until=5, **today)) == [("A", 5.25, 5.75)]
    assert spans(said(20, "A"), said(30, "B", since=5, **today)) == [("B", 5, 20), ("A", 20, None)]
    assert spans(said(1, "A"), said(2, "B", since=30)) == [("A", 1, 30), ("B", 30, None)]


def test_an_event_that_happens_twice_is_two_facts():
    event = {"predicate": "went_to", "is_event": True, "is_ongoing": False, "precision": "day"}
    visits = [said(2, "A", since=1, **event), said(3, "A", **event), said(9, "A", since=8, **event)]
    assert spans(*visits) == [("A", 1, None), ("A", 8, None)]


def test_what_the_user_said_outranks_what_a_model_inferred():
    assert spans(said(1, "A"), said(5, "B", by="model"), said(6, "A", "past", by="model")) == [("A", 1, None)]
    assert spans(said(1, "B", by="model"), said(5, "A")) == [("B", 1, 5), ("A", 5, None)]
    assert spans(said(1, "B", by="model"), said(5, "B", "denied")) == [("B", 1, 5)]
    (fact,) = timeline([said(1, "A", by="model"), own := said(5, "A")])
    assert fact.evidence == [own]


def test_the_user_can_undo_an_ending_or_set_one():
    undone = Correction(outlasts=["B"])
    assert spans(said(1, "A", correction=undone), said(5, "B"), said(6, "B")) == [("A", 1, None), ("B", 5, None)]
    assert spans(said(1, "A", correction=Correction(invalid_at=day(7))), said(5, "B")) == [("A", 1, 7), ("B", 5, None)]
    merged = replace(said(5, "B"), value_id="B Foods")
    assert spans(said(1, "A", correction=Correction(outlasts=[name_key("B")])), merged)[0] == ("A", 1, None)
    assert spans(said(5, "A", "past", correction=Correction(is_reopened=True))) == [("A", 5, None)]


DAYS = st.integers(0, 12)
ASSERTIONS = st.builds(
    said,
    DAYS,
    st.sampled_from("ABC"),
    st.sampled_from(["holds", "holds", "past", "denied"]),
    st.none() | DAYS,
    st.none() | DAYS,
    st.sampled_from(["user", "user", "document", "model"]),
    is_ongoing=st.booleans(),
    precision=st.sampled_from(["day", "week"]),
)


@given(st.lists(ASSERTIONS, max_size=8).flatmap(lambda some: st.tuples(st.just(some), st.permutations(some))))
def test_any_order_gives_the_same_intervals_and_none_runs_backwards(orders):
    first, second = ([vars(each) for each in timeline(order)] for order in orders)
    assert first == second
    assert all((each["valid_at"] or EARLIEST) <= (each["invalid_at"] or LATEST) for each in first)
    for one, other in combinations((each for each in first if each["valid_at"]), 2):
        assert min(one["invalid_at"] or LATEST, other["invalid_at"] or LATEST) <= max(
            one["valid_at"], other["valid_at"]
        )


def test_of_two_facts_that_become_one_the_earlier_keeps_its_id():
    def stored(each):
        fields = {
            name: getattr(each, name) for name in ("id", "source_id", "authority", "value_id", "quote", "text_key")
        }
        as_json = {"assertion_json": each.assertion.model_dump_json(), "correction_json": None}
        return fields | as_json | {"said_at": each.said_at.isoformat()}

    assertions = [said(1, "A"), said(9, "A")]
    known = {"slot": "slot_u_1", "version_count": 1, "signature": "", "support": []}
    facts = [known | {"id": f"fact_u_{each.id}", "lead_id": each.id} for each in assertions]
    for order in (facts, facts[::-1]):
        row = {"slot": "slot_u_1", "assertions": list(map(stored, assertions)), "facts": order}
        assert [each["properties"]["id"] for each in _kept_or_new(row, set())] == [facts[0]["id"]]


def test_a_deleted_assertion_makes_no_fact_and_ends_what_it_had_ended():
    def deleted(*arguments, **fields):
        return replace(said(*arguments, **fields), is_deleted=True)

    assert spans(said(1, "A"), deleted(5, "B"), said(9, "B")) == [("A", 1, 5), ("B", 9, None)]
    assert spans(said(1, "A", by="document"), deleted(5, "B")) == [("A", 1, 5)]
    assert spans(said(1, "A"), deleted(5, "B", by="model")) == [("A", 1, None)]
    assert spans(said(1, "B"), deleted(5, "B"), deleted(7, "C", "past")) == [("B", 1, None)]
