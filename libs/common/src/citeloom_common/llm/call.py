"""One call: as many requests as it takes to get a usable reply, within bounds."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from citeloom_common.llm import metrics
from citeloom_common.llm.endpoint import Endpoint
from citeloom_common.llm.errors import BadReply
from citeloom_common.llm.outcomes import Completion, Failure
from citeloom_common.llm.prompts import Prompt, T, Tokens, rejection
from citeloom_common.llm.reasoning import has_bare_closing
from citeloom_common.llm.recovery import Recovery
from citeloom_common.llm.replies import is_reasoning, read_reply
from citeloom_common.llm.truncation import CUT_PROMPT

REPLY_ATTEMPTS = 3
BUDGET_GROWTH = 4
MOST_HEADROOM = BUDGET_GROWTH ** (REPLY_ATTEMPTS - 1)
# In place of a reply that could not be read, which may hold reasoning.
UNREAD_REPLY = "(unreadable)"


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
