"""One request through the `openai` client, which no other module imports."""

import asyncio
import json
import logging
import math
import re
import time
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import openai

from citeloom_common.llm.addresses import Address
from citeloom_common.llm.outcomes import Completion, Failure, Piece
from citeloom_common.llm.prompts import Tokens, count_tokens
from citeloom_common.settings import is_loopback

CONNECT_SECONDS = 5.0
QUOTED_CHARACTERS = 300
# Providers quote a wrong key with its middle starred out.
MASKED_KEY = re.compile(r"[\w-]{0,40}\*{3,}[\w-]*")
# Whatever is longer is cut before it is searched.
SEARCHED_CHARACTERS = 4000
# A larger count for one request is the server's mistake.
MOST_TOKENS = 10**8
FAULTS = (TimeoutError, openai.APIError, ValueError)


class _Whole(NamedTuple):
    json: Any


class Client:
    def __init__(self, address: Address, seconds: float) -> None:
        self._key = address.key.get_secret_value() if address.key else ""
        self._seconds = seconds
        # At debug level, which OPENAI_LOG can set, it logs the documents' text.
        logging.getLogger("openai").setLevel(logging.WARNING)
        http = openai.DefaultAsyncHttpxClient(
            trust_env=not is_loopback(urlsplit(address.url).hostname or ""),
            follow_redirects=False,
            event_hooks={"request": [self._set_headers]},
        )
        timeout = openai.Timeout(None, connect=CONNECT_SECONDS)
        self._openai = openai.AsyncOpenAI(
            base_url=address.url, api_key="set-with-the-headers", http_client=http, max_retries=0, timeout=timeout
        )

    async def send(self, body: dict[str, Any]) -> Completion | Failure:
        try:
            async with asyncio.timeout(self._seconds):
                # Untyped, because servers differ from the client's types in what they leave out and add.
                answer = await self._openai.post("/chat/completions", body=body, cast_to=object)
        except FAULTS as error:
            return self._fault(error)
        return self._outcome(answer, body)

    async def stream(self, body: dict[str, Any]) -> AsyncGenerator[Piece | Failure]:
        """A failure is the last item. A reply that is not streamed is one piece."""
        async with aclosing(self._answers(body)) as answers:
            async for answer in answers:
                if isinstance(answer, _Whole):
                    yield _whole(self._outcome(answer.json, body))
                else:
                    yield answer if isinstance(answer, Failure) else _piece(answer)

    async def relay(self, body: dict[str, Any]) -> AsyncGenerator[tuple[dict[str, Any], Piece] | Failure]:
        """The server's own JSON, beside what it says. If a stream was asked for, a whole reply becomes one chunk."""
        async with aclosing(self._answers(body)) as answers:
            async for answer in answers:
                match answer:
                    case _Whole({"choices": [{"message": dict()}, *_]} as whole):
                        chunk = _as_chunk(whole)
                        yield chunk if body.get("stream") else whole, _piece(chunk)
                    case _Whole(other):
                        yield self._error_in(other)
                    case Failure():
                        yield answer
                    case dict() if body.get("stream"):
                        yield answer, _piece(answer)

    async def _answers(self, body: dict[str, Any]) -> AsyncGenerator[Any]:
        """Each chunk of a stream, or one `_Whole`. A failure is the last item. The time allowed is for each."""
        try:
            async with asyncio.timeout(self._seconds):
                chunks = await self._openai.post(
                    "/chat/completions", body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
                )
            async with chunks:
                if "event-stream" not in chunks.response.headers.get("content-type", ""):
                    async with asyncio.timeout(self._seconds):
                        answer = await _read_json(chunks.response)
                    yield _Whole(answer)
                    return
                while True:
                    async with asyncio.timeout(self._seconds):
                        chunk = await anext(chunks, None)
                    if chunk is None:
                        return
                    yield chunk
        except FAULTS as error:
            yield self._fault(error)

    async def aclose(self) -> None:
        await self._openai.close()

    async def _set_headers(self, request: Any) -> None:
        """The client adds keys and headers from OPENAI_* variables, which were meant for another host."""
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": "citeloom",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
            }
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        )

    def _fault(self, error: Exception) -> Failure:
        match error:
            case TimeoutError():
                return Failure(f"gave no answer within {self._seconds:g} seconds", timed_out=True)
            case openai.APIStatusError():
                return self._failure(error.status_code, error.body, error.response.headers)
            case openai.APIConnectionError():
                return Failure(f"cannot be reached: {self._quote(str(error.__cause__ or '') or error.message)}")
            case openai.APIError():  # One that was sent within a stream.
                return self._error_in({"error": error.body})
        return self._error_in(None)

    def _outcome(self, answer: Any, body: dict[str, Any]) -> Completion | Failure:
        match answer:
            case {"choices": [{"message": dict()} as choice, *_]}:
                return _completion(choice, answer.get("usage"), body)
        return self._error_in(answer)

    def _error_in(self, answer: Any) -> Failure:
        match answer:
            # A gateway that has already sent 200 puts its provider's status in the body.
            case {"error": {"code": int(status)}}:
                return self._failure(status, answer, {})
            case {"error": error} if error:
                return Failure(f"answered with an error: {self._quote(_error_parts(error)[-1])}")
        return Failure("did not answer with a chat completion. Most base URLs end in /v1")

    def _failure(self, status: int, body: Any, headers: Mapping[str, str]) -> Failure:
        parts = _error_parts(body)
        account = f"answered {status}: {self._quote(parts[-1]) or 'no reason given'}"
        return Failure(account, status, " ".join(parts)[:SEARCHED_CHARACTERS].lower(), _retry_after(headers))

    def _quote(self, words: str) -> str:
        words = (words.replace(self._key, "[key]") if self._key else words)[:SEARCHED_CHARACTERS]
        words = " ".join(MASKED_KEY.sub("[key]", words).split())
        return words[:QUOTED_CHARACTERS].rstrip(".").encode(errors="replace").decode()


def _error_parts(body: Any) -> list[str]:
    """An error's parameter, code and type, and last its message. Any echo of the request is left out."""
    match body:
        case {"error": inner} | {"detail": inner} if inner:
            return _error_parts(inner)
        case [first, *_]:
            return _error_parts(first)
        case {"loc": list(place), "msg": message}:
            return [f"{'.'.join(map(str, place))}: {message}"]
        case {"message": message}:
            return [*(str(body.get(name) or "") for name in ("param", "code", "type")), str(message)]
    return [str(body or "")]


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) / per_second):
                return seconds
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return None


def _completion(choice: dict[str, Any], usage: Any, body: dict[str, Any]) -> Completion:
    message, usage = choice["message"], usage if isinstance(usage, dict) else {}
    text = _text(message.get("content"))
    sent = _count(usage.get("prompt_tokens")) or sum(count_tokens(each["content"]) for each in body["messages"])
    # Some servers count reasoning in the total alone.
    received = max(_count(usage.get("completion_tokens")), _count(usage.get("total_tokens")) - sent)
    finish_reason = "content_filter" if message.get("refusal") else str(choice.get("finish_reason"))
    return Completion(text, finish_reason, Tokens(sent, received or count_tokens(_reasoning(message) + text)))


async def _read_json(response: Any) -> Any:
    """None if it is cut off or is no JSON. The transport's errors have no common class that `openai` exports."""
    with suppress(Exception):
        return json.loads(await response.aread())
    return None


def _whole(outcome: Completion | Failure) -> Piece | Failure:
    if isinstance(outcome, Failure):
        return outcome
    return Piece(_sendable(outcome.text), finish_reason=outcome.finish_reason, tokens=outcome.tokens)


def _as_chunk(completion: dict[str, Any]) -> dict[str, Any]:
    choices = [_as_streamed(choice) for choice in completion["choices"] if isinstance(choice, dict)]
    return completion | {"object": "chat.completion.chunk", "choices": choices}


def _as_streamed(choice: dict[str, Any]) -> dict[str, Any]:
    """In a stream, each call of a tool has its position."""
    delta = dict(choice.get("message") or {})
    if isinstance(calls := delta.get("tool_calls"), list):
        delta["tool_calls"] = [{"index": index, **call} for index, call in enumerate(calls) if isinstance(call, dict)]
    rest = {name: value for name, value in choice.items() if name != "message"}
    return rest | {"delta": delta, "finish_reason": choice.get("finish_reason") or "stop"}


def _piece(chunk: Any) -> Piece:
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
            text = _sendable(_text(delta.get("content")))
            calls = json.dumps(called) if (called := delta.get("tool_calls") or delta.get("function_call")) else ""
            return Piece(text, _reasoning(delta), str(ending) if ending else None, tokens, calls)
    return Piece(tokens=tokens)


def _reasoning(message: dict[str, Any]) -> str:
    return str(message.get("reasoning_content") or message.get("reasoning") or "")


def _sendable(text: str) -> str:
    """With no half of a surrogate pair, which no store accepts."""
    return text.encode(errors="replace").decode()


def _text(content: Any) -> str:
    if isinstance(content, list):
        parts = [part for part in content if isinstance(part, dict) and part.get("type") == "text"]
        return "".join(str(part.get("text", "")) for part in parts)
    return content if isinstance(content, str) else ""


def _count(reported: Any) -> int:
    return reported if isinstance(reported, int) and 0 < reported < MOST_TOKENS else 0
