"""One call: as many requests as it takes to get a usable reply, within bounds."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

import structlog

from citeloom_common.errors import BadReply, ModelUnavailable
from citeloom_common.llm import metrics
from citeloom_common.llm.endpoint import Dialect, Endpoint
from citeloom_common.llm.outcomes import Completion, Failure
from citeloom_common.llm.pacing import BACKGROUND_WAIT_SECONDS, URGENT_WAIT_SECONDS, Backoff
from citeloom_common.llm.prompts import Prompt, T, Tokens, rejection
from citeloom_common.llm.replies import has_bare_closing, is_reasoning, read_reply
from citeloom_common.llm.truncation import CUT_PROMPT

OUTAGE_ATTEMPTS = 3
URGENT_OUTAGE_ATTEMPTS = 2
URGENT_RETRY_SECONDS = 0.5
REPLY_ATTEMPTS = 3
BUDGET_GROWTH = 4
MOST_HEADROOM = BUDGET_GROWTH ** (REPLY_ATTEMPTS - 1)
# In place of a reply that could not be read, which may hold reasoning.
UNREAD_REPLY = "(unreadable)"

log = structlog.get_logger()


class Recovery:
    """What one call does when its request fails: adapt, wait, try again, or give up with the cause."""

    def __init__(self, endpoint: Endpoint, *, urgent: bool, is_structured: bool = True) -> None:
        self._endpoint = endpoint
        self._urgent = urgent
        self._is_structured = is_structured
        self._outages = 0
        self._guess: Dialect | None = None
        self._backoff = Backoff()
        self._throttled_since: float | None = None
        self._waiting_since = endpoint.clock.now()

    @property
    def dialect(self) -> Dialect:
        return self._guess or self._endpoint.dialect

    @property
    def deadline(self) -> float | None:
        """Until when an urgent call waits for a turn."""
        return self._waiting_since + URGENT_WAIT_SECONDS if self._urgent else None

    async def note_success(self, sent: Dialect) -> None:
        self._guess, self._throttled_since, self._waiting_since = None, None, self._endpoint.clock.now()
        if sent.follows(self._endpoint.dialect):
            await self._endpoint.learn(sent, is_proven=True)

    async def after(self, failure: Failure, sent: Dialect) -> float:
        """The seconds to wait before the next request. Raises ModelFailed if there is to be none."""
        message = f"{self._endpoint.address} {failure.account}."
        metrics.ERRORS.labels(self._endpoint.address.model, _cause(failure)).inc()
        if failure.is_quota_spent:
            raise ModelUnavailable(message, code="model_quota_spent")
        if code := failure.fault_of_request:
            raise BadReply(message, code=code)
        if failure.is_throttled:
            await self._hold_all(failure)
            return 0
        if await self._adapt(failure, sent):
            return 0
        if not failure.is_temporary:
            raise ModelUnavailable(message, code="model_refused")
        if failure.retry_after:
            await self._hold_all(failure)
        return self._wait_out(failure, message)

    async def _hold_all(self, failure: Failure) -> None:
        seconds = self._backoff.after(failure.retry_after)
        self._throttled_since = self._throttled_since or self._endpoint.clock.now()
        log.info("model.throttled", model=self._endpoint.address.model, seconds=round(seconds, 3))
        await self._endpoint.pacer.hold(seconds, failure.account)
        if self._endpoint.clock.now() + seconds > (self.deadline or self._throttled_since + BACKGROUND_WAIT_SECONDS):
            raise ModelUnavailable(f"{self._endpoint.address} {failure.account}.", code="model_throttled")

    async def _adapt(self, failure: Failure, sent: Dialect) -> bool:
        endpoint = self._endpoint
        if lesser := sent.after(failure, endpoint.settings):
            if self._guess:
                self._guess = lesser
            elif sent == endpoint.dialect:  # Otherwise another call has adapted it since.
                await endpoint.learn(lesser, is_proven=False)
            return True
        if failure.is_invalid_request and self._is_structured and not endpoint.is_proven:
            # The likeliest cause of a refusal that names none. It is remembered only if it helps.
            self._guess = sent.lesser("llm_structured_output", endpoint.settings)
            return self._guess is not None
        return False

    def _wait_out(self, failure: Failure, message: str) -> float:
        self._outages += 1
        allowed = URGENT_OUTAGE_ATTEMPTS if self._urgent else OUTAGE_ATTEMPTS
        if self._outages >= allowed or (self._urgent and failure.timed_out):
            raise ModelUnavailable(message, code="model_timed_out" if failure.timed_out else None)
        delay = self._endpoint.settings.retry_wait(self._outages)
        return min(delay, URGENT_RETRY_SECONDS) if self._urgent else delay


def _cause(failure: Failure) -> str:
    return str(failure.status or ("timed_out" if failure.timed_out else "no_answer"))


@dataclass(frozen=True)
class Flaw:
    code: str
    complaint: str
    reply: str = UNREAD_REPLY


class Call(Generic[T]):
    def __init__(
        self,
        endpoint: Endpoint,
        prompt: Prompt[T],
        data: Mapping[str, Any],
        *,
        settle: Callable[[Tokens, T | None], Awaitable[None]],
        check: Callable[[T], None] | None = None,
        urgent: bool = False,
    ) -> None:
        """`settle` is given the cost of each completion, with its value if that is usable."""
        self._endpoint = endpoint
        self._prompt = prompt
        self._settle = settle
        self._check = check
        self._urgent = urgent
        self._messages = prompt.messages(data)
        self._headroom = endpoint.headroom
        self._ran_out_reasoning = False
        self._flaws = 0
        self._is_wanted = True
        # A request is under way, and will be charged for whether or not its reply is read.
        self.is_paying = False

    async def run(self) -> T:
        recovery = Recovery(self._endpoint, urgent=self._urgent)
        while self._is_wanted:
            async with self._endpoint.turn(recovery.deadline):
                self.is_paying, dialect = True, recovery.dialect
                body = dialect.body(self._prompt, self._messages, self._prompt.max_output_tokens * self._headroom)
                with metrics.REQUEST_SECONDS.labels(self._endpoint.address.model, "reply").time():
                    outcome = await self._endpoint.client.send({"model": self._endpoint.address.model} | body)
                if isinstance(outcome, Failure):
                    self.is_paying = False
                    wait = 0 if self._give_up_headroom(outcome) else await recovery.after(outcome, dialect)
                else:
                    await recovery.note_success(dialect)
                    if (value := await self._accept(outcome)) is not None:
                        return value
                    self.is_paying, wait = False, 0
            if wait and self._is_wanted:
                await self._endpoint.clock.sleep(wait)
        raise asyncio.CancelledError

    def abandon(self) -> None:
        """Send no further request."""
        self._is_wanted = False

    def _give_up_headroom(self, failure: Failure) -> bool:
        """A budget that was learnt from other calls may be more than the server allows for this one."""
        if self._flaws or self._headroom == 1 or failure.fault_of_request not in ("context_too_long", "out_of_budget"):
            return False
        self._headroom = self._endpoint.headroom = 1
        return True

    async def _accept(self, completion: Completion) -> T | None:
        value = None
        self._endpoint.closes_bare |= has_bare_closing(completion.text)
        try:
            judged = self._judge(completion)
            value = None if isinstance(judged, Flaw) else judged
        finally:
            await self._settle(completion.tokens, value)
        if isinstance(judged, Flaw):
            self._prepare_retry(judged, completion)
        elif self._ran_out_reasoning:
            # Otherwise every call to this model would pay for a first attempt in vain.
            self._endpoint.headroom = max(self._endpoint.headroom, self._headroom)
        return value

    def _judge(self, completion: Completion) -> T | Flaw:
        if completion.prompt_was_cut:
            return Flaw("context_too_long", f"its server {CUT_PROMPT.account}")
        if completion.finish_reason == "content_filter":
            return Flaw("content_filtered", "the model or its content filter declined")
        if completion.finish_reason == "length":
            # Not read even if it holds whole JSON, which may be a draft within reasoning that has no opening tag.
            return Flaw("out_of_budget", "it used up its output budget before the answer was whole")
        try:
            value = read_reply(completion.text, self._prompt)
        except ValueError as error:
            return Flaw("bad_reply", str(error))
        try:
            if self._check:
                self._check(value)
        except ValueError as error:
            return Flaw("bad_reply", str(error), value.model_dump_json(by_alias=True))
        return value

    def _prepare_retry(self, flaw: Flaw, completion: Completion) -> None:
        metrics.ERRORS.labels(self._endpoint.address.model, flaw.code).inc()
        self._flaws += 1
        if self._flaws >= REPLY_ATTEMPTS or not self._can_mend(flaw):
            message = f"{self._endpoint.address.model} gave no usable reply: {flaw.complaint.rstrip('.')}."
            raise BadReply(message, code=flaw.code)
        if flaw.code == "out_of_budget":
            self._headroom *= BUDGET_GROWTH
            self._ran_out_reasoning |= is_reasoning(completion.text)
        else:
            self._messages = [*self._messages, *rejection(flaw.reply, flaw.complaint)]

    def _can_mend(self, flaw: Flaw) -> bool:
        if flaw.code == "out_of_budget":
            return self._headroom < MOST_HEADROOM and self._endpoint.dialect.llm_max_tokens_parameter != "off"
        return flaw.code == "bad_reply"
