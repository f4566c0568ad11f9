"""Reading a provider's JSON and headers, in which servers differ."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from citeloom_common.llm.outcomes import Completion, FailedReply, Failure, Piece
from citeloom_common.llm.prompts import Tokens, count_tokens
from citeloom_common.llm.truncation import was_prompt_cut
from citeloom_domain.text.storable import storable

# A larger count for one request is the server's mistake.
MOST_TOKENS = 10**8
QUOTED_CHARACTERS = 300
# Providers quote a wrong key with its middle starred out.
MASKED_KEY = re.compile(r"[\w-]{0,40}\*{3,}[\w-]*")
# Whatever is longer is cut before it is searched.
SEARCHED_CHARACTERS = 4000
# OpenAI's words and Groq's, for a reply that used up its output budget.
BUDGET_USED_UP = re.compile(r"output limit was reached|^max completion tokens reached")


def read_failure(status: int, body: Any, headers: Mapping[str, str], key: str) -> Failure:
    parts = error_parts(body)
    account = f"answered {status}: {quote(parts[-1], key) or 'no reason given'}"
    clues = " ".join(parts)[:SEARCHED_CHARACTERS].lower()
    return Failure(account, status, clues, retry_after(headers), reply=_failed_reply(body, clues))


def quote(words: str, key: str) -> str:
    """A provider's words, short and without the key."""
    words = (words.replace(key, "[key]") if key else words)[:SEARCHED_CHARACTERS]
    words = " ".join(MASKED_KEY.sub("[key]", words).split())
    return storable(words[:QUOTED_CHARACTERS].rstrip("."))


def _failed_reply(body: Any, clues: str) -> FailedReply | None:
    match body:
        case {"error": dict(inner)}:
            return _failed_reply(inner, clues)
        case {"code": "json_validate_failed"}:
            text = str(body.get("failed_generation") or "")
            # Groq gives no text when reasoning took the whole budget.
            return FailedReply(text, "stop") if text and not BUDGET_USED_UP.match(text) else FailedReply("", "length")
        case {"failed_generation": _}:  # Under Groq's other codes it may be reasoning, so it is not read.
            return FailedReply("", "stop")
    return FailedReply("", "length") if BUDGET_USED_UP.search(clues) else None


def error_parts(body: Any) -> list[str]:
    """An error's parameter, code and type, and last its message. Any echo of the request is left out."""
    match body:
        case {"error": inner} | {"detail": inner} if inner:
            return error_parts(inner)
        case {"message": dict(inner)}:  # Mistral's, around a list of refused fields.
            return error_parts(inner)
        case [{"loc": _}, *_]:
            return ["; ".join(error_parts(each)[-1] for each in body)]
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


def read_completion(answer: dict[str, Any], body: dict[str, Any]) -> Completion:
    choice, usage = answer["choices"][0], answer.get("usage")
    message, usage = choice["message"], usage if isinstance(usage, dict) else {}
    text = _text(message.get("content"))
    sent = _count(usage.get("prompt_tokens")) or _estimate_sent(body)
    # Some servers count reasoning in the total alone.
    received = max(_count(usage.get("completion_tokens")), _count(usage.get("total_tokens")) - sent)
    finish_reason = "content_filter" if message.get("refusal") else str(choice.get("finish_reason"))
    tokens = Tokens(sent, received or count_tokens(_reasoning(message) + text))
    return Completion(text, finish_reason, tokens, was_prompt_cut(answer, body["messages"]))


def as_outcome(failure: Failure, body: dict[str, Any]) -> Completion | Failure:
    """A failed reply is a completion like any other bad one. It comes with no usage, so that is estimated."""
    if (reply := failure.reply) is None:
        return failure
    budget = body.get("max_tokens") or body.get("max_completion_tokens") or 0
    received = budget if reply.finish_reason == "length" else count_tokens(reply.text)
    return Completion(reply.text, reply.finish_reason, Tokens(_estimate_sent(body), received))


def as_piece(outcome: Completion | Failure) -> Piece | Failure:
    if isinstance(outcome, Failure):
        return outcome
    text, was_cut = storable(outcome.text), outcome.prompt_was_cut
    return Piece(text, finish_reason=outcome.finish_reason, tokens=outcome.tokens, prompt_was_cut=was_cut)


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


def read_piece(chunk: Any, body: dict[str, Any]) -> Piece:
    tokens, was_cut = None, was_prompt_cut(chunk, body["messages"])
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
            return Piece(text, _reasoning(delta), str(ending) if ending else None, tokens, calls, was_cut)
    return Piece(tokens=tokens, prompt_was_cut=was_cut)


def _estimate_sent(body: dict[str, Any]) -> int:
    return sum(count_tokens(each["content"]) for each in body["messages"])


def _reasoning(message: dict[str, Any]) -> str:
    return str(message.get("reasoning_content") or message.get("reasoning") or "")


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = [part for part in content if isinstance(part, dict) and part.get("type") == "text"]
        return "".join(str(part.get("text", "")) for part in parts)
    return content if isinstance(content, str) else ""


def _count(reported: Any) -> int:
    return reported if isinstance(reported, int) and 0 < reported < MOST_TOKENS else 0
