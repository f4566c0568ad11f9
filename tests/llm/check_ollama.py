"""The protocol against a real Ollama: `make test-llm`. The model is too small for its answers to be judged."""

from typing import Literal

import pytest
from pydantic import BaseModel

from citeloom_common.llm.addresses import addresses
from citeloom_common.llm.errors import BadReply, CapReached, ModelUnavailable
from citeloom_common.llm.models import Errand, open_models
from citeloom_common.llm.prompts import Prompt
from citeloom_common.llm.trial import try_model
from citeloom_common.llm.usage import read_usage, set_token_cap
from citeloom_common.settings import Settings
from tests.support.ollama import real_ollama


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
    errand = Errand(lab, "extractor", "doc_a")
    async with open_models(system.settings(**ollama), system.stores) as models:
        first, second = [await models.complete(SIGHTING, NOTE, errand) for _ in range(2)]
        usage = await read_usage(lab.graph)
        await set_token_cap(lab.graph, usage.input_tokens)
        with pytest.raises(CapReached):
            await models.complete(SIGHTING, {"text": "A lark rose into the sky."}, errand)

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
            await models.complete(Prompt("essay", "Name birds.", Essay, max_output_tokens=1), NOTE, Errand(lab, "ask"))

    usage = await read_usage(lab.graph)
    assert (usage.calls, usage.output_tokens) == (3, 1 + 4 + 16)
