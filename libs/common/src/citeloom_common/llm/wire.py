"""Reading a provider's JSON and headers, in which servers differ."""

import json
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from citeloom_common.llm.outcomes import Completion, Failure, Piece
from citeloom_common.llm.prompts import Tokens, count_tokens
from citeloom_common.storable import storable

# A larger count for one request is the server's mistake.
MOST_TOKENS = 10**8


def error_parts(body: Any) -> list[str]:
    """An error's parameter, code and type, and last its message. Any echo of the request is left out."""
    match body:
        case {"error": inner} | {"detail": inner} if inner:
            return error_parts(inner)
        case [first, *_]:
            return error_parts(first)
        case {"loc": list(place), "msg": message}:
            return [f"{'.'.join(map(str, place))}: {message}"]
        case {"message": message}:
            return [*(str(body.get(name) or "") for name in ("param", "code", "type")), str(message)]
    return [str(body or "")]


def retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) / per_second):
                return seconds
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None


def read_completion(choice: dict[str, Any], usage: Any, body: dict[str, Any]) -> Completion:
    message, usage = choice["message"], usage if isinstance(usage, dict) else {}
    text = _text(message.get("content"))
    sent = _count(usage.get("prompt_tokens")) or sum(count_tokens(each["content"]) for each in body["messages"])
    # Some servers count reasoning in the total alone.
    received = max(_count(usage.get("completion_tokens")), _count(usage.get("total_tokens")) - sent)
    finish_reason = "content_filter" if message.get("refusal") else str(choice.get("finish_reason"))
    return Completion(text, finish_reason, Tokens(sent, received or count_tokens(_reasoning(message) + text)))


def as_piece(outcome: Completion | Failure) -> Piece | Failure:
    if isinstance(outcome, Failure):
        return outcome
    return Piece(storable(outcome.text), finish_reason=outcome.finish_reason, tokens=outcome.tokens)


def as_chunk(completion: dict[str, Any]) -> dict[str, Any]:
    choices = [_as_streamed(choice) for choice in completion["choices"] if isinstance(choice, dict)]
    return completion | {"object": "chat.completion.chunk", "choices": choices}


def _as_streamed(choice: dict[str, Any]) -> dict[str, Any]:
    """In a stream, each call of a tool has its position."""
    delta = dict(choice.get("message") or {})
    if isinstance(calls := delta.get("tool_calls"), list):
        delta["tool_calls"] = [{"index": index, **call} for index, call in enumerate(calls) if isinstance(call, dict)]
    rest = {name: value for name, value in choice.items() if name != "message"}
    return rest | {"delta": delta, "finish_reason": choice.get("finish_reason") or "stop"}


def read_piece(chunk: Any) -> Piece:
    tokens = None
    match chunk:
        case {"usage": dict(usage)}:
            sent = _count(usage.get("prompt_tokens"))
            rest = _count(usage.get("total_tokens")) - sent if sent else 0
            tokens = Tokens(sent, max(_count(usage.get("completion_tokens")), rest))
    match chunk:
        case {"choices": [dict(choice), *_]} if not choice.get("index"):
            delta = choice["delta"] if isinstance(choice.get("delta"), dict) else {}
            ending = "content_filter" if delta.get("refusal") else choice.get("finish_reason")
            text = storable(_text(delta.get("content")))
            calls = json.dumps(called) if (called := delta.get("tool_calls") or delta.get("function_call")) else ""
            return Piece(text, _reasoning(delta), str(ending) if ending else None, tokens, calls)
    return Piece(tokens=tokens)


def _reasoning(message: dict[str, Any]) -> str:
    return str(message.get("reasoning_content") or message.get("reasoning") or "")


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = [part for part in content if isinstance(part, dict) and part.get("type") == "text"]
        return "".join(str(part.get("text", "")) for part in parts)
    return content if isinstance(content, str) else ""


def _count(reported: Any) -> int:
    return reported if isinstance(reported, int) and 0 < reported < MOST_TOKENS else 0
