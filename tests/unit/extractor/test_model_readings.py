"""What is kept of a model's readings. The replies are given, so no model or store is needed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_critic.spans import ChunkLink, EvidenceSpan, why_unsupported
from citeloom_domain.research.edits import CellAnchor, CellFields, CorrectCell
from citeloom_domain.text.chunking import cut_passages
from citeloom_extractor.evidence.source import read_evidence
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.llm.extractor import LlmExtractions
from citeloom_extractor.llm.grounding import ground
from citeloom_extractor.llm.prose import ProseExtraction, ProseReply, prose_batches, prose_data
from citeloom_extractor.llm.table_questions import table_questions
from citeloom_extractor.llm.tables import HeaderReply, TableExtraction
from citeloom_parser.readers import _parse_structure
from citeloom_parser.text.reader import read_text
from tests.support.research import QUILLNET

ORIGIN = "llm:scripted (prose@1)"
NOTE = "Ditch blocking did not raise the water table by 6.5 cm. We met O’Dwyer at the\nold sluice. 泥炭地の排水は進む。"


def parse(text):
    parsed = read_text(text.encode(), markdown=True)
    _parse_structure(parsed)
    parsed.passages = cut_passages(parsed)
    return parsed


def reading(parsed, entities=(), relations=(), claims=()):
    reply = ProseReply(
        entities=[{"name": name, "kind": "topic"} for name in entities],
        relations=[dict(zip(("subject", "predicate", "object", "quote"), each, strict=True)) for each in relations],
        claims=[{"quote": quote, "type": "causal"} for quote in claims],
    )
    return ProseExtraction([index for batch in prose_batches(parsed) for index in batch], reply, ORIGIN)


def properties(evidence, statement):
    return [row["properties"] for row in evidence.rows[statement]]


@pytest.mark.parametrize(
    ("given_name", "kept"),
    [
        ("WATER  table", "water table"),
        ("O'Dwyer", "O’Dwyer"),
        ("the old sluice", "the old sluice"),
        ("泥炭地", "泥炭地"),
        ("Captain Verrow", None),
        ("itch", None),
        ("by 6", None),
        ("We", None),
        ("6.5", None),
        (".*", None),
        ("", None),
    ],
)
def test_a_name_is_kept_as_the_source_writes_it_or_dropped(given_name, kept):
    parsed = parse(NOTE)

    grounded = ground(parsed, [reading(parsed, [given_name])])

    assert [mention.candidate.name for mention in grounded.mentions.values()] == [kept] * bool(kept)
    assert grounded.dropped == ({} if kept else {"entities": 1})


@pytest.mark.parametrize(
    "relation",
    [
        ("Ditch blocking", "raise", "water table", "Ditch blocking raised the water table."),
        ("Ditch blocking", "lowers", "water table", "Ditch blocking did not raise the water table"),
        ("O'Dwyer", "raise", "water table", "Ditch blocking did not raise the water table"),
        ("water table", "raise", "Water table", "Ditch blocking did not raise the water table"),
        ("Ditch blocking", "", "water table", "Ditch blocking did not raise the water table"),
    ],
)
def test_a_relation_needs_its_quote_and_all_its_parts_in_that(relation):
    parsed = parse(NOTE)

    grounded = ground(parsed, [reading(parsed, relations=[relation])])

    assert (grounded.statements, grounded.mentions, grounded.dropped) == ([], {}, {"relations": 1})


def test_a_part_of_a_sentence_is_widened_to_all_of_it():
    parsed = parse(NOTE)

    (claim,) = ground(parsed, [reading(parsed, claims=["raise the water table by 6.5 cm"])]).claims

    assert parsed.text[slice(*claim.extent)] == "Ditch blocking did not raise the water table by 6.5 cm."


def test_the_reference_list_is_neither_sent_nor_quotable():
    parsed = parse(QUILLNET.text)

    sent = [text for batch in prose_batches(parsed) for text in prose_data(parsed, batch)["passages"]]

    assert "Water levels matter" in " ".join(sent)
    assert "Thackwray" not in " ".join(sent)
    assert ground(parsed, [reading(parsed, ["Osric Thackwray"])]).dropped == {"entities": 1}


_PIECES = st.builds(lambda start, size: NOTE[start : start + size], st.integers(0, len(NOTE)), st.integers(0, 60))
_WORDS = _PIECES | st.text(max_size=12)


@given(st.lists(_WORDS, max_size=4), st.lists(st.tuples(_WORDS, _WORDS, _WORDS, _WORDS), max_size=2))
def test_whatever_a_model_says_each_kept_name_passes_the_critics_span_check(names, relations):
    parsed = parse(NOTE)

    for mention in ground(parsed, [reading(parsed, names, relations, names)]).mentions.values():
        first = mention.occurrences[0]
        places = [ChunkLink(each.start, each.end, *parsed.passages[each.passage][1:3]) for each in mention.occurrences]
        item = EvidenceSpan(
            parsed.text[first.start : first.end], 1, first.start, first.end, [mention.candidate.name], places
        )
        assert why_unsupported(item, parsed) is None


def test_a_model_adds_a_few_claims_and_changes_nothing_of_the_rules():
    added = [f"Terse {word}." for word in ("pages fade", "ink runs", "maps mislead", "dates drift", "names recur")]
    added = [
        f"In the {place}, {each.lower()}"
        for place, each in zip(("attic", "boathouse", "cellar", "dairy", "barn"), added, strict=True)
    ]
    restated = "On FenBench, Quillnet clearly outperforms ReedRank."
    parsed = parse(QUILLNET.but(body=" ".join([restated, *added])).text)
    by_rules = read_evidence("doc", parsed, None, {})
    quotes = ["Quillnet outperforms ReedRank on FenBench.", restated, *added]

    with_model = read_evidence(
        "doc", parsed, None, {}, LlmExtractions([reading(parsed, ["Quillnet", "ink"], claims=quotes)])
    )

    for statement, rows in by_rules.rows.items():
        assert [row for row in with_model.rows[statement] if row["properties"]["origin"] != ORIGIN] == rows
    claims = [each for each in properties(with_model, "write_claims") if each["origin"] == ORIGIN]
    assert [(each["text"], each["type"]) for each in claims] == [(text, "causal") for text in added[:4]]


AMBIGUOUS = QUILLNET.but(
    body="We evaluate on the FenBench dataset and the MarshQA dataset, and report accuracy or F1.",
    caption="Results on FenBench and MarshQA.",
    table=(("Method", "First", "Second"), ("ReedRank", "53.8", "40.1"), ("Quillnet (ours)", "61.2", "44.0")),
)


def settled(choices, *changes):
    """`choices` are the data set and metric of each series, by name."""
    parsed = parse(AMBIGUOUS.text)
    (question,) = table_questions(*read_findings(parsed))
    numbers = {each["name"]: each["number"] for each in (*question.data["datasets"], *question.data["metrics"])}
    series = [
        {"series": number, "dataset": numbers.get(dataset), "metric": numbers.get(metric)}
        for number, (dataset, metric) in enumerate(choices, 1)
    ]
    readings = LlmExtractions(tables=[TableExtraction(question, HeaderReply(series=series), ORIGIN)])
    evidence = read_evidence("doc", parsed, None, {f"edit_{n}": each for n, each in enumerate(changes)}, readings)
    names = {each["id"]: each["name"] for each in properties(evidence, "write_mentions")}
    return {
        row["properties"]["value"]: (
            names.get(row["dataset"]),
            names.get(row["metric"]),
            row["properties"]["held"],
            row["properties"]["origin"],
        )
        for row in evidence.rows["write_results"]
    }


def test_a_chosen_header_frees_its_numbers_and_null_leaves_them_held():
    results = settled([(None, None), ("MarshQA", "F1")])

    assert results[44.0] == results[40.1] == ("MarshQA", "F1", False, ORIGIN)
    assert results[61.2] == results[53.8] == ("FenBench", None, True, "rule:tables")


@pytest.mark.parametrize(("read_by_llm", "dataset"), [(False, "FenBench"), (True, "MarshQA")])
def test_a_cell_that_the_user_confirmed_stays_as_they_saw_it(read_by_llm, dataset):
    anchor = CellAnchor(page=1, quote="44.0", label="Quillnet", part=0, start=0, read_by_llm=read_by_llm)

    results = settled([(None, None), ("MarshQA", "F1")], CorrectCell(anchor=anchor, fields=CellFields()))

    assert (results[44.0][0], results[44.0][2]) == (dataset, False)


def test_to_confirm_a_models_reading_is_not_to_confirm_the_rules_guess():
    anchor = CellAnchor(page=1, quote="44.0", label="Quillnet", part=0, start=0, read_by_llm=True)

    results = settled([], CorrectCell(anchor=anchor, fields=CellFields(value=45.0)))

    assert results[45.0] == ("FenBench", None, True, "rule:tables")


def test_a_choice_outside_the_candidates_is_refused():
    (question,) = table_questions(*read_findings(parse(AMBIGUOUS.text)))

    with pytest.raises(ValueError, match="no dataset with the number 99"):
        question.check(HeaderReply(series=[{"series": 1, "dataset": 99, "metric": None}]))
    assert table_questions(*read_findings(parse(QUILLNET.text))) == []


def test_a_metric_that_was_not_asked_for_is_neither_refused_nor_used():
    parsed = parse(AMBIGUOUS.but(table=(("Method", "F1"), ("ReedRank", "53.8"), ("Quillnet (ours)", "61.2"))).text)
    (question,) = table_questions(*read_findings(parsed))
    reply = HeaderReply(series=[{"series": 1, "dataset": 1, "metric": 99}])

    question.check(reply)
    evidence = read_evidence("doc", parsed, None, {}, LlmExtractions(tables=[TableExtraction(question, reply, ORIGIN)]))

    assert [each["doubts"] for each in properties(evidence, "write_results")] == [["dataset_from_model"]] * 2
