import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_query_api.answering.answers import AnswerFact
from citeloom_query_api.answering.ask import plain_answer
from citeloom_query_api.answering.ask.evidence import evidence_of
from citeloom_query_api.answering.ask.generator import Rejected, Worded, checked_lines

FACTS = [
    AnswerFact(n=1, text="Quillnet is beaten by Marrowgate.", evidence=[]),
    AnswerFact(n=2, text="On FenBench F1, Quillnet has 61.2, but Marrowgate has 64.0 (2022).", evidence=[]),
]
CHUNKS = [
    {"page": 3, "start": 100, "kind": "paragraph", "box": None, "text": "Reeds bend. We count them with Quillnet and"},
    {"page": 4, "start": 144, "kind": "paragraph", "box": None, "text": "then by hand. Herons watch."},
    {"page": 4, "start": 200, "kind": "table", "box": None, "text": "Method F1\nReedRank 53.8\nQuillnet 61.2"},
]


def worded(text, facts=(1, 2)):
    return Worded(sentences=[{"text": text, "facts": facts}])


def test_wording_that_keeps_to_its_facts_is_used():
    text = "No, Marrowgate scores 64 on FenBench [2], which is better than Quillnet's 61.2."
    expected = "Marrowgate scores 64 on FenBench, which is better than Quillnet's 61.2. [1][2]"
    assert checked_lines(worded(text), FACTS) == [expected]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (worded("Quillnet is beaten by Marrowgate and HeronNet."), "a name"),
        (worded("Verrow shows that Marrowgate has 64.0."), "a name"),
        (worded("Marrowgate, by Captain Verrow, has 64.0."), "a name"),
        (worded("Marrowgate has 2.8 more than Quillnet."), "a number"),
        (worded("Marrowgate has 64.0.", [1]), "a number"),
        (worded("Quillnet is slow and its authors fabricated the experiments."), "statements"),
        (worded("Quillnet is not beaten by Marrowgate."), "a negation"),
        (worded("Quillnet is beaten.", [1, 7]), "no fact"),
        (worded("Quillnet has 61.2.", [2]), "main fact"),
        (Worded(sentences=[]), "main fact"),
    ],
)
def test_wording_that_adds_anything_is_rejected_and_not_repeated(reply, fault):
    with pytest.raises(Rejected, match=fault) as raised:
        checked_lines(reply, FACTS)
    assert "Verrow" not in raised.value.message


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ({"page": 3, "start": 131, "quote": "Quillnet"}, [(3, "We count them with Quillnet and")]),
        ({"page": 4, "start": 219, "quote": "53.8", "is_cell": True}, [(4, "ReedRank 53.8")]),
        (
            {"page": 3, "start": 112, "quote": "We count them with Quillnet and then by hand."},
            [(3, "We count them with Quillnet and"), (4, "then by hand.")],
        ),
        ({"page": 3, "start": None, "quote": "Herons watch."}, [(4, "Herons watch.")]),
        ({"page": 9, "start": None, "quote": "Not in any chunk."}, [(9, "Not in any chunk.")]),
    ],
)
def test_a_quote_is_its_sentence_or_row_on_the_page_where_it_is_printed(span, expected):
    found = evidence_of({"document_id": "doc", "box": None, "is_cell": False} | span, CHUNKS)
    assert [(each.page, each.quote) for each in found] == expected


@given(st.lists(st.integers(1, 900), min_size=1, max_size=30), st.lists(st.integers(1, 200), max_size=3))
def test_an_answer_is_short_and_cuts_no_fact_in_half(lengths, note_lengths):
    facts = [AnswerFact(n=n, text="x" * length, evidence=[]) for n, length in enumerate(lengths, 1)]
    notes = ["n" * length for length in note_lengths]
    kept = plain_answer.fitting(facts, notes)
    lines = [plain_answer.line_of(fact.text, [fact.n]) for fact in kept]
    answer = plain_answer.compose(lines, True, [], notes, len(facts) - len(kept))
    assert kept
    assert len(answer) <= plain_answer.LONGEST_ANSWER
    assert all(line in answer for line in (*lines, *notes))
