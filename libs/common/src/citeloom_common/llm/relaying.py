"""Another program's request, passed on to the model. That program decides what to do about a failure."""

import json
import re
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from citeloom_common.errors import ModelFailed
from citeloom_common.llm import metrics
from citeloom_common.llm.endpoint import Endpoint
from citeloom_common.llm.outcomes import Failure, Piece
from citeloom_common.llm.pacing import URGENT_WAIT_SECONDS
from citeloom_common.llm.prompts import Tokens, as_json, count_tokens
from citeloom_common.llm.streaming import MOST_CHARACTERS, UNFINISHED
from citeloom_common.llm.truncation import CUT_PROMPT

# A picture is sent as a long string, and costs far fewer tokens than that string would.
LONGEST_COUNTED_PICTURE = 4000
# The fields that tell Citeloom who speaks, and how a refusal names each. The model can do without them.
SPEAKER_FIELDS = {
    "user": re.compile(r"\buser\b(?!\.)"),
    "safety_identifier": re.compile(r"safety_identifier"),
    "name": re.compile(r"messages.{0,40}\bname\b"),
}
UNKNOWN_FIELD = re.compile(r"extra.(forbidden|inputs|fields)|unknown|unrecogni[sz]ed|unsupported|not supported")
# In these messages, `name` is a function's.
RESULT_ROLES = ("tool", "function")
Json = dict[str, Any]
# The model's own JSON, and what Citeloom reads in its first choice.
Relayed = tuple[Json, Piece]


class NotRelayed(ModelFailed):
    def __init__(self, endpoint: Endpoint, failure: Failure) -> None:
        code = "model_quota_spent" if failure.is_quota_spent else failure.fault_of_request or _code_of(failure)
        super().__init__(f"{endpoint.address} {failure.account}.", code=code)
        self.failure = failure


def _code_of(failure: Failure) -> str:
    if failure.is_throttled:
        return "model_throttled"
    if failure.is_temporary:
        return "model_timed_out" if failure.timed_out else "model_unavailable"
    return "model_refused"


async def relay(
    endpoint: Endpoint, body: Json, settle: Callable[[Tokens], Awaitable[None]], *, must_fit: bool = False
) -> AsyncGenerator[Relayed]:
    """The completion, or each chunk of a stream. `settle` is given the cost, also of a request that is given up.

    With `must_fit`, a prompt that the server cuts fails as too long, if that is known before any of the reply is given.
    """
    if must_fit and endpoint.shortest_cut.would_cut(body["messages"], endpoint.clock.now()):
        raise NotRelayed(endpoint, CUT_PROMPT)
    left_out, has_begun = endpoint.unknown_fields, False
    while True:
        try:
            async with aclosing(_send(endpoint, _without(body, left_out), settle, must_fit)) as answers:
                async for answer in answers:
                    has_begun = True
                    endpoint.unknown_fields |= left_out
                    yield answer
            return
        except NotRelayed as error:
            fewer = left_out | _unknown_fields(error.failure)
            if has_begun or _without(body, fewer) == _without(body, left_out):
                raise
            left_out = fewer


def _unknown_fields(failure: Failure) -> set[str]:
    if not (failure.is_invalid_request and UNKNOWN_FIELD.search(failure.clues)):
        return set()
    return {field for field, mention in SPEAKER_FIELDS.items() if mention.search(failure.clues)}


def _without(body: Json, fields: frozenset[str]) -> Json:
    def unnamed(message: Json) -> Json:
        is_kept = "name" not in fields or message.get("role") in RESULT_ROLES
        return message if is_kept else {key: value for key, value in message.items() if key != "name"}

    rest = {key: value for key, value in body.items() if key not in fields}
    return rest | {"messages": list(map(unnamed, body["messages"]))}


async def _send(
    endpoint: Endpoint, body: Json, settle: Callable[[Tokens], Awaitable[None]], must_fit: bool
) -> AsyncGenerator[Relayed]:
    model = endpoint.address.model
    await endpoint.pacer.take_turn(endpoint.clock.now() + URGENT_WAIT_SECONDS)
    began, reported, written, is_whole, failure = time.monotonic(), Tokens(), "", False, None
    has_begun = False
    try:
        async with aclosing(endpoint.client.relay(body | {"model": model})) as answers:
            async for answer in answers:
                if isinstance(answer, Failure):
                    failure = answer
                    break
                if not has_begun:
                    metrics.REQUEST_SECONDS.labels(model, "first_piece").observe(time.monotonic() - began)
                has_begun, piece = True, answer[1]
                written += piece.reasoning + piece.text + piece.calls
                reported, is_whole = piece.tokens or reported, is_whole or piece.finish_reason is not None
                if piece.prompt_was_cut:
                    endpoint.shortest_cut.note(body["messages"], endpoint.clock.now())
                    if must_fit and not body.get("stream"):
                        failure = CUT_PROMPT
                        break
                yield answer
                if len(written) > MOST_CHARACTERS:
                    break
    finally:
        if has_begun or failure is None:
            await settle(Tokens(reported.input or _estimate(body), reported.output or count_tokens(written)))
    if failure or not is_whole:
        raise await _noted(endpoint, failure or UNFINISHED)


async def _noted(endpoint: Endpoint, failure: Failure) -> NotRelayed:
    error = NotRelayed(endpoint, failure)
    metrics.ERRORS.labels(endpoint.address.model, str(failure.status or error.code)).inc()
    if failure.is_throttled and failure.retry_after:
        await endpoint.pacer.hold(failure.retry_after, failure.account)
    return error


def _estimate(body: Json) -> int:
    def shortened(part: Json) -> Json:
        return {
            name: v[:LONGEST_COUNTED_PICTURE] if name in ("url", "data") and isinstance(v, str) else v
            for name, v in part.items()
        }

    return count_tokens(as_json(json.loads(json.dumps([body["messages"], body.get("tools")]), object_hook=shortened)))
