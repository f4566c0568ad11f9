"""What people bring is read whole, and what is past a limit is reported."""

import json
import random
from datetime import UTC, datetime

from citeloom_domain import limits
from citeloom_domain.memory.goal_cues import read_cues
from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.episode_stage import CHARACTERS_SENT, parts_sent
from citeloom_extractor.evidence.source import read_evidence
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.llm.table_questions import table_questions
from citeloom_extractor.mentions.ner import model_candidates
from tests.support.tables import paper_with
from tests.unit.extractor.test_model_readings import AMBIGUOUS, parse


def read(text, kind="json"):
    return extract_texts([SourceText(text, kind, "Sam", datetime(2025, 6, 11, tzinfo=UTC))])[0]


def values(reading):
    return [each.value for each in reading.assertions]


def left_out(notices):
    """Each warning's code, with the count in its message."""
    return {each.code: int(each.message.rpartition(": ")[2].partition(".")[0].replace(",", "")) for each in notices}


def nested(depth, value):
    return '{"a":' * depth + json.dumps(value) + "}" * depth


def test_a_record_of_many_keys_long_keys_and_long_values_is_read_whole():
    question = "How satisfied were you with the help that our staff gave you during your"
    record = {f"field{number}": f"Name{number}" for number in range(500)}
    record |= {f"{question} stay": "yes", f"{question} departure": "yes", "description": "reeds " * 100}
    reading = read(json.dumps(record))
    assert (len(reading.assertions), len(reading.names), reading.notices) == (503, 500, [])
    assert values(read(nested(50, "deep"))) == ["deep"]


def test_what_a_record_has_past_each_limit_is_counted(monkeypatch):
    monkeypatch.setattr(limits.EPISODE_FACTS, "most", 3)
    monkeypatch.setattr(limits.EPISODE_NAMES, "most", 4)
    record = {"essay": "x" * 2001, "k" * 1001: 1, "towns": ["Oskby", "Marlby", "Fenwold", "Saltings", "Withy"]}
    reading = read(json.dumps(record))
    assert values(reading) == ["Oskby", "Marlby", "Fenwold"]
    counts = {"json_value_too_long": 1, "json_keys_too_long": 1, "facts_limited": 2, "names_limited": 1}
    assert left_out(reading.notices) == counts
    assert all(each.partial for each in reading.notices)


def test_a_value_at_any_depth_is_read_or_reported_and_its_neighbours_keep_their_spans():
    chance = random.Random(3)
    for depth in (99, 100, 5000, *(chance.randrange(1, 300) for _ in range(30))):
        deep = "".join(chance.choices('[]{}"\\ab', k=6))
        text = f'{{"before": "]}}", "inner": {nested(depth, deep)}, "after": 7}}'
        reading, is_read = read(text), depth < limits.JSON_DEPTH.most
        quotes = [text[each.start : each.end] for each in reading.assertions]
        assert quotes == ['"]}"', *[json.dumps(deep)] * is_read, "7"]
        assert left_out(reading.notices) == ({} if is_read else {"json_too_deep": 1})


def test_the_end_of_a_long_message_a_long_list_and_a_long_sentence_is_read():
    assert values(read("Ok.\n" * 2000 + "I live in Fenwold.", "message")) == ["Fenwold"]
    spoken = "Dutch, French, German, Spanish, Italian, Polish, Czech, Greek, Danish, Swedish, Finnish, Turkish, Arabic"
    assert values(read(f"I speak {spoken} and Hindi.", "message")) == [*spoken.split(", "), "Hindi"]
    sentence = "The wardens counted " + "herons, " * 150 + "and then wrote to Maria Oskeby in London."
    assert "Maria Oskeby" in [each.name for each in model_candidates([sentence], set())]
    assert [cue.kind for cue in read_cues("The log says so. " * 200 + "Help me plan a trip to Saltings.").cues] == [
        "stated"
    ]


def test_the_parts_that_a_model_is_sent_cover_any_text_and_each_has_its_opening():
    chance = random.Random(4)
    for _ in range(10):
        sentences = ("Word " + "and " * chance.choice([3, 30, 30, 3000]) + "end." for _ in range(chance.randrange(12)))
        text = " ".join(["  Imagine this.", *sentences])
        parts = list(parts_sent(text))
        assert all(len(words) <= CHARACTERS_SENT and words.startswith("Imagine this.") for _, words in parts)
        assert "".join("".join(words.rpartition("…")[2] for _, words in parts).split()) == "".join(text.split())
        assert all(text[start:end].endswith(".") for (start, end), _ in parts)


def scores(methods, columns):
    header = "|".join(["Model", *(f"Bench{number} F1" for number in range(columns))])
    return [header, *("|".join([f"Net{number}", *["61.5"] * columns]) for number in range(methods))]


def test_a_table_of_over_five_thousand_cells_gives_its_results():
    paper, findings = read_findings(paper_with(scores(100, 50), "Table 1: Results."))
    assert (len(findings.results), paper.left_out.notices()) == (5000, [])


def test_past_the_limit_whole_rows_give_results_and_a_listing_of_data_gives_no_warning(monkeypatch):
    monkeypatch.setattr(limits.RESULT_CELLS, "most", 305)
    parsed = paper_with(scores(50, 9), "Table 1: Results.")
    parsed.tables *= 2
    paper, findings = read_findings(parsed)
    assert (len(findings.results), left_out(paper.left_out.notices())) == (29 * 9, {"results_limited": 210 + 510})

    listing = ["Site|Depth|Width", *(f"S{number}|1.5|2.5" for number in range(200))]
    paper, findings = read_findings(paper_with(listing, "Table 1: Statistics of the sites."))
    assert (findings.results, paper.left_out.notices()) == ([], [])


def test_a_model_is_asked_about_every_column_of_a_wide_table_up_to_the_limit(monkeypatch):
    table = (("Method", *(f"part {letter}" for letter in "abcdefghijklmnopqrst")), ("Quillnet (ours)", *["61.2"] * 20))
    paper, findings = read_findings(parse(AMBIGUOUS.but(table=table).text))
    assert [len(each.series) for each in table_questions(paper, findings)] == [16, 4]
    monkeypatch.setattr(limits.TABLE_QUESTIONS, "most", 1)
    assert len(table_questions(paper, findings)) == 1
    assert left_out(paper.left_out.notices()) == {"model_tables_limited": 1}


def test_a_papers_sections_citing_sentences_and_mentions_past_their_limits_are_reported(monkeypatch):
    body = "\n\n".join(f"## {number} Part\n\nWe follow ReedRank [1] here." for number in range(2, 5))
    parsed = parse(AMBIGUOUS.but(body=body, cites=(AMBIGUOUS,)).text)
    assert read_evidence("doc", parsed, None, {}).notices == []
    for limit in (limits.SECTIONS, limits.CITING_SENTENCES, limits.MENTION_CHUNKS):
        monkeypatch.setattr(limit, "most", 1)
    evidence = read_evidence("doc", parsed, None, {})
    counts = left_out(evidence.notices)
    assert (counts["sections_limited"], counts["citations_limited"]) == (len(parsed.sections) - 1, 2)
    assert (len(evidence.rows["write_citations"]), counts["mentions_limited"] > 0) == (1, True)
