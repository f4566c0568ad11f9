"""One reply in plain text, passed on as it is written. A request is repeated only while nothing has been shown."""

import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from citeloom_common.errors import BadReply, ModelUnavailable
from citeloom_common.llm import metrics
from citeloom_common.llm.call import BUDGET_GROWTH, MOST_HEADROOM, Recovery
from citeloom_common.llm.endpoint import Dialect, Endpoint
from citeloom_common.llm.outcomes import Failure, Piece
from citeloom_common.llm.prompts import Message, Tokens, count_tokens
from citeloom_common.llm.replies import ReasoningFilter
from citeloom_common.llm.truncation import CUT_PROMPT

# From the best to the one that asks for nothing. A refusal that speaks of streaming leads to the next.
WAYS_TO_STREAM: tuple[dict[str, Any], ...] = (
    {"stream": True, "stream_options": {"include_usage": True}},
    {"stream": True},
    {},
)
# For a server that takes no output budget, and never stops.
MOST_CHARACTERS = 400_000
UNFINISHED = Failure("stopped before its reply was whole")
EMPTY_REPLIES = {
    "length": ("out_of_budget", "it used up its output budget before it began to answer"),
    "content_filter": ("content_filtered", "the model or its content filter declined"),
}


@dataclass(frozen=True)
class Delta:
    text: str


@dataclass(frozen=True)
class Retraction:
    """All the text so far has turned out to be reasoning, or the reply to a prompt that the server cut."""


@dataclass(frozen=True)
class StreamEnd:
    model: str
    finish_reason: str
    tokens: Tokens


Streamed = Delta | Retraction | StreamEnd


class _Request:
    """What one request has brought so far."""

    def __init__(self, messages: list[Message], *, expects_bare_closing: bool) -> None:
        self.filter = ReasoningFilter(expects_bare_closing=expects_bare_closing)
        self.failure: Failure | None = None
        self.finish_reason: str | None = None
        self.has_begun = False
        self.has_shown = False
        self.prompt_was_cut = False
        self._messages = messages
        self._reported: Tokens | None = None
        self._received = ""
        self._shown = ""

    @property
    def tokens(self) -> Tokens:
        reported = self._reported or Tokens()
        sent = reported.input or sum(count_tokens(message["content"]) for message in self._messages)
        return Tokens(sent, reported.output or count_tokens(self._received))

    @property
    def is_endless(self) -> bool:
        return len(self._received) > MOST_CHARACTERS

    def take(self, piece: Piece) -> Iterator[Streamed]:
        self.has_begun = True
        self._received += piece.reasoning + piece.text
        self._reported = piece.tokens or self._reported
        self.prompt_was_cut |= piece.prompt_was_cut
        self.finish_reason = "length" if self.is_endless else self.finish_reason or piece.finish_reason
        self.filter.feed(piece.text)
        return self.news()

    def news(self) -> Iterator[Streamed]:
        if not self.filter.answer.startswith(self._shown):
            self._shown = ""
            yield Retraction()
        if text := self.filter.answer[len(self._shown) :]:
            self._shown, self.has_shown = self.filter.answer, True
            yield Delta(text)


class Stream:
    def __init__(
        self,
        endpoint: Endpoint,
        messages: list[Message],
        *,
        budget: int,
        room: int,
        settle: Callable[[Tokens], Awaitable[None]],
        urgent: bool = False,
    ) -> None:
        """The output budget grows up to `room` for a model that reasons. `settle` is given each request's cost."""
        self._endpoint = endpoint
        self._messages = messages
        self._settle = settle
        self._recovery = Recovery(endpoint, urgent=urgent, is_structured=False)
        self._least_budget = budget
        self._most_budget = max(budget, min(room, budget * MOST_HEADROOM))
        self._budget = min(budget * endpoint.headroom, self._most_budget)

    async def run(self) -> AsyncGenerator[Streamed]:
        endpoint = self._endpoint
        if endpoint.shortest_cut.would_cut(self._messages, endpoint.clock.now()):
            raise self._too_long()
        while True:
            # The turn is not held, and a success proves no dialect, since it says nothing of structured output.
            async with endpoint.turn(self._recovery.deadline):
                dialect, way = self._recovery.dialect, endpoint.way_to_stream
            request = _Request(self._messages, expects_bare_closing=endpoint.closes_bare)
            body = dialect.plain_body(self._messages, self._budget) | WAYS_TO_STREAM[way]
            async with aclosing(self._send(request, {"model": endpoint.address.model} | body)) as events:
                async for event in events:
                    yield event
            if request.prompt_was_cut:
                endpoint.shortest_cut.note(self._messages, endpoint.clock.now())
                if request.has_shown:
                    yield Retraction()
                raise self._too_long()
            if request.finish_reason is None:
                await self._recover(request, dialect, way)
            elif request.filter.answer:
                yield StreamEnd(endpoint.address.model, request.finish_reason, request.tokens)
                return
            else:
                self._grow_budget(request, dialect)

    async def _send(self, request: _Request, body: dict[str, Any]) -> AsyncGenerator[Streamed]:
        began, seconds = time.monotonic(), metrics.REQUEST_SECONDS.labels(self._endpoint.address.model, "first_piece")
        try:
            async with aclosing(self._endpoint.client.stream(body)) as pieces:
                async for piece in pieces:
                    if not request.has_begun:
                        seconds.observe(time.monotonic() - began)
                    if isinstance(piece, Failure):
                        request.failure = piece
                        break
                    for event in request.take(piece):
                        yield event
                    if request.is_endless:
                        break
            is_whole = request.finish_reason not in (None, "length")
            request.filter.finish(is_whole=is_whole)
            if is_whole or request.filter.had_bare_closing:
                self._endpoint.closes_bare = request.filter.had_bare_closing
            for event in request.news():
                yield event
        finally:
            # A request that is given up is charged for all the same.
            if request.has_begun or request.failure is None:
                await self._settle(request.tokens)

    async def _recover(self, request: _Request, dialect: Dialect, way: int) -> None:
        endpoint, failure = self._endpoint, request.failure or UNFINISHED
        if request.has_shown:
            metrics.ERRORS.labels(endpoint.address.model, "cut_off").inc()
            code = "model_timed_out" if failure.timed_out else None
            raise ModelUnavailable(f"{endpoint.address} {failure.account}.", code=code)
        if failure.fault_of_request in ("context_too_long", "out_of_budget") and self._budget > self._least_budget:
            self._budget = self._most_budget = self._least_budget
        elif failure.is_invalid_request and failure.names_streaming and WAYS_TO_STREAM[way]:
            endpoint.way_to_stream = way + 1
        elif wait := await self._recovery.after(failure, dialect):
            await endpoint.clock.sleep(wait)

    def _too_long(self) -> BadReply:
        metrics.ERRORS.labels(self._endpoint.address.model, "context_too_long").inc()
        return BadReply(f"{self._endpoint.address} {CUT_PROMPT.account}.", code="context_too_long")

    def _grow_budget(self, request: _Request, dialect: Dialect) -> None:
        """After a reply with no answer in it. Raises BadReply unless a larger budget may help."""
        model = self._endpoint.address.model
        code, complaint = EMPTY_REPLIES.get(request.finish_reason or "", ("bad_reply", "it is empty"))
        metrics.ERRORS.labels(model, code).inc()
        if code != "out_of_budget" or self._budget >= self._most_budget or dialect.llm_max_tokens_parameter == "off":
            raise BadReply(f"{model} gave no usable reply: {complaint}.", code=code)
        self._budget = min(self._budget * BUDGET_GROWTH, self._most_budget)
