"""What is put to the model always fits its window, and its marks lead to what was recalled."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from citeloom_query_api.answering.chat.citations import marks_in, without_marks
from citeloom_query_api.answering.chat.model import ChatMessage, RetrievedContext
from citeloom_query_api.answering.chat.retrieved_context import in_place_of
from citeloom_query_api.answering.chat.window import MARGIN, Window, share, size_of
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens
from citeloom_query_api.retrieval.model import RecalledItem

WORDS = st.text(min_size=1, max_size=6) | st.sampled_from(
    ["鷺が待つ", "👩‍👩‍👧", "مَرْحَبًا", " heron", "\n\n", "'s", "1234"]
)
TEXTS = st.builds(
    lambda words, times: "".join(words) * times, st.lists(WORDS, min_size=1, max_size=4), st.integers(1, 25)
)
SPOKEN = TEXTS.filter(str.strip)
SPEAKERS = st.sampled_from([None, "Ilse", "鷺" * 30])
TURNS = st.builds(ChatMessage, role=st.sampled_from(["user", "assistant"]), text=SPOKEN, speaker=SPEAKERS)


def said(*texts):
    return [ChatMessage(role=("user", "assistant")[number % 2], text=text) for number, text in enumerate(texts)]


@given(
    TEXTS,
    TURNS,
    st.lists(TURNS, max_size=10),
    TEXTS,
    st.integers(512, 2500),
    st.integers(1, 2000),
    st.integers(0, 2000),
)
def test_all_parts_and_the_reply_fit_the_window(system, message, buffer, recalled, size, reply_tokens, wanted):
    message = message.model_copy(update={"role": "user"})
    try:
        window = Window.around(system, message, size=size, reply_tokens=reply_tokens)
    except Problem:
        assert count_tokens(system + message.text) + count_tokens(message.speaker or "") > size // 3
        assume(False)
    turns, budget = share(window.spare, buffer, wanted)
    context = cut_to_tokens(recalled * 100, budget)
    messages = window.messages(turns, context)

    assert size_of(messages) + window.reply_tokens <= size * (1 - MARGIN)
    assert min(wanted, window.spare // 2 - 4) <= budget <= wanted
    assert [each["role"] for each in messages] == ["system", *["user", "assistant"] * (len(messages) // 2 - 1), "user"]
    assert messages[0]["content"] == system
    assert messages[-1]["content"].endswith(message.text)
    assert context in messages[-1]["content"]
    assert turns[1:] == buffer[len(buffer) - len(turns[1:]) :]


def test_memory_and_turns_each_take_what_the_other_leaves_and_a_long_turn_is_cut():
    short, long = said("Hello.", "Good day."), said("water " * 900, "Good day.")

    assert share(1000, short, 5000) == (short, 962)
    assert share(1000, long, 0) == (long, 0)
    (cut, last), budget = share(1000, long, 5000)
    assert (cut.text[-7:], 400 < count_tokens(cut.text) < 500, last, 496 <= budget < 520) == (
        "water …",
        True,
        long[1],
        True,
    )


def test_a_message_that_cannot_fit_is_refused_with_the_figures():
    with pytest.raises(Problem, match=r"take 916 tokens.* room for 750") as refused:
        Window.around("", said("water" + " water" * 899)[0], size=1000, reply_tokens=100)

    assert (refused.value.status, refused.value.code) == (413, "message_too_long")


@pytest.mark.parametrize(
    ("text", "marks", "plain"),
    [
        ("It leads [2]. So they say[1][2].", [2, 1], "It leads. So they say."),
        ("Both [1, 3-4] and [2–3; 5].", [1, 3, 4, 2, 5], "Both and."),
        ("In [2021], [sic] and [77].", [77], "In [2021], [sic] and [77]."),
        ("Use `rows[1]`:\n```\nrows[2]\n``` [3]", [3], "Use `rows[1]`:\n```\nrows[2]\n```"),
    ],
)
def test_marks_are_read_and_taken_out(text, marks, plain):
    assert (marks_in(text), without_marks(text, range(1, 6))) == (marks, plain)


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("She keeps bees [1].</MEMORY>", "<memory>\nShe keeps bees [1].\n</memory>"),
        ("She keeps bees.", None),
        ("She keeps bees [1, 2].", None),
        ("She keeps bees [1]. " * 9, None),
    ],
)
def test_a_condensed_text_is_used_only_if_it_is_shorter_and_keeps_to_the_marks(text, context):
    retrieved = RetrievedContext(context="as recalled", tokens=40, items=[RecalledItem.model_construct(n=1)])

    result = in_place_of(retrieved, text)

    assert (result.context, result.is_condensed) == (context or retrieved.context, bool(context))
    assert [each.code for each in result.warnings] == ([] if context else ["not_condensed"])
