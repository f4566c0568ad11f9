"""One request through the `openai` client, which no other module imports."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import openai

from citeloom_common.llm import wire
from citeloom_common.llm.addresses import Address, key_headers, route_url
from citeloom_common.llm.outcomes import Completion, Failure, Piece
from citeloom_common.settings import is_loopback

CONNECT_SECONDS = 5.0
FAULTS = (TimeoutError, openai.APIError, ValueError)


class _Whole(NamedTuple):
    json: Any


class Client:
    def __init__(self, address: Address, seconds: float) -> None:
        self._key = address.key.get_secret_value() if address.key else ""
        self._url = route_url(address.url, "chat/completions")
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
                answer = await self._openai.post(self._url, body=body, cast_to=object)
        except FAULTS as error:
            return wire.as_outcome(self._fault(error), body)
        return self._outcome(answer, body)

    async def stream(self, body: dict[str, Any]) -> AsyncGenerator[Piece | Failure]:
        """A failure is the last item. A reply that is not streamed is one piece."""
        async with aclosing(self._answers(body)) as answers:
            async for answer in answers:
                if isinstance(answer, _Whole):
                    yield wire.as_piece(self._outcome(answer.json, body))
                elif isinstance(answer, Failure):
                    yield wire.as_piece(wire.as_outcome(answer, body))
                else:
                    yield wire.read_piece(answer, body)

    async def relay(self, body: dict[str, Any]) -> AsyncGenerator[tuple[dict[str, Any], Piece] | Failure]:
        """The server's own JSON, beside what it says. If a stream was asked for, a whole reply becomes one chunk."""
        async with aclosing(self._answers(body)) as answers:
            async for answer in answers:
                match answer:
                    case _Whole({"choices": [{"message": dict()}, *_]} as whole):
                        chunk = wire.as_chunk(whole)
                        yield chunk if body.get("stream") else whole, wire.read_piece(chunk, body)
                    case _Whole(other):
                        yield self._error_in(other)
                    case Failure():
                        yield answer
                    case dict() if body.get("stream"):
                        yield answer, wire.read_piece(answer, body)

    async def _answers(self, body: dict[str, Any]) -> AsyncGenerator[Any]:
        """Each chunk of a stream, or one `_Whole`. A failure is the last item. The time allowed is for each."""
        try:
            async with asyncio.timeout(self._seconds):
                chunks = await self._openai.post(
                    self._url, body=body, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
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
            | key_headers(self._url, self._key)
        )

    def _fault(self, error: Exception) -> Failure:
        match error:
            case TimeoutError():
                return Failure(f"gave no answer within {self._seconds:g} seconds", timed_out=True)
            case openai.APIStatusError():
                return wire.read_failure(error.status_code, error.body, error.response.headers, self._key)
            case openai.APIConnectionError():
                return Failure(f"cannot be reached: {self._quote(str(error.__cause__ or '') or error.message)}")
            case openai.APIError():  # One that was sent within a stream.
                return self._error_in({"error": error.body})
        return self._error_in(None)

    def _outcome(self, answer: Any, body: dict[str, Any]) -> Completion | Failure:
        match answer:
            case {"choices": [{"message": dict()}, *_]}:
                return wire.read_completion(answer, body)
        return wire.as_outcome(self._error_in(answer), body)

    def _error_in(self, answer: Any) -> Failure:
        match answer:
            # A gateway that has already sent 200 puts its provider's status in the body.
            case {"error": {"code": int(status)}}:
                return wire.read_failure(status, answer, {}, self._key)
            case {"error": error} if error:
                return Failure(f"answered with an error: {self._quote(wire.error_parts(error)[-1])}")
        return Failure("did not answer with a chat completion. Most base URLs end in /v1")

    def _quote(self, words: str) -> str:
        return wire.quote(words, self._key)


async def _read_json(response: Any) -> Any:
    """None if it is cut off or is no JSON. The transport's errors have no common class that `openai` exports."""
    with suppress(Exception):
        return json.loads(await response.aread())
    return None
