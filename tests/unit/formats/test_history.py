"""Chat transcripts as JSON Lines."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_tools.chat_history.transcripts import read_history
from citeloom_tools.text_files import read_text
from tests.unit.formats.exports import SAVINGS

SAID, REPLY = "I moved to Tromsø, and the café there is très bon.", "Noted."
FIRST, SECOND = "2024-03-01T10:00:00Z", "2024-03-01T10:01:00Z"
EXPECTED = [("me", "s", "user", SAID, FIRST), ("me", "s", "assistant", REPLY, SECOND)]
CLEAN = [
    {"session_id": "s", "role": "user", "content": SAID, "timestamp": FIRST},
    {"session_id": "s", "role": "assistant", "content": REPLY, "timestamp": SECOND},
]
LAYOUTS = {
    "clean": CLEAN,
    "camel case, in milliseconds": [
        {"conversationId": "s", "sender": "human", "text": SAID, "createdAt": 1709287200000},
        {"conversationId": "s", "sender": "AI", "text": REPLY, "createdAt": "1709287260.0"},
    ],
    "a conversation on each line": [
        {
            "id": "s",
            "created_at": "2024-03-01 10:00:00 UTC",
            "messages": [
                {"role": "user", "content": [{"type": "text", "text": SAID}, {"type": "image_url", "image_url": {}}]},
                {"role": "assistant", "content": None, "tool_calls": [{}]},
                {"author": {"role": "assistant"}, "content": {"parts": [REPLY]}, "create_time": 1709287260},
            ],
        }
    ],
    "in parts, with a type of its own": [
        {"type": "chat", "role": "user", "parts": [{"text": SAID}], "metadata": {"session_id": "s", "ts": FIRST}},
        {"is_user": False, "content": [], "text": REPLY, "session_id": "s", "ts": SECOND},
    ],
    "under data": [{"type": kind, "data": each} for kind, each in zip(("human", "ai"), CLEAN, strict=True)],
    "wrapped": [
        {"type": each["role"], "sessionId": "s", "timestamp": each["timestamp"], "message": each} for each in CLEAN
    ],
}


def lines(records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def said(history):
    assert history.faults == []
    return [
        tuple(each[n] for n in ("user_id", "session_id", "role", "text", "occurred_at")) for each in history.episodes
    ]


def read(text, zone=None):
    return read_history(text, None, None, zone)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_episodes_with_the_same_ids(layout):
    history = read(lines(LAYOUTS[layout]))

    assert said(history) == EXPECTED
    assert history.episodes == read(json.dumps(CLEAN, indent=2)).episodes


@pytest.mark.parametrize("how", SAVINGS)
def test_it_reads_the_same_however_it_is_saved(how, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(SAVINGS[how](lines(CLEAN)))

    assert said(read(read_text(tmp_path / "a.jsonl", 1))) == EXPECTED


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"timestamp": None}, "no `timestamp`"),
        ({"timestamp": "2024-03-01 10:00"}, "--timezone"),
        ({"timestamp": "01/02/2024 10:00"}, "“01/02/2024 10:00” is no time"),
        ({"role": "Ilse"}, "`name` for a name"),
    ],
)
def test_a_line_at_fault_is_named_with_its_cause(change, cause):
    (fault,) = read(lines([CLEAN[0], CLEAN[1] | change])).faults

    assert fault.startswith("Line 2: ")
    assert cause in fault


def test_a_zone_is_given_to_local_times_as_it_was_on_their_day():
    records = [CLEAN[0] | {"timestamp": f"2024-{month}-01 00:30"} for month in ("01", "07")]

    times = [each[-1] for each in said(read(lines(records), ZoneInfo("Europe/Oslo")))]

    assert times == ["2024-01-01T00:30:00+01:00", "2024-07-01T00:30:00+02:00"]


def test_a_repeated_message_is_kept_twice_and_a_grown_file_keeps_its_ids():
    short, grown = (read(lines([CLEAN[0]] * count)).episodes for count in (2, 3))

    assert (grown[:2], len({each["id"] for each in grown})) == (short, 3)


def test_a_reply_goes_to_the_user_of_its_conversation_and_is_never_guessed():
    asked = [CLEAN[0] | {"user_id": "ilse"}, CLEAN[0] | {"user": 0, "session_id": "t"}]

    assert [each[0] for each in said(read(lines([*asked, CLEAN[1]])))] == ["ilse", "0", "ilse"]
    pooled = read_history(lines(asked), "all", None, None).episodes
    assert [(each["user_id"], each["speaker"]) for each in pooled] == [("all", "ilse"), ("all", "0")]
    assert "no `user_id`" in read(lines([*asked, CLEAN[1] | {"session_id": "u"}])).faults[0]


NAMES = st.sampled_from(["role", "content", "timestamp", "messages", "message", "author", "type", "user_id", "name"])
LEAVES = (
    st.none() | st.integers() | st.floats() | st.sampled_from(["user", "episode", FIRST, "9999-12-31T23:59-05:00", ""])
)
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner), max_leaves=6)


@settings(max_examples=150)
@given(st.dictionaries(NAMES, VALUES))
def test_any_line_gives_episodes_or_a_fault(change):
    history = read(lines([CLEAN[0], CLEAN[1] | change]), UTC)

    assert history.episodes[0]["text"] == SAID
    assert all(datetime.fromisoformat(each["occurred_at"]).tzinfo for each in history.episodes)
    assert all(fault.startswith("Line 2: ") for fault in history.faults)
