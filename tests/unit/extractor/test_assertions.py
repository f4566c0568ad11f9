import random
import tomllib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

from citeloom_domain.memory.assertions import holds_one_value
from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.assertions.salience import has_low_salience

SAID_AT = datetime.fromisoformat("2025-06-11T10:00+02:00")
WORDINGS = tomllib.loads(Path(__file__).with_name("test_assertions_wordings.toml").read_text(encoding="utf-8"))
MESSAGES = [message for kind in WORDINGS.values() for message in kind]


def read(text, kind="message", speaker="Sam", title=None, said_at=SAID_AT):
    return extract_texts([SourceText(text, kind, speaker, said_at, title)])[0]


def triples(reading, stances=("holds", "past")):
    return [(each.subject, each.predicate, each.object) for each in reading.assertions if each.stance in stances]


def test_an_assertion_stands_alone_and_points_to_its_sentence():
    text = "Thanks! I used to live in Marlby. I moved to Fenwold last month."
    before, now = (each for each in read(text).assertions if each.stance != "denied")
    assert (before.text, before.stance) == ("Sam lived in Marlby.", "past")
    assert (now.text, now.value_kind, now.category) == ("Sam lives in Fenwold.", "place", "personal")
    assert (now.precision, now.time_words, now.is_ongoing) == ("month", "last month", False)
    assert text[now.start : now.end] == "I moved to Fenwold last month."


def test_an_event_is_dated_in_the_speakers_zone():
    [event] = read("I signed the lease today", said_at=datetime.fromisoformat("2026-01-01T00:30+13:00")).assertions
    assert (event.text, event.is_event) == ("Sam signed the lease on 1 January 2026.", True)
    assert event.valid_at == datetime(2025, 12, 31, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    ("message", "predicate", "value"),
    [
        ("I don't work at Vexa.", "works_at", "Vexa"),
        ("I hate olives.", "likes", "olives"),
        ("I don't like olives.", "likes", "olives"),
        ("I love olives.", "dislikes", "olives"),
        ("I left Zentrik.", "works_at", "Zentrik"),
        ("I left Zentrik.", "lives_in", "Zentrik"),
        ("I quit Fenn Books.", "also_works_at", "Fenn Books"),
        ("I gave up sailing.", "likes", "sailing"),
        ("I'm unemployed now.", "works_at", ""),
    ],
)
def test_a_denial_has_the_predicate_and_value_of_what_it_ends(message, predicate, value):
    assert (predicate, value) in [
        (each.predicate, each.value) for each in read(message).assertions if each.stance == "denied"
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("My cousin Tavi hates sailing", [("Sam", "has_cousin", "Tavi"), ("Tavi", "dislikes", "sailing")]),
        ("My bicycle is a green Tarnwell", [("Sam's bicycle", "is", "a green Tarnwell")]),
        ("In Q2, search ads had an ROI of 24%, I think.", [("search ads", "had", "an ROI of 24%")]),
        ("Orla keeps her spare key in locker ZX-4417", [("Orla", "keeps", "her spare key in locker ZX-4417")]),
        ("Imre works at Vexa. He speaks Welsh.", [("Imre", "works_at", "Vexa"), ("Imre", "speaks", "Welsh")]),
        ("Imre met Noor. She speaks Welsh.", [("Imre", "met", "Noor")]),
        ("She speaks Welsh.", []),
    ],
)
def test_facts_about_others(message, expected):
    assert triples(read(message)) == expected


def test_an_unlisted_relation_ends_nothing():
    [chairs] = read("Imre chairs the Saltmarsh Labs safety panel").assertions
    assert (chairs.subject, chairs.predicate) == ("Imre", "chairs")
    assert not holds_one_value(chairs.predicate)


def test_a_document_has_no_speaker_and_its_title_is_what_it_is_about():
    text = "It was founded by Ida Lund in 2009. I live in Oslo.\n\nOtters eat crabs."
    assert triples(read(text, "text", None, "Vexa")) == [
        ("Vexa", "was_founded_by", "Ida Lund"),
        ("otters", "eats", "crabs"),
    ]


def test_names():
    text = "Who is Renske Aldous? We tuned RoBERTa for sentiment analysis. i live in oskby. RoBERTa is slow."
    reading = read(text)
    assert [(name.name, name.kind) for name in reading.names] == [
        ("Renske Aldous", "person"),
        ("RoBERTa", "thing"),
        ("oskby", "place"),
    ]
    assert all(text[name.start : name.end] == name.name for name in reading.names)


def test_a_json_record_gives_its_fields_with_spans_in_the_raw_text():
    text = '{"orders": [{"id": "A-17", "unitPrice": 4.50, "ship": {"city": "Oslo"}, "note": null}], "city": "Oskby"}'
    reading = read(text, "json")
    assert triples(reading) == [
        ("Sam", "has_orders", "A-17"),
        ("A-17", "has_unit_price", "4.50"),
        ("A-17", "has_ship_city", "Oslo"),
        ("Sam", "lives_in", "Oskby"),
    ]
    assert [text[each.start : each.end] for each in reading.assertions] == ['"A-17"', "4.50", '"Oslo"', '"Oskby"']


@pytest.mark.parametrize("text", ["", "{", "[" * 5000, "[" * 400 + "]" * 400, "42", '{"name": "\\ud800"}'])
def test_json_with_no_record_gives_nothing(text):
    assert read(text, "json").assertions == []


def test_only_what_is_low_in_both_scores_is_slight():
    slight = ["Thanks!", "ok", "HEARTBEAT_OK", "Sounds good, see you later!", "How are you?", ""]
    kept = ["I'm 34.", "I'm devastated.", "Walnuts give me a rash.", "I don't drink."]
    readings = extract_texts([SourceText(text, "message", "Sam", SAID_AT) for text in slight + kept])
    assert [has_low_salience(reading) for reading in readings] == [True] * len(slight) + [False] * len(kept)


def test_a_word_longer_than_any_sentence_gives_nothing():
    assert read("a" * 20_000).assertions == []


def test_a_reading_depends_on_neither_its_batch_nor_other_threads():
    texts = [SourceText(message, "message", "Sam", SAID_AT) for message in random.Random(1).sample(MESSAGES, 20)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: extract_texts([text])[0], texts)) == extract_texts(texts)


def scrambled(chance):
    words = " ".join(chance.sample(MESSAGES, 2)).split()
    for _ in range(chance.randrange(4)):
        odd = chance.choice([chr(chance.randrange(0x3000)), chr(chance.randrange(0x110000)), *"\"',-\n\ud800"])
        words[chance.randrange(len(words))] = chance.choice(["", odd, chance.choice(words), chance.choice(words) + odd])
    return " ".join(words[chance.randrange(2) : chance.randrange(1, len(words) + 1)])


def test_any_text_is_read_and_every_span_lies_within_it():
    chance = random.Random(2)
    times = [SAID_AT, datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)]
    texts = [
        SourceText(
            scrambled(chance), chance.choice(["message", "text"]), chance.choice(["Sam", None]), chance.choice(times)
        )
        for _ in range(300)
    ]
    for text, reading in zip(texts, extract_texts(texts), strict=True):
        for found in (*reading.assertions, *reading.names):
            assert 0 <= found.start < found.end <= len(text.text)
            assert found.model_dump_json()
        assert 0 <= reading.information <= 1
        assert 0 <= reading.emotion <= 1
        assert not (reading.assertions and has_low_salience(reading))
