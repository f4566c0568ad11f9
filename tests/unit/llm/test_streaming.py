"""A streamed reply: what is shown, what is tried again, and what is counted. None of this needs a store."""

import itertools
import time
from contextlib import aclosing, asynccontextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_common.errors import BadReply, ModelUnavailable
from citeloom_common.llm.addresses import addresses
from citeloom_common.llm.endpoint import open_endpoint
from citeloom_common.llm.endpoint_state import LocalState
from citeloom_common.llm.replies import ReasoningFilter
from citeloom_common.llm.streaming import Delta, Retraction, Stream, StreamEnd
from citeloom_common.settings import Settings
from tests.support.llm import Completion, Pieces, Refusal, in_turn, throttled
from tests.support.prompts import HastyClock
from tests.support.waiting import until

MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Who drained the fen?"}]


@asynccontextmanager
async def streamer(model, **options):
    """Gives `read()`, which returns the text that stands at the end. It keeps the last `events` and all `settled`."""
    settings = Settings(**model.settings() | options)
    async with open_endpoint(addresses(settings)["main"], settings, LocalState(), HastyClock()) as endpoint:

        async def settle(tokens):
            read.settled.append(tokens)

        async def read(most=None):
            text, read.events = "", []
            async with aclosing(Stream(endpoint, MESSAGES, budget=100, room=900, settle=settle).run()) as events:
                async for event in events:
                    read.events.append(event)
                    text = "" if isinstance(event, Retraction) else text + getattr(event, "text", "")
                    if len(read.events) == most:
                        break
            return text

        read.settled, read.endpoint = [], endpoint
        yield read


@pytest.mark.parametrize(
    ("text", "answer", "is_bare"),
    [
        ("<think>Verrow? `</think>\n\nO'Dwyer [1] did.", "O'Dwyer [1] did.", False),
        (
            " [THINK]Verrow[/THINK]O'Dwyer <Thinking>Verrow</Thinking>did, as 1 < 2 <th",
            "O'Dwyer did, as 1 < 2 <th",
            False,
        ),
        ("O'Dwyer.<think>Or Verrow", "O'Dwyer.", False),
        ("Write `<think>` and then `</think>`.", "Write `<think>` and then `</think>`.", False),
        ("Verrow, perhaps.\n</think>\nO'Dwyer.", "O'Dwyer.", True),
    ],
)
@given(cuts=st.sets(st.integers(0, 90)))
def test_reasoning_is_never_shown_however_it_is_split(text, answer, is_bare, cuts):
    reading = ReasoningFilter(expects_bare_closing=is_bare)
    for start, end in itertools.pairwise(sorted({0, len(text), *cuts})):
        reading.feed(text[start:end])
        assert answer.startswith(reading.answer)
    reading.finish(is_whole=True)

    assert (reading.answer, reading.had_bare_closing) == (answer, is_bare)


async def test_a_stream_adapts_and_waits_as_a_call_does_and_proves_no_dialect(model):
    model.refuses_temperature = model.refuses_max_tokens = True
    reply = Pieces([{"reasoning": "Verrow"}, {"reasoning_content": "Verrow"}, "O'Dwyer", " did \ud835"])
    model.answer = in_turn(throttled(3), Refusal(503), Pieces([{"reasoning": "Hm"}], None), reply)
    async with streamer(model) as read:
        await read()

    body, usage = model.requests[-1].body, model.requests[-1].usage
    tokens = (usage["prompt_tokens"], usage["completion_tokens"])
    assert read.events == [Delta("O'Dwyer"), Delta(" did ?"), StreamEnd("scripted", "stop", tokens)]
    assert body.keys() == {"model", "messages", "max_completion_tokens", "stream", "stream_options"}
    assert (len(read.settled), read.settled[-1], read.endpoint.is_proven) == (2, tokens, False)


@pytest.mark.parametrize("refused", ["stream_options", "stream"])
async def test_a_server_that_cannot_stream_or_count_still_answers_and_is_counted(model, refused):
    model.refused_keys, model.reports_usage, model.answer = {refused}, False, in_turn("O'Dwyer did.")
    async with streamer(model) as read:
        assert await read() == "O'Dwyer did."
        refusals = len(model.requests) - 1
        await read()

    assert (len(model.requests), read.settled) == (refusals + 2, [(8, 3)] * 2)


async def test_a_bare_closing_tag_takes_back_the_first_reply_and_holds_the_next(model):
    bare = Pieces(["Verrow?", "</th", "ink>", "O'Dwyer."])
    model.answer = in_turn(bare, bare, Pieces(["Verrow, or"], "length"), "No tag here.")
    async with streamer(model) as read:
        assert (await read(), read.events[:2]) == ("O'Dwyer.", [Delta("Verrow?"), Retraction()])
        assert (await read(), len(read.events)) == ("O'Dwyer.", 2)
        assert (await read(), len(read.events)) == ("No tag here.", 2)
        assert (await read(), len(read.events)) == ("No tag here.", 4)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Pieces(["O'Dwyer"], None), "before its reply was whole"),
        (Pieces(["O'Dwyer", Refusal(502, "The upstream is on fire.")]), "on fire"),
        (Pieces(["O'Dwyer", lambda: time.sleep(30) or ""]), "within 1.5 seconds"),
    ],
)
async def test_nothing_is_sent_again_after_the_first_token(model, reply, words):
    model.answer = in_turn(reply)
    async with streamer(model, **{"llm_timeout": 1.5} if "seconds" in words else {}) as read:
        with pytest.raises(ModelUnavailable, match=words):
            await read()

    assert (read.events, len(model.requests), read.settled) == ([Delta("O'Dwyer")], 1, [(8, 2)])


async def test_a_reply_with_no_answer_fails_after_its_budget_has_grown_to_the_room(model):
    model.answer = in_turn(*[Pieces(["<think>Verrow"], "length")] * 3, Completion(" "), Refusal(400, "No."))
    async with streamer(model) as read:
        for error, words in ((BadReply, "output budget"), (BadReply, "empty"), (ModelUnavailable, "400: No")):
            with pytest.raises(error, match=words):
                await read()

    assert [request.body["max_tokens"] for request in model.requests] == [100, 400, 900, 100, 100]


async def test_a_reader_that_leaves_ends_the_request_and_pays_for_it(model):
    model.answer = in_turn(Pieces(itertools.repeat(lambda: time.sleep(0.01) or "peat")))
    async with streamer(model) as read:
        assert await read(most=3) == "peat" * 3
        await until(lambda: model.hang_ups)

    assert read.settled == [(8, 3)]
