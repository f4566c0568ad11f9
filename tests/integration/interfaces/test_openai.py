"""The official OpenAI client, with nothing changed but its base URL."""

import json

import openai
import pytest

from citeloom_common.records.api_keys import create_key
from tests.support.llm import Completion, Pieces, Refusal, in_turn, throttled
from tests.support.memory import Memory

TIDES = {"type": "function", "function": {"name": "tides", "parameters": {"type": "object", "properties": {}}}}
CALL = {"id": "call_1", "type": "function", "function": {"name": "tides", "arguments": '{"place": "Brackwater"}'}}


def client_of(library, key="sk-meant-for-another-service", under="", **options):
    return openai.AsyncOpenAI(base_url=library.url + library.base + under, api_key=key, max_retries=0, **options)


def user(text):
    return {"role": "user", "content": text}


async def stored(library, user_id):
    await library.settle()
    return [(each["role"], each["text"]) for each in await Memory(library, user_id).all("/episodes")]


async def test_it_remembers_for_each_user_and_stores_only_the_new_turn(system, model):
    library = await system.workspace("lab")
    client, rules = client_of(library), {"role": "system", "content": "Be brief."}
    create = client.chat.completions.create
    history = [rules, user("An old question."), {"role": "assistant", "content": "Old."}, user("I live in Brackwater.")]

    for _ in range(2):
        reply = await create(model="gpt-x", messages=history, user="ilse", seed=7, extra_body={"top_k": 3})

    assert [each.id async for each in client.models.list()] == ["scripted"]
    assert (reply.choices[0].message.content, reply.usage.total_tokens > 0) == ("Noted.", True)
    assert model.requests[0].body == {"model": "scripted", "messages": history, "user": "ilse", "seed": 7, "top_k": 3}
    assert "another-service" not in str(model.requests[0].headers)
    assert await stored(library, "ilse") == [("user", "I live in Brackwater."), ("assistant", "Noted.")]

    model.answer = in_turn("In Brackwater, you said.")
    question = [rules, user([{"type": "text", "text": "Where do I live?"}])]
    options = {"stream": True, "stream_options": {"include_usage": True}}
    chunks = [each async for each in await create(model="x", messages=question, user="ilse", **options)]
    await create(model="x", messages=question, safety_identifier="ravi")

    pieces = [each.choices[0].delta.content or "" for each in chunks[:-1]]
    assert (pieces, chunks[-1].usage.total_tokens > 0) == (["In", " Brackwater,", " you", " said.", ""], True)
    hers, his = (request.data for request in model.requests[-2:])
    assert (hers[0], "Brackwater" in hers[1]["content"][0]["text"], his) == (rules, True, question)
    assert (await stored(library, "ilse"))[2:] == [("user", "Where do I live?"), ("assistant", "".join(pieces))]
    assert (await library.get("/usage"))["calls"] == 4

    await uses_tools(library, model)
    await keeps_users_apart(system, library, model)
    await stores_no_transcript(library, model)


async def not_stored(client, text, **options):
    completions = client.chat.completions.with_raw_response
    return (await completions.create(model="x", messages=[user(text)], **options)).headers.get("x-citeloom-not-stored")


async def keeps_users_apart(system, library, model):
    await library.add("The weir at Fenwold is painted red.", "weir.txt")
    await Memory(library, "me").say("I swim at the weir with Tansy.")
    model.answer, users = in_turn("Noted."), await library.all("/memory/users")

    assert await not_stored(client_of(library), "I row. What of the weir?") == "no_user"
    sent = str(model.requests[-1].data)
    assert ("painted red" in sent, "Tansy" in sent, await library.all("/memory/users")) == (True, False, users)

    _, key = await create_key(system.stores.graph, "lab", "write", "", user_id="zoë")
    by_path = client_of(library, under="/users/zoë", default_query={"api-version": "2024-10-21"})
    assert [each.id async for each in by_path.models.list()] == ["scripted"]
    assert await not_stored(by_path, "Path.") is await not_stored(client_of(library, key), "Key.") is None
    for header in ("X-Citeloom-User", "X-OpenWebUI-User-Id"):
        await library.call(
            "POST", "/chat/completions", headers={header: "zoë".encode()}, json={"messages": [user(header)]}
        )
    said = [text for role, text in await stored(library, "zoë") if role == "user"]
    assert said == ["Path.", "Key.", "X-Citeloom-User", "X-OpenWebUI-User-Id"]

    calls = len(model.requests)
    for client, options, code in (
        (by_path, {"user": "ravi"}, "conflicting_users"),
        (by_path, {"extra_headers": {"X-OpenWebUI-User-Id": "ravi"}}, "conflicting_users"),
        (client_of(library), {"extra_headers": {"X-Citeloom-User": ""}}, "invalid_request"),
        (client_of(library), {"extra_query": {"user_id": "ravi"}}, "invalid_request"),
        (client_of(library, key), {"extra_headers": {"X-Citeloom-User": "ravi"}}, "one_user_key"),
        (client_of(library, key), {"safety_identifier": "ravi"}, "one_user_key"),
    ):
        with pytest.raises(openai.APIStatusError) as raised:
            await not_stored(client, "Whose is this?", **options)
        assert raised.value.code == code
    assert len(model.requests) == calls


async def stores_no_transcript(library, model):
    chat = "USER: Draft a cover letter.\nASSISTANT: Dear all,\n\nI work at Pellam Foods. I live in Marlby."
    request = f"Give this chat a title.\n<chat>\n{chat}\n</chat>"

    assert await not_stored(client_of(library), request, user="wren") == "transcript"
    assert (request in model.requests[-1].body["messages"][0]["content"], await stored(library, "wren")) == (True, [])

    # An episode is kept, since its sender has asked for that, but it is no evidence.
    wren = Memory(library, "wren")
    await wren.say(request)
    (episode,) = await wren.all("/episodes")
    assert (episode["skipped"]["code"], await wren.facts(origin="user")) == ("transcript", [])

    # A person may write named turns too, so such a message is not lost.
    pasted = "Ilse: Where do you work?\nRavi: I work at Dunmore Rail.\nIlse: Since when?\nRavi: May."
    assert await not_stored(client_of(library), pasted, user="wren") is None
    assert (("user", pasted) in await stored(library, "wren"), await wren.facts(origin="user")) == (True, [])


async def uses_tools(library, model):
    start = {"index": 0, **CALL, "function": {"name": "tides", "arguments": '{"place": '}}
    rest = {"index": 0, "function": {"arguments": '"Brackwater"}'}}
    streamed = Pieces([{"role": "assistant", "tool_calls": [start]}, {"tool_calls": [rest]}], "tool_calls")
    model.answer = in_turn(Completion("Let me look.", "tool_calls", tool_calls=[CALL]), streamed, "At noon.")
    completions, messages = client_of(library).chat.completions, [user("When is high water?")]
    options = {"model": "x", "tools": [TIDES], "tool_choice": "auto", "user": "osric"}

    whole = await completions.create(messages=messages, **options)
    async with completions.stream(messages=messages, **options) as stream:
        pieced = await stream.get_final_completion()
    messages += [whole.choices[0].message, {"role": "tool", "tool_call_id": "call_1", "content": "12:04"}]
    last = await completions.create(messages=messages, **options)

    for (call,) in (each.choices[0].message.tool_calls for each in (whole, pieced)):
        assert (call.function.name, json.loads(call.function.arguments)) == ("tides", {"place": "Brackwater"})
    sent = model.requests[-1].body
    assert (sent["tools"], sent["messages"][1]["tool_calls"], sent["messages"][2]) == ([TIDES], [CALL], messages[2])
    assert last.choices[0].message.content == "At noon."
    assert await stored(library, "osric") == [("user", "When is high water?"), ("assistant", "At noon.")]


async def test_faults_come_as_that_clients_own_errors_and_lose_no_message(system, model):
    library = await system.workspace("lab")
    await Memory(library, "me").say("I keep bees in Fenwold.")
    too_long = Refusal(400, "This model's maximum context length is 300 tokens.")

    async def create(text, key="x", **options):
        client = client_of(library, key, "/users/me")
        return await client.chat.completions.create(model="x", messages=[user(text)], **options)

    for refusal, error, code in (
        (Refusal(400, "Unknown tool type."), openai.BadRequestError, "model_refused"),
        (too_long, openai.BadRequestError, "context_length_exceeded"),
        (Refusal(401, "Wrong key."), openai.InternalServerError, "model_refused"),
        (throttled(), openai.RateLimitError, "model_throttled"),
    ):
        model.answer = in_turn(refusal)
        with pytest.raises(error) as raised:
            await create("Where are my bees?", stream=True)
        assert (raised.value.code, refusal.message.rstrip(".") in raised.value.message) == (code, True)
    assert (await stored(library, "me"))[1:] == [("user", "Where are my bees?")]

    model.answer = in_turn(too_long, "It fits without.")
    assert (await create("And my bees?")).choices[0].message.content == "It fits without."
    assert ["Fenwold" in str(request.data) for request in model.requests[-2:]] == [True, False]

    model.window, model.answer = 600, in_turn("From a cut prompt.", "From the message alone.")
    reply = await create("Tell me of my bees and of the hives by the old weir. " * 44)
    assert (reply.choices[0].message.content, "Fenwold" in str(model.requests[-1].data)) == (
        "From the message alone.",
        False,
    )
    model.window = None

    model.answer = in_turn(Pieces(["Half", Refusal(500, "On fire.")]))
    with pytest.raises(openai.APIError, match="On fire"):
        [chunk async for chunk in await create("Go on.", stream=True)]

    before, model.answer = await stored(library, "me"), in_turn("Noted.")
    await create("I fish.", (await create_key(system.stores.graph, "lab", "read", "", user_id="me"))[1])
    await create("I row.", extra_body={"citeloom": {"read_only": True, "token_budget": 0}})
    assert (await stored(library, "me"), model.requests[-1].body["messages"]) == (before, [user("I row.")])
    with pytest.raises(openai.NotFoundError):
        await create("Hello.", (await create_key(system.stores.graph, "other", "write", ""))[1])


async def test_with_no_model_it_says_how_to_set_one(library):
    client = client_of(library)

    assert [each async for each in client.models.list()] == []
    with pytest.raises(openai.NotFoundError, match="CITELOOM_LLM_URL"):
        await client.chat.completions.create(model="x", messages=[user("Hello.")])
