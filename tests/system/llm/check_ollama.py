"""The protocol against a real Ollama: `make test-llm`. The model is too small for its answers to be judged."""

import asyncio
import json
from typing import Literal

import httpx
import pytest
from pydantic import BaseModel

from citeloom import Client
from citeloom_common.errors import BadReply, CapReached, ModelUnavailable
from citeloom_common.llm.addresses import addresses
from citeloom_common.llm.models import CallContext, open_models
from citeloom_common.llm.prompts import Prompt
from citeloom_common.llm.trial import try_model
from citeloom_common.llm.usage import read_usage, set_token_cap
from citeloom_common.settings import Settings
from tests.support.ollama import real_ollama
from tests.support.papers import QUILLNET


class Bird(BaseModel):
    name: str
    place: Literal["reeds", "sky"]


class Sighting(BaseModel):
    bird: Bird


SIGHTING = Prompt("sighting", "Say which bird the text names, and where it is.", Sighting, max_output_tokens=128)
NOTE = {"text": "A heron stood in the reeds."}


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    with real_ollama(tmp_path_factory.mktemp("ollama")) as settings:
        yield settings


async def trial(**options):
    settings = Settings(**options)
    return await try_model(addresses(settings)["main"], settings)


async def test_doctor_has_nothing_to_adapt(ollama):
    assert await trial(**ollama) == []


async def test_a_wrong_name_or_address_is_reported_in_ollamas_words(ollama):
    with pytest.raises(ModelUnavailable, match=r"404: model .absent. not found"):
        await trial(**ollama | {"llm_model": "absent"})
    with pytest.raises(ModelUnavailable, match="404: 404 page not found"):
        await trial(**ollama | {"llm_url": ollama["llm_url"].removesuffix("/v1")})


async def test_a_nested_schema_is_answered_counted_cached_and_capped(ollama, system, workspace):
    lab = await workspace()
    call_context = CallContext(lab, "extractor", "doc_a")
    async with open_models(system.settings(**ollama), system.stores) as models:
        first, second = [await models.complete(SIGHTING, NOTE, call_context) for _ in range(2)]
        usage = await read_usage(lab.graph)
        await set_token_cap(lab.graph, usage.input_tokens)
        with pytest.raises(CapReached):
            await models.complete(SIGHTING, {"text": "A lark rose into the sky."}, call_context)

    assert (first.cached, second.cached, second.value) == (False, True, first.value)
    assert usage.calls == 1
    assert 0.5 < SIGHTING.estimate(NOTE).input / usage.input_tokens < 2


async def test_a_budget_that_is_too_small_grows_and_then_fails_visibly(ollama, system, workspace):
    class Essay(BaseModel):
        one: Bird
        two: Bird

    lab = await workspace()
    async with open_models(system.settings(**ollama), system.stores) as models:
        with pytest.raises(BadReply, match="output budget"):
            await models.complete(
                Prompt("essay", "Name birds.", Essay, max_output_tokens=1), NOTE, CallContext(lab, "ask")
            )

    usage = await read_usage(lab.graph)
    assert (usage.calls, usage.output_tokens) == (3, 1 + 4 + 16)


async def test_a_prompt_that_it_cuts_is_noticed(ollama, system, workspace):
    narrow = {"model": "narrow", "from": ollama["llm_model"], "parameters": {"num_ctx": 512}, "stream": False}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        (await http.post(ollama["llm_url"].replace("/v1", "/api/create"), json=narrow)).raise_for_status()
    call_context, note = (
        CallContext(await workspace(), "ask"),
        "A heron stood in the reeds by sluice 14, and did not move. ",
    )

    async def chat(text):
        return [each async for each in models.stream([{"role": "user", "content": text}], call_context, max_tokens=4)]

    async with open_models(system.settings(**ollama | {"llm_model": "narrow"}), system.stores) as models:
        for _ in range(2):  # The second is read from its cache.
            assert (await chat(note * 18))[-1].tokens.input > 300
        with pytest.raises(BadReply, match="OLLAMA_CONTEXT_LENGTH"):
            await models.complete(SIGHTING, {"text": note * 50}, call_context)
        with pytest.raises(BadReply, match="OLLAMA_CONTEXT_LENGTH"):
            await chat(note * 50)


async def test_a_chat_spans_two_sessions_and_cites_an_uploaded_paper(ollama, system):
    # Only the API has the model, since it would take minutes to read the paper.
    await system.start(without=["query-api"])
    system.configure(chat_window=2048, chat_reply_tokens=64, chat_memory_tokens=400, **ollama)
    await system.start("query-api")
    library = await system.workspace("lab")
    paper = await library.add(QUILLNET)

    def chat(session, message, **options):
        with Client(system.url, workspace="lab") as client:
            *events, (_, done) = client.chat_stream("ilse", session, message, **options)
        print(json.dumps({"message": message, **done, "recalled": done["recalled"]["context"]}, indent=1))
        assert "".join(data["text"] for name, data in events if name == "delta") == done["reply"]
        return done

    first = await asyncio.to_thread(chat, "monday", "I live in Brackwater.", documents=False)
    await library.settle()
    home = await asyncio.to_thread(chat, "tuesday", "Where do I live?", documents=False)
    score = await asyncio.to_thread(chat, "tuesday", "Quote the note that says what Quillnet reaches on FenBench.")

    # So small a model may only copy the memory block out, and such a reply is not stored.
    assert (home["recalled"]["turns"], score["recalled"]["turns"]) == (0, 2 if home["reply_id"] else 1)
    assert any(first["message_id"] in item["episode_ids"] for item in home["recalled"]["items"])
    assert (paper["id"], 1) in {(each["document_id"], each["page"]) for each in score["citations"]}
    assert (await library.get("/usage"))["calls"] == 3
