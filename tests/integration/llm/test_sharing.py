"""What several processes share through Neo4j: the rate limit, Retry-After, and what a server accepts."""

import asyncio

import pytest

from citeloom_common.errors import ModelUnavailable
from citeloom_common.llm.models import CallContext
from citeloom_common.llm.pacing import PacingClock
from citeloom_common.llm.usage import read_usage
from tests.support.llm import throttled
from tests.support.prompts import ENTITIES, NOTE, PEAT, HastyClock


class SharedClock(PacingClock):
    """Time stands still until every task that it runs is asleep, and then jumps to the first that wakes."""

    def __init__(self):
        self.time = 0
        self._running = 0
        self._sleepers = []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        woken = asyncio.Event()
        self._sleepers.append((self.time + seconds, woken))
        self._advance()
        await woken.wait()

    async def run(self, *coroutines):
        async def run(coroutine):
            try:
                return await coroutine
            finally:
                self._running -= 1
                self._advance()

        self._running += len(coroutines)
        return await asyncio.gather(*map(run, coroutines))

    def _advance(self):
        if self._sleepers and len(self._sleepers) == self._running:
            # A tenth of a second more wakes them together, so that they do race for the turn.
            self.time = min(at for at, _ in self._sleepers) + 0.1
            for sleeper in [each for each in self._sleepers if each[0] <= self.time]:
                self._sleepers.remove(sleeper)
                sleeper[1].set()


async def test_four_workers_keep_one_limit_obey_retry_after_and_let_a_question_through(model, connect, workspace):
    limit, chunks, refused = 12, 16, range(16, 18)
    clock, lab, sent = SharedClock(), await workspace(), []
    *workers, api = [await connect(clock, llm_requests_per_minute=limit) for _ in range(5)]
    left = [{"chunk": number} for number in range(chunks)]

    def answer(name, data):
        sent.append(clock.time)
        return throttled(20) if len(sent) - 1 in refused else PEAT

    async def work(models):
        while left:
            await models.complete(ENTITIES, left.pop(), CallContext(lab, "extractor", "doc_a"))

    async def ask():
        await clock.sleep(57)
        asked = clock.time
        for step in ("understand", "answer"):
            await api.complete(ENTITIES, {"step": step}, CallContext(lab, "ask", urgent=True))
        return clock.time - asked, len(left)

    model.answer = answer
    (waited, backlog), *_ = await clock.run(ask(), *map(work, workers))

    assert max(sum(start <= at < start + 60 for at in sent) for start in sent) in (limit - 1, limit)
    assert all(sent[index + 1] >= sent[index] + 20 for index in refused)
    assert waited == 0
    assert backlog > 0
    assert sorted(each.data["chunk"] for each in model.answered() if "chunk" in each.data) == list(range(chunks))
    assert (await read_usage(lab.graph)).calls == chunks + 2


async def test_a_question_waits_a_little_and_then_says_why_it_cannot(model, connect, workspace):
    clock, lab = HastyClock(), await workspace()
    one, another = [await connect(clock, llm_requests_per_minute=3) for _ in range(2)]

    async def ask(models, number):
        return await models.complete(ENTITIES, {"question": number}, CallContext(lab, "ask", urgent=True))

    await ask(one, 1)
    await ask(another, 2)
    with pytest.raises(ModelUnavailable, match="llm_requests_per_minute"):
        await ask(one, 3)
    clock.time += 25
    await ask(one, 3)
    assert 30 <= clock.time - clock.start < 31

    clock.time += 600
    model.refusal = throttled(45)
    for models in (one, another):
        with pytest.raises(ModelUnavailable, match="429: Rate limit reached"):
            await ask(models, 4)
    assert [each.status for each in model.requests] == [200, 200, 200, 429]


async def test_what_one_worker_learnt_the_next_knows_for_a_day(model, connect, workspace):
    clock, call_context = HastyClock(), CallContext(await workspace(), "extractor")
    model.formats = {"json_object"}

    async def formats_sent(**options):
        before = len(model.requests)
        await (await connect(clock, **options)).complete(ENTITIES, NOTE | {"after": before}, call_context)
        return [request.format for request in model.requests[before:]]

    assert await formats_sent() == ["json_schema", "json_object"]
    assert await formats_sent() == ["json_object"]
    assert await formats_sent(llm_model="another") == ["json_schema", "json_object"]
    clock.time += 25 * 3600
    model.formats = {"json_schema"}
    assert await formats_sent() == ["json_schema"]
