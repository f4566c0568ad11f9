"""Every service's entry point to the LLM: the cache, then the token cap, then a call that is paid for once."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

import structlog

from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.jobs.ledger import is_follow_up
from citeloom_common.llm import metrics
from citeloom_common.llm.addresses import addresses
from citeloom_common.llm.cache import CacheEntry, entry_id
from citeloom_common.llm.call import Call
from citeloom_common.llm.endpoint import Endpoint, open_endpoint
from citeloom_common.llm.endpoint_state import SharedState
from citeloom_common.llm.pacing import PacingClock
from citeloom_common.llm.prompts import Message, Prompt, T, Tier, Tokens
from citeloom_common.llm.relaying import Json, Relayed, relay
from citeloom_common.llm.streaming import Stream, Streamed, StreamEnd
from citeloom_common.llm.usage import add_usage, require_tokens_left
from citeloom_common.process.tasks import retry_with_backoff, run_to_completion
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores, Workspace
from citeloom_domain.errors import CiteloomError

QUERIES = queries_beside(__file__)
# What a stopping process gives the requests that it has already sent.
CLOSE_SECONDS = 2.0

log = structlog.get_logger()


@dataclass(frozen=True)
class CallContext:
    workspace: Workspace
    stage: str
    # The source that the tokens are counted against. None for a question.
    source_id: str | None = None
    # Further sources whose words the data holds.
    draws_on: Sequence[str] = ()
    # A person is waiting.
    urgent: bool = False

    @property
    def payer_id(self) -> str | None:
        """None for a follow-up job, which is not a source: its calls count only for their stage."""
        return None if self.source_id is None or is_follow_up(self.source_id) else self.source_id


@dataclass(frozen=True)
class Reply(Generic[T]):
    value: T
    model: str
    # The prompt's version.
    prompt: str
    cached: bool


class _WorkspaceGone(Exception):
    pass


class Models:
    def __init__(self, endpoints: Mapping[Tier, Endpoint], settings: Settings) -> None:
        self._endpoints = endpoints
        self._default_cap = settings.llm_token_cap
        self._under_way: dict[tuple[str, str], asyncio.Task[Any]] = {}

    async def complete(
        self,
        prompt: Prompt[T],
        data: Mapping[str, Any],
        context: CallContext,
        *,
        check: Callable[[T], None] | None = None,
    ) -> Reply[T]:
        """`check` raises ValueError for a reply that fits the schema but not the request, which is then asked again.

        Raises BadReply, ModelUnavailable, CapReached or StoreDown. If the caller is cancelled, a request that has
        been sent is still finished, counted and cached.
        """
        endpoint = self._endpoints[prompt.tier]
        model = endpoint.address.model
        sources = frozenset(filter(None, (context.payer_id, *context.draws_on)))
        entry = CacheEntry(entry_id(model, prompt, data), model, prompt, sources)
        settle = partial(_settle, context, entry)
        call = Call(endpoint, prompt, data, settle=settle, check=check, urgent=context.urgent)
        key = (context.workspace.name, entry.id)
        # The same call may be under way, and its reply is then found in the cache.
        while earlier := self._under_way.get(key):
            await asyncio.wait([earlier])
        task = asyncio.create_task(self._answer(call, entry, context, check))
        self._under_way[key] = task
        task.add_done_callback(partial(self._count, key, context.stage))
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            call.abandon()
            if not call.is_paying:
                task.cancel()
            raise

    async def stream(
        self, messages: list[Message], context: CallContext, *, max_tokens: int, room: int = 0
    ) -> AsyncGenerator[Streamed]:
        """The main model's reply as it is written, without its reasoning, and a StreamEnd last. It is never cached.

        `room` is the most that `max_tokens` may grow to, if reasoning uses it up. Raises as `complete` does. A caller
        that stops early must close the generator, which ends the request and counts it.
        """
        endpoint, settle = self._endpoints["main"], partial(_settle_stream, context, self.main_model)
        stream = Stream(endpoint, messages, budget=max_tokens, room=room, settle=settle, urgent=context.urgent)
        async with self._counted(context) as mark_answered, aclosing(stream.run()) as events:
            async for event in events:
                if isinstance(event, StreamEnd):
                    mark_answered()
                yield event

    @property
    def main_model(self) -> str:
        return self._endpoints["main"].address.model

    async def relay(self, body: Json, context: CallContext, *, must_fit: bool = False) -> AsyncGenerator[Relayed]:
        """Another program's request to the main model, under the same cap and rate limit. Close it as a `stream`."""
        endpoint, settle = self._endpoints["main"], partial(_settle_stream, context, self.main_model)
        async with self._counted(context) as mark_answered:
            async with aclosing(relay(endpoint, body, settle, must_fit=must_fit)) as answers:
                async for answer in answers:
                    yield answer
            mark_answered()

    @asynccontextmanager
    async def _counted(self, context: CallContext) -> AsyncIterator[Callable[[], None]]:
        """Holds a streamed call to the token cap, and counts it by how it ends."""
        outcome = "abandoned"

        def mark_answered() -> None:
            nonlocal outcome
            outcome = "answered"

        try:
            await require_tokens_left(context.workspace.graph, self._default_cap)
            yield mark_answered
        except Exception as error:
            outcome = getattr(error, "code", CiteloomError.code)
            raise
        finally:
            metrics.CALLS.labels(context.stage, outcome).inc()

    async def aclose(self) -> None:
        if tasks := list(self._under_way.values()):
            try:
                await asyncio.wait(tasks, timeout=CLOSE_SECONDS)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _answer(
        self, call: Call[T], entry: CacheEntry[T], context: CallContext, check: Callable[[T], None] | None
    ) -> Reply[T]:
        if (value := await _recall(entry, context, check)) is not None:
            return Reply(value, entry.model, entry.prompt.version, cached=True)
        await require_tokens_left(context.workspace.graph, self._default_cap)
        return Reply(await call.run(), entry.model, entry.prompt.version, cached=False)

    def _count(self, key: tuple[str, str], stage: str, task: asyncio.Task[Reply[Any]]) -> None:
        del self._under_way[key]
        if task.cancelled():
            return
        if error := task.exception():
            metrics.CALLS.labels(stage, getattr(error, "code", CiteloomError.code)).inc()
        else:
            metrics.CALLS.labels(stage, "cached" if task.result().cached else "answered").inc()


@asynccontextmanager
async def open_models(
    settings: Settings, stores: Stores, *, clock: PacingClock | None = None
) -> AsyncIterator[Models | None]:
    """None when no model is configured. Neither the stores nor the models need to answer yet."""
    tiers = addresses(settings)
    if not tiers:
        yield None
        return
    async with AsyncExitStack() as stack:
        state = SharedState(stores.graph)
        opened = {
            address: await stack.enter_async_context(open_endpoint(address, settings, state, clock or PacingClock()))
            for address in set(tiers.values())
        }
        models = Models({tier: opened[address] for tier, address in tiers.items()}, settings)
        stack.push_async_callback(models.aclose)
        yield models


async def _recall(entry: CacheEntry[T], context: CallContext, check: Callable[[T], None] | None) -> T | None:
    stored = await entry.read(context.workspace.graph)
    if stored is None:
        return None
    reply, is_tied = stored
    try:
        # Validators and checks are not part of a prompt's version, and may have changed.
        value = entry.prompt.schema.model_validate_json(reply)
        if check:
            check(value)
    except ValueError:
        return None
    if not is_tied:
        await _write(context.workspace, lambda transaction: entry.write(transaction, value))
    return value


async def _settle(context: CallContext, entry: CacheEntry[T], tokens: Tokens, value: T | None) -> None:
    _measure(context, entry.model, tokens)

    async def record(transaction: Transaction) -> None:
        if value is not None:
            await entry.write(transaction, value)
        await add_usage(transaction, context.payer_id, context.stage, entry.model, tokens)

    write = partial(_write, context.workspace, record)
    # The reply is paid for, so it waits out an outage.
    await (write() if context.urgent else retry_with_backoff(write))


async def _settle_stream(context: CallContext, model: str, tokens: Tokens) -> None:
    _measure(context, model, tokens)
    record = partial(add_usage, source_id=context.payer_id, stage=context.stage, model=model, tokens=tokens)
    try:
        await run_to_completion(_write(context.workspace, record))
    except StoreDown as error:
        # The reply has been shown, so failing to count it must not fail the request.
        log.warning("usage.not_recorded", stage=context.stage, tokens=tokens.total, cause=error.message)


def _measure(context: CallContext, model: str, tokens: Tokens) -> None:
    metrics.TOKENS.labels(context.stage, model, "input").inc(tokens.input)
    metrics.TOKENS.labels(context.stage, model, "output").inc(tokens.output)


async def _write(workspace: Workspace, change: Callable[[Transaction], Awaitable[None]]) -> None:
    """Writes nothing in a workspace that has been deleted."""

    async def guarded(transaction: Transaction) -> None:
        await change(transaction)
        # Last, so that no upload waits for this lock while we wait for a source's.
        if await transaction.first(QUERIES["lock_living_workspace"]) is None:
            raise _WorkspaceGone

    with suppress(_WorkspaceGone):
        await workspace.graph.atomically(guarded)
