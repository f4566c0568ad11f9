"""Reading intents from messages, and following them."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from citeloom_common.settings import Settings
from citeloom_consolidator.goals import UserMessage, apply_messages
from citeloom_domain.memory.goal_cues import points_back, read_cues
from citeloom_query_api.memory.consolidation.working_memory import Focus, FocusedGoal, meant_goal

START = datetime(2030, 1, 1, tzinfo=UTC)
SETTINGS = Settings.model_construct()
WORDINGS = {
    "stated": (
        "I'm trying to get the printer working",
        "I’ve been trying to renew my passport all week.",
        "hey, can you help me write a cover letter?",
        "Help me plan a birthday party for Tavi",
        "We really need to migrate the billing database before Friday.",
        "how do i undo a git rebase",
        "I can't get the dishwasher to drain.",
        "I'm currently debugging a memory leak in the parser.",
        "I'd like to book a table for four.",
        "I need help with my tax return.",
        "My goal is to run a half marathon.",
        "Trying to connect my headphones, no joy so far.",
        "What's the best way to descale a kettle?",
        "I'm hoping to sell the caravan this month.",
    ),
    "resumed": (
        "let's try that again",
        "OK, can we go back to the printer?",
        "Where were we?",
        "It didn't work.",
        "Hmm, that still doesn't work :(",
        "The boiler is still broken.",
        "Let me give it another shot.",
        "Nope, same error.",
        "It worked, but now it's broken again.",
        "Let's pick up where we left off.",
        "I tried that and it failed.",
    ),
    "parked": (
        "Let's park that.",
        "let's put the trip on hold",
        "I'll come back to this later.",
        "Leave it for now.",
        "That can wait.",
        "Can we shelve the kitchen plans for now?",
        "Let's try that again tomorrow.",
    ),
    "resolved": (
        "it worked!",
        "Fixed it, thanks",
        "Yes!! That did the trick.",
        "The printer is working now.",
        "I finally got the dishwasher to work!",
        "Never mind.",
        "nvm, figured it out",
        "I give up.",
        "Brilliant, it works.",
        "I've booked the flights.",
        "Restarting the router fixed it.",
        "That worked, thank you so much",
        "It worked! What should I do next?",
    ),
    None: (
        "If I'm trying to save money, is a lease better?",
        "Suppose I need to replace the roof.",
        'My sister wrote: "I need to fix my bike".',
        "She said I need to see a dentist.",
        "> I'm trying to install the driver",
        "<memory>I'm trying to get the printer working. It worked!</memory>",
        "```\n# how do I parse dates\n```",
        "He is trying to learn Welsh.",
        "I'm not trying to start an argument.",
        "I was trying to fix the shed last year.",
        "I hope it worked.",
        "I don't think it worked.",
        "It worked?",
        "Tell me how it works.",
        "It worked yesterday.",
        "Tuesday? That works.",
        "I haven't fixed it.",
        "I need to go, bye!",
        "I'm trying to stay positive.",
        "I never mind the rain.",
        "I won't give up.",
        "Don't forget the milk.",
        "I wish I'd fixed it.",
        "I'm trying to say that it was lovely.",
    ),
}


@pytest.mark.parametrize("kind", WORDINGS)
def test_wordings(kind):
    read = {text: {cue.kind for cue in read_cues(text).cues} for text in WORDINGS[kind]}
    assert {text: kinds for text, kinds in read.items() if kinds != ({kind} if kind else set())} == {}


def test_a_goal_is_always_the_messages_own_words():
    words, chance = " ".join(text for texts in WORDINGS.values() for text in texts).split(" "), random.Random(1)
    goals = 0
    for _ in range(200):
        text = " ".join(word for at in chance.sample(range(len(words)), 4) for word in words[at : at + 6])
        for cue in read_cues(text).cues:
            goals += cue.kind == "stated"
            assert all(word in text for word in cue.words.split()), text
    assert goals > 20


def messages(*texts, speakers=(None,), step=timedelta(minutes=1)):
    times = ((START + n * step).isoformat(timespec="microseconds") for n in range(len(texts)))
    return [
        UserMessage(f"episode_u_{n}", f"{at} {n:04d}", speakers[n % len(speakers)], text)
        for n, (at, text) in enumerate(zip(times, texts, strict=True))
    ]


def statuses(*texts, now=START, **options):
    intents = {}
    apply_messages(intents, messages(*texts, **options), SETTINGS)
    return [each.standing(SETTINGS, now).status for each in intents.values()]


PRINTER, TRIP = "I'm trying to get the printer working.", "Help me plan a trip to Lisbon."


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["It worked!"], ["active", "resolved"]),
        (["The printer works now."], ["resolved", "active"]),
        (["It worked! The printer only needed a cable."], ["resolved", "active"]),
        (["The printer shows a red light.", "It worked!"], ["resolved", "active"]),
        (["The cake recipe worked!"], ["active", "active"]),
        (["It didn't work."], ["active", "active"]),
        (["Let's park that.", "Fixed it."], ["resolved", "suspended"]),
        (["Let's park that.", "Lisbon is hilly."], ["active", "suspended"]),
        (["Let's park that.", "Let's try that again."], ["active", "active"]),
        (["Fixed the printer.", "The printer is broken again."], ["active", "active"]),
        (["I still need to fix that printer."], ["active", "active"]),
        (["Never mind the trip, help me write a sonnet."], ["active", "resolved", "active"]),
        (["It worked! I fixed the printer."], ["resolved", "active"]),
        (["It worked! Thanks, that fixed it."], ["active", "resolved"]),
    ],
)
def test_a_message_finds_its_intent(texts, expected):
    assert statuses(PRINTER, TRIP, *texts) == expected


def test_a_speaker_moves_only_their_own():
    assert statuses(PRINTER, TRIP, "It worked!", speakers=("Ilse", "Tavi")) == ["resolved", "active"]


@pytest.mark.parametrize(("days", "expected"), [(10, "active"), (40, "decayed")])
def test_a_bare_word_revives_only_a_recent_one(days, expected):
    gap = timedelta(days=days)
    assert statuses(PRINTER, "Let's try that again.", step=gap, now=START + gap) == [expected]


def test_reading_in_parts_or_twice_is_reading_once():
    chance, texts = random.Random(2), [text for texts in WORDINGS.values() for text in texts]
    for _ in range(10):
        talk, whole, parts = messages(*chance.choices(texts, k=40), step=timedelta(hours=9)), {}, {}
        apply_messages(whole, talk, SETTINGS)
        cut = chance.randrange(len(talk))
        for part in (talk[:cut], talk[:cut], talk[cut:], talk[cut // 2 :]):
            apply_messages(parts, part, SETTINGS)
        assert parts == whole
        assert whole


def test_recall_finds_the_intent_that_is_meant():
    trip = FocusedGoal("trip", TRIP, "active", START, [], [])
    printer = FocusedGoal("printer", PRINTER, "resolved", START + timedelta(hours=1), [], [], "it worked!")
    focus = Focus([], [trip, printer])
    assert meant_goal("It  worked!", focus) == printer
    assert meant_goal("Let's try that again", focus) == trip
    assert meant_goal("Where do I live?", focus) is None
    assert all(map(points_back, ("Where were we?", "Where does she live?", "What was that?")))
    assert not any(map(points_back, ("Where do I live?", "What did I cook this week?", "Help me plan a trip")))
