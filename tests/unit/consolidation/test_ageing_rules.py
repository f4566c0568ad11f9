"""The rules of strength, patterns and traits, with no store."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from citeloom_common.settings import Settings
from citeloom_consolidator.patterns.proficiency import skill_evidence
from citeloom_consolidator.patterns.topics import lasting_interests, topics_of
from citeloom_consolidator.strength.association_rules import causes
from citeloom_consolidator.strength.associations import SUPPORTS_KEPT, merged
from citeloom_consolidator.strength.decay import DAY
from citeloom_consolidator.strength.facts import tier_and_strength
from citeloom_domain.memory.summaries import SummarySentence, SummarySource
from citeloom_domain.memory.tiers import is_standing
from citeloom_query_api.memory.consolidation.metrics import depth_from

FORWARD, BACKWARD = [(0, 1)], [(1, 0)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The frost led to the leak.", FORWARD),
        ("We had frost, so there was a leak.", FORWARD),
        ("The leak was caused by frost.", FORWARD),
        ("The frost got in because of the leak.", BACKWARD),
        ("The frost did not cause the leak.", []),
        ("The leak was not due to frost.", []),
        ("Did the frost cause the leak?", []),
        ("The frost might cause a leak.", []),
        ("We had frost, so far with no leak.", []),
        ("We had frost. Because of that, I forgot the leak.", []),
    ],
)
def test_a_cause_is_stated_within_a_sentence(text, expected):
    assert list(causes(text, ["frost", "leak"])) == expected


def test_supports_come_to_the_same_in_any_order_and_any_number_of_times():
    chance = random.Random(3)
    supports = [{f"episode_{number}": chance.randrange(1, 30)} for number in range(50)]
    results = []
    for _ in range(5):
        kept = {}
        for support in chance.sample(supports * 2, 100):
            kept = merged(kept, support)
        results.append(list(kept.items()))
    assert results == [results[0]] * 5
    assert [time for _, time in results[0]] == sorted(time for each in supports for time in each.values())[
        -SUPPORTS_KEPT:
    ]


@pytest.mark.parametrize(
    ("predicate", "category", "text", "expected"),
    [
        ("also_works_at", "work", "Sam also works at Vexa.", True),
        ("has_sister", "relationship", "Sam has a sister, Orla.", True),
        ("has", "personal", "Sam has a dog named Rex.", True),
        ("takes", "personal", "Sam takes insulin.", True),
        ("has", "personal", "Sam has a blue umbrella.", False),
        ("went_to", "relationship", "Sam went to the market with a friend.", False),
    ],
)
def test_standing_facts(predicate, category, text, expected):
    assert is_standing(predicate, category, text) is expected


def saying(occasion="s", said=0, stored=0, pinned=False):
    return {"occasion": occasion, "said": said * DAY, "stored": stored * DAY, "pinned": pinned}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ("episodic", 0.25)),
        ({"sayings": [saying(), saying()]}, ("episodic", 0.25)),
        ({"sayings": [saying(stored=30)]}, ("episodic", 0.5)),
        ({"begins": 200 * DAY}, ("episodic", 1)),
        ({"sayings": [saying(), saying("t")]}, ("semantic", 1)),
        ({"sayings": [saying(pinned=True)]}, ("semantic", 1)),
        ({"is_edited": True}, ("semantic", 1)),
        ({"origin": "document"}, ("semantic", 1)),
        ({"user_key": "library", "origin": "model"}, ("semantic", 1)),
    ],
)
def test_a_remark_after_150_days(changes, expected):
    fact = {"user_key": "u", "origin": "user", "predicate": "likes", "category": "preference", "text": "Sam likes tea."}
    fact |= {"pinned": False, "is_edited": False, "begins": None, "restored": None, "sayings": [saying()]}
    assert tier_and_strength(fact | changes, 150 * DAY, Settings()) == expected


def on_days(*texts):
    """A text may start with its speaker and a colon."""
    for number, (speaker, _, text) in enumerate(each.rpartition(": ") for each in texts):
        said_at = datetime(2030, 1, 1 + number, tzinfo=UTC)
        yield SummarySentence(
            text=text, sources=[SummarySource(source_id="e", quote=text, speaker=speaker, said_at=said_at)]
        )


@pytest.mark.parametrize(
    ("texts", "basis"),
    [
        (["I teach Rust on Mondays."], "teaches it"),
        (["I've been writing Rust for 6 years."], "years of practice"),
        (["I have ten years of experience with Rust."], "years of practice"),
        (["How do I start with Rust?", "I wrote a Rust parser.", "I just shipped it in Rust."], "from asking to doing"),
        (["I wrote a Rust parser.", "I shipped it in Rust.", "How do I test Rust?"], None),
        (["Sam: How do I start with Rust?", "Orla: I wrote a Rust parser.", "Orla: I shipped it in Rust."], None),
        (["I'm teaching myself Rust.", "I taught myself Rust."], None),
        (["I wish I taught Rust.", "I have wanted to learn Rust for 6 years."], None),
        (["I have lived in Fenwold for ten years."], None),
    ],
)
def test_signs_of_skill(texts, basis):
    sign = skill_evidence(list(on_days(*texts)))
    assert (sign and sign.basis) == basis


def subject(words, *days, associated=(), kind="concept", **marks):
    dates = [(date(2030, 1, 7) + timedelta(day)).isoformat() for day in days]
    mentions = [[day, f"episode_{day}", day, words] for day in dates]
    plain = {"is_person": False, "speaks": False}
    return {"id": f"{kind}_{words}", "mentions": mentions, "associated_ids": list(associated)} | plain | marks


def test_an_interest_lasts_for_weeks_alone_or_with_its_associates():
    topics = topics_of(
        [
            subject("chess", 0, 20, 40),
            subject("Chess", 40, 60, 61, kind="thing"),
            subject("kilns", 0, 1, 2, 8, associated=["concept_glazes"]),
            subject("glazes", 50, 51, 60, associated=["concept_kilns"]),
            subject("taxes", 0, 7, 14, 21),
            subject("Orla", 0, 20, 40, 60, is_person=True),
            subject("Sam", 0, 20, 40, 60, speaks=True),
        ]
    )
    assert sorted(each.naming.words.lower() for each in topics) == ["chess", "glazes", "kilns", "orla", "taxes"]
    found = [[each.naming.words.lower() for each in interest] for interest in lasting_interests(topics)]
    assert found == [["chess"], ["kilns", "glazes"]]


def test_depth_follows_the_shortest_chains_from_any_speaker():
    links = [("me", "a"), ("a", "b"), ("b", "c"), ("me", "b"), ("c", "me"), ("x", "y")]
    assert (depth_from(["me"], links), depth_from(["me", "b"], links), depth_from([], links)) == (2, 1, 0)
