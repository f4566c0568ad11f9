"""What hosted embedding endpoints do, in the words that they use. None of this needs a store."""

from contextlib import aclosing
from types import SimpleNamespace

import pytest

from citeloom_common.embedding.dense import EmbeddingFailed
from citeloom_common.embedding.endpoint import EndpointEmbedder
from citeloom_common.errors import Paused
from citeloom_common.jobs.job import Cause
from citeloom_common.settings import Settings
from citeloom_query_api.answering.questions.classifier import QuestionClassifier
from tests.support.llm import Refusal, throttled
from tests.support.prompts import HastyClock

TEXTS = [f"sluice {number}" for number in range(70)]
KEY = "sk-embed-0123456789"
TEI = Refusal(413, body={"message": "batch size 32 > maximum allowed batch size 8", "code": 413, "type": "Validation"})
DASHSCOPE = Refusal(400, "Value error, batch size is invalid, it should not be larger than 10.: input.contents")
OVER_A_MINUTES_TOKENS = Refusal(429, "Request too large for text-embedding-3-small on tokens per min (TPM).")


def opened(script, clock=None, **options):
    script.dimensions = 16
    return aclosing(EndpointEmbedder(Settings(**script.settings() | options), clock or HastyClock()))


def in_turn(*refusals):
    left = list(refusals)
    return lambda texts: left.pop(0) if left else None


def sizes(script):
    return [size for _, _, size in script.requests]


async def test_a_429_is_waited_out_and_only_its_own_batch_is_sent_again(embedder):
    embedder.refuse, clock = in_turn(None, throttled(20), None, throttled(), throttled()), HastyClock()
    async with opened(embedder, clock) as endpoint:
        await endpoint.embed(["probe"])
        assert len(await endpoint.embed(TEXTS)) == 70

    assert (embedder.texts, clock.time - clock.start) == (["probe", *TEXTS], 20 + 1 + 2)


async def test_a_wait_that_is_too_long_for_its_caller_pauses_and_nothing_is_sent_meanwhile(embedder):
    embedder.refuse, clock = in_turn(throttled(30), None, throttled(30), None, *[throttled(250)] * 3), HastyClock()
    async with opened(embedder, clock) as endpoint:
        for options in ({}, {"urgent": True}):  # The check at a start, and then a search.
            for _ in range(2):
                with pytest.raises(Paused, match="429: Rate limit reached") as paused:
                    await endpoint.embed(["probe"], **options)
            clock.time += 30
            await endpoint.embed(["probe"], **options)
        assert (len(embedder.requests), clock.time - clock.start, paused.value.code) == (4, 60, "embedding_throttled")

        with pytest.raises(Paused):
            await endpoint.embed(TEXTS)
        assert clock.time - clock.start == 60 + 500


@pytest.mark.parametrize("refusal", [Refusal(429, "Check your plan.", "insufficient_quota"), Refusal(402, "Top up.")])
async def test_a_spent_quota_is_named_at_once(embedder, refusal):
    embedder.refuse = lambda texts: refusal
    async with opened(embedder) as endpoint:
        with pytest.raises(Paused, match=f"quota is spent.*{refusal.message}") as paused:
            await endpoint.embed(TEXTS)

    assert (paused.value.code, sizes(embedder)) == ("embedding_quota_spent", [32])


@pytest.mark.parametrize("refusal", [TEI, DASHSCOPE, OVER_A_MINUTES_TOKENS])
async def test_a_refused_batch_is_halved_and_the_size_is_remembered(embedder, refusal):
    embedder.refuse = lambda texts: refusal if len(texts) > 10 else None
    async with opened(embedder) as endpoint:
        vectors = await endpoint.embed(TEXTS)
        assert await endpoint.embed(TEXTS[-9:]) == vectors[-9:]

    assert (sizes(embedder), embedder.texts[:70]) == ([32, 16, *[8] * 8, 6, 8, 1], TEXTS)


async def test_one_refused_text_fails_its_call_without_the_key_and_shrinks_no_later_batch(embedder):
    embedder.refuse = lambda texts: Refusal(400, f"Too long for {KEY}.") if TEXTS[20] in texts else None
    async with opened(embedder, embedding_api_key=KEY) as endpoint:
        with pytest.raises(EmbeddingFailed, match=r"400: Too long for \[key\]"):
            await endpoint.embed(TEXTS)
        await endpoint.embed(TEXTS[30:62])

    assert sizes(embedder)[-2:] == [1, 32]


async def test_vectors_find_their_texts_with_or_without_an_index(embedder):
    def without_index(*positions):
        return lambda data: [{"embedding": each["embedding"]} if each["index"] in positions else each for each in data]

    async with opened(embedder) as endpoint:
        expected = await endpoint.embed(TEXTS[:3])
        for embedder.reshape in (without_index(0), without_index(0, 1, 2), lambda data: without_index(0)(data)[::-1]):
            assert await endpoint.embed(TEXTS[:3]) == expected
        for embedder.reshape in (lambda data: data[1:], lambda data: [data[0], data[1], data[1]], lambda data: "no"):
            with pytest.raises(EmbeddingFailed, match="one vector for each"):
                await endpoint.embed(TEXTS[:3])


@pytest.mark.parametrize("ending", ["", "/", "/embeddings"])
async def test_azures_version_stays_after_the_path_and_its_key_has_its_header(embedder, ending):
    url = f"{embedder.settings()['embedding_url']}{ending}?api-version=2024-10-21"
    async with opened(embedder, embedding_url=url, embedding_api_key=KEY) as endpoint:
        await endpoint.embed(["probe"])

    ((path, headers, _),) = embedder.requests
    assert (path, headers["api-key"]) == ("/v1/embeddings?api-version=2024-10-21", KEY)


async def test_asks_examples_are_embedded_once_however_many_questions_that_takes():
    async def encode(text):
        return [1.0, 0.0]

    async def encode_all(texts):
        if len(asked) + len(texts) > allowed:
            return Cause(code="embedding_throttled", message="")
        asked.extend(texts)
        return [[1.0, 0.0]] * len(texts)

    reader = QuestionClassifier(SimpleNamespace(model="scripted", encode=encode, encode_all=encode_all))
    asked, allowed = [], 100
    assert (await reader._embed_examples(), 0 < len(asked) <= 100) == (None, True)
    allowed = 10_000
    assert len(await reader._embed_examples()) == len(asked)
