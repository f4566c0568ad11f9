"""What particular providers do, in the words that they use. None of this needs a store."""

import json
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from citeloom_common.errors import BadReply
from citeloom_common.llm.relaying import NotRelayed, relay
from citeloom_common.llm.streaming import Retraction, Stream
from citeloom_common.llm.truncation import REMEMBERED_SECONDS, was_prompt_cut
from citeloom_common.records.verdicts import Answers, VerdictKind, VerdictQuestion
from citeloom_query_api.base.tokens import count_tokens
from tests.support.llm import Refusal, in_turn
from tests.support.prompts import ENTITIES, PEAT, caller
from tests.unit.llm.test_faults import KEY, budgets
from tests.unit.llm.test_streaming import streamer

OUTPUT_LIMIT = Refusal(
    400,
    "Could not finish the message because max_tokens or model output limit was reached. "
    "Please try again with higher max_tokens.",
)
LONG = "The warden read the gauge at sluice 14 before dawn, and wrote it down. " * 150
ASKED = {"role": "user", "content": "Who drained the fen?"}


def groq(generation, code="json_validate_failed"):
    message = "Failed to generate JSON. Please adjust your prompt. See 'failed_generation' for more details."
    error = {"message": message, "type": "invalid_request_error", "code": code, "failed_generation": generation}
    return Refusal(400, body={"error": error})


def mistral(body):
    """Its refusal of every field that it does not know, with the echo of each."""
    places = [([key], body[key]) for key in ("user", "safety_identifier", "seed") if key in body]
    for position, message in enumerate(body["messages"]):
        if "name" in message and message["role"] != "tool":
            places.append((["messages", position, message["role"], "name"], message["name"]))
    detail = [
        {"type": "extra_forbidden", "loc": ["body", *place], "msg": "Extra inputs are not permitted", "input": value}
        for place, value in places
    ]
    return Refusal(422, body={"object": "error", "message": {"detail": detail}, "code": None}) if detail else None


async def relayed(endpoint, body, **options):
    async def settle(tokens):
        pass

    async with aclosing(relay(endpoint, body, settle, **options)) as answers:
        return "".join([piece.text async for _, piece in answers])


async def test_groqs_failed_generation_is_one_bad_reply(model):
    draft = json.dumps({"entities": []})
    model.answer = in_turn(groq('{"entities": [{"na'), groq(draft, "output_parse_failed"), PEAT, groq("Sorry."))
    async with caller(model) as call:
        assert await call() == PEAT
        with pytest.raises(BadReply) as failed:
            await call()

    assert "cut off" in model.requests[1].complaints[0]
    assert (failed.value.code, {request.format for request in model.requests}) == ("bad_reply", {"json_schema"})
    assert [tokens.input > 0 for tokens, _ in call.settled] == [True] * 6


@pytest.mark.parametrize(
    "refusal", [OUTPUT_LIMIT, groq(""), groq("max completion tokens reached before generating a valid document")]
)
async def test_a_400_for_a_used_up_budget_grows_the_budget_and_keeps_the_limit(model, refusal):
    model.answer = in_turn(refusal, PEAT)
    async with caller(model) as call:
        assert await call() == await call() == PEAT

    assert budgets(model) == [1024, 4096, 4096]


async def test_a_streams_budget_grows_after_such_a_400_too(model):
    model.answer = in_turn(OUTPUT_LIMIT, "O'Dwyer did.")
    async with streamer(model) as read:
        assert (await read(), budgets(model)) == ("O'Dwyer did.", [100, 400])


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
async def test_azures_version_stays_after_the_path_and_its_key_has_its_header(model, ending):
    model.path += "?api-version=2024-10-21"
    options = {"llm_url": f"{model.url}{ending}?api-version=2024-10-21", "llm_api_key": KEY}
    async with caller(model, **options) as call, streamer(model, **options) as read:
        assert await call() == json.loads(await read()) == PEAT

    assert [request.headers["api-key"] for request in model.requests] == [KEY, KEY]


@pytest.mark.parametrize("stream", [False, True])
async def test_the_fields_that_name_a_speaker_are_left_out_for_a_server_that_refuses_them(model, stream):
    model.answer = lambda name, data: mistral(model.requests[-1].body) or "O'Dwyer did."
    result = {"role": "tool", "name": "tides", "content": "High."}
    body = {"messages": [ASKED | {"name": "Ilse"}, result], "user": "ilse", "safety_identifier": "i", "stream": stream}
    async with streamer(model) as read:
        assert await relayed(read.endpoint, body) == await relayed(read.endpoint, body) == "O'Dwyer did."
        with pytest.raises(NotRelayed, match=r"422: body\.seed: Extra inputs are not permitted"):
            await relayed(read.endpoint, body | {"seed": 7})

    assert [request.status for request in model.requests] == [422, 200, 200, 422]
    assert model.requests[2].body == {"model": "scripted", "messages": [ASKED, result], "stream": stream}


async def test_a_speakers_field_with_a_wrong_value_is_the_callers_fault(model):
    model.refusal = Refusal(400, "Invalid 'messages[0].name': string does not match pattern.")
    async with streamer(model) as read:
        with pytest.raises(NotRelayed, match="does not match"):
            await relayed(read.endpoint, {"messages": [ASKED | {"name": "Ilse V."}]})

    assert len(model.requests) == 1


async def test_the_reply_to_a_cut_prompt_is_counted_and_never_used(model):
    model.window = 2048
    async with caller(model) as call:
        assert await call({"text": LONG[:5000]}) == PEAT
        with pytest.raises(BadReply, match="OLLAMA_CONTEXT_LENGTH") as failed:
            await call({"text": LONG})

    assert (failed.value.code, [value is None for _, value in call.settled]) == ("context_too_long", [False, True])


async def test_questions_that_pass_the_window_together_are_asked_in_halves():
    async def complete(prompt, data, call_context, check):
        if len(json.dumps(data)) > 2500:
            raise BadReply("It is too long.", code="context_too_long")
        answered.extend(each["key"] for each in data["questions"])
        answers = [{"number": each["number"], "answer": "same"} for each in data["questions"]]
        return SimpleNamespace(value=Answers[str](answers=answers), model="scripted", prompt="merges@1")

    async def write(change):
        pass

    answered, work = [], SimpleNamespace(workspace=None, stage="linker", source_id="doc_a", write=write)
    sizes = {"a": 1000, "b": 1000, "c": 3000, "d": 1000, "e": 1000}
    questions = [VerdictQuestion(key, {"key": key, "text": LONG[:size]}, [], []) for key, size in sizes.items()]

    inquiry = VerdictKind("merges", ENTITIES, "names")
    failures = await inquiry._settle_within_window(SimpleNamespace(complete=complete), work, questions)

    assert (answered, failures) == (["a", "b", "d", "e"], ["It is too long."])


async def test_a_stream_takes_back_its_reply_to_a_cut_prompt_and_for_a_time_sends_none_as_long(model):
    async def events(text):
        async def settle(tokens):
            pass

        stream = Stream(read.endpoint, [{"role": "user", "content": text}], budget=9, room=9, settle=settle)
        seen = []
        try:
            async for event in stream.run():
                seen.append(event)
        except BadReply as error:
            seen.append(error.code)
        return seen

    model.window, model.answer = 2048, in_turn("Verrow did.")
    async with streamer(model) as read:
        assert (await events(LONG))[-2:] == [Retraction(), "context_too_long"]
        assert (await events(LONG + "More."), len(model.requests)) == (["context_too_long"], 1)
        assert (await events(LONG[:5000]))[-1].finish_reason == "stop"

        model.window = 8192
        await read.endpoint.clock.sleep(REMEMBERED_SECONDS)
        assert (await events(LONG))[-1].finish_reason == "stop"


async def test_a_relayed_prompt_that_is_cut_fails_only_if_it_must_fit(model):
    model.window, model.answer = 2048, in_turn("Verrow did.")
    body = {"messages": [{"role": "user", "content": LONG}]}
    async with streamer(model) as read:
        for stream in (False, True):
            with pytest.raises(NotRelayed) as failed:
                await relayed(read.endpoint, body | {"stream": stream}, must_fit=True)
            assert failed.value.code == "context_too_long"
        assert (await relayed(read.endpoint, body), len(model.requests)) == ("Verrow did.", 2)


@pytest.mark.parametrize(
    "text",
    [
        LONG,
        "Characteristically, interdisciplinary representations outperform straightforward implementations. " * 99,
        "Смотритель записал показания у шлюза перед рассветом. " * 99,
        "管理员在黎明前记录了水闸的读数。" * 199,
        json.dumps([{"number": number, "score": number / 7} for number in range(300)]),
        ("peat" + " " * 80 + "-" * 80 + "\n") * 300,
    ],
    ids=["prose", "long words", "Russian", "Chinese", "numbers", "padding"],
)
def test_a_real_tokenizers_count_of_a_whole_prompt_is_never_taken_for_a_cut(text):
    messages, whole = [{"role": "user", "content": [{"type": "text", "text": text}]}], count_tokens(text)

    assert not was_prompt_cut({"usage": {"prompt_tokens": whole}}, messages)
    assert was_prompt_cut({"usage": {"prompt_tokens": 200}}, messages)


@pytest.mark.parametrize(
    ("usage", "fingerprint", "is_cut"),
    [
        ({"prompt_tokens": 2048}, "fp_ollama", True),
        ({"prompt_tokens": 2048}, "fp_44709d6fcb", False),
        ({"prompt_tokens": 1026, "prompt_tokens_details": {"cached_tokens": 1000}}, "fp_ollama", True),
        ({"prompt_tokens": 300, "prompt_tokens_details": {"cached_tokens": 2000}}, None, False),
        ({"prompt_tokens": 300, "cache_read_input_tokens": 2000}, None, False),
        ({"prompt_tokens": 1}, None, False),
        (None, None, False),
    ],
)
def test_a_full_window_shows_a_slight_cut_and_a_cache_or_a_placeholder_shows_none(usage, fingerprint, is_cut):
    answer = {"usage": usage, "system_fingerprint": fingerprint}

    assert was_prompt_cut(answer, [{"role": "user", "content": LONG[:9500]}]) == is_cut


def test_a_whole_prompt_that_is_just_as_long_as_some_window_was_not_cut():
    answer = {"usage": {"prompt_tokens": 2048}, "system_fingerprint": "fp_ollama"}

    assert not was_prompt_cut(answer, [{"role": "user", "content": "eel" + " and" * 2030}])
