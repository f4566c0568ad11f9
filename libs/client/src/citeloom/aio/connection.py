"""Requests to one workspace of a running server: retries, paging, waiting and errors."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote, urlsplit

import httpx

from citeloom.wire import RETRY_SECONDS, ApiError, Json, error_in, given, name_of, path_of, plain, rate_limit_wait

__all__ = ["ApiError", "Connection", "Json", "given", "path_of"]

T = TypeVar("T")
REQUEST_SECONDS = 120.0
POLL_SECONDS = 0.2
LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Connection:
    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        workspace: str = "default",
        api_key: str | None = None,
        patience: float = 30.0,
        rate_limit_patience: float = 300.0,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        """`patience` is for how many seconds a call is repeated while the server, once seen, is unavailable.

        `rate_limit_patience` is for how many seconds in all a call waits while the key is past its rate limit.
        """
        self.url = url.rstrip("/")
        self._base = f"{self.url}/v1/workspaces/{quote(workspace, safe='')}"
        self._patience = patience
        self._rate_limit_patience = rate_limit_patience
        self._seen = False
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=REQUEST_SECONDS,
            # A proxy from the environment could not reach our own machine's loopback.
            trust_env=urlsplit(url).hostname not in LOOPBACK,
            transport=transport,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def _get(self, path: str, **parameters: Any) -> Any:
        return await self._call("GET", path, params=plain(parameters))

    async def _list(self, path: str, **parameters: Any) -> AsyncIterator[Any]:
        while True:
            page = await self._get(path, **parameters)
            for item in page["items"]:
                yield item
            if not page["next_cursor"]:
                return
            parameters = parameters | {"cursor": page["next_cursor"]}

    async def _upload(self, path: str, file: Path | str, **parameters: Any) -> Any:
        file = Path(file)
        # httpx reads an upload without awaiting, in both clients.
        with file.open("rb") as content:  # noqa: ASYNC230
            return await self._call("POST", path, files={"file": (name_of(file), content)}, params=given(parameters))

    async def _download(self, path: str, **parameters: Any) -> bytes:
        return (await self._request("GET", path, {"params": given(parameters)})).content

    async def _call(self, method: str, path: str, **options: Any) -> Any:
        return self._read(await self._request(method, path, options))

    async def _call_once(self, method: str, path: str, options: Json) -> Any:
        return self._read(await self._send(method, path, options))

    async def _poll(self, read: Callable[[], Awaitable[T]], is_over: Callable[[T], object], timeout: float | None) -> T:
        began = time.monotonic()
        while not is_over(state := await read()):
            if timeout is not None and time.monotonic() - began >= timeout:
                raise TimeoutError(f"It is still under way after {timeout:g} seconds.")
            await asyncio.sleep(POLL_SECONDS)
        return state

    async def _request(self, method: str, path: str, options: Json) -> httpx.Response:
        deadline = time.monotonic() + self._patience
        while True:
            try:
                return await self._send(method, path, options)
            except ApiError as error:
                passing = error.status == HTTPStatus.SERVICE_UNAVAILABLE or (error.status is None and self._seen)
                if not passing or time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    async def _send(self, method: str, path: str, options: Json, *, stream: bool = False) -> httpx.Response:
        """Waits out the key's rate limit. The server has done nothing with a request that it refuses for that."""
        waited, url = 0.0, path if path.startswith(self.url) else self._base + path
        while True:
            try:
                response = await self._http.send(self._http.build_request(method, url, **options), stream=stream)
                self._seen = True
                if response.is_success:
                    return response
                await response.aread()
            except httpx.TransportError as error:
                raise self._unreachable(error) from error
            wait = rate_limit_wait(response)
            if wait is None or waited + wait > self._rate_limit_patience:
                raise error_in(response, self.url)
            await asyncio.sleep(wait)
            waited += wait

    async def _lines(self, method: str, path: str, **options: Any) -> AsyncIterator[str]:
        """An answer as it comes. Once it has begun, it is not asked for again."""
        async with aclosing(await self._send(method, path, options, stream=True)) as response:
            rest = ""
            try:
                # The library's own lines also break at U+2028, which JSON leaves unescaped.
                async for text in response.aiter_text():
                    *lines, rest = (rest + text).split("\n")
                    for line in lines:
                        yield line
            except httpx.TransportError as error:
                raise self._unreachable(error) from error

    async def _events(self, path: str, body: Json, last: str) -> AsyncIterator[tuple[str, Json]]:
        """Each event's name and data. An `error` is raised, as is an end before the event `last`."""
        name = ""
        async for line in self._lines("POST", path, json=body):
            if line.startswith("event: "):
                name = line.removeprefix("event: ")
            elif line.startswith("data: "):
                data = json.loads(line.removeprefix("data: "))
                if name == "error":
                    raise ApiError(data["status"], data["code"], data["detail"])
                yield name, data
        if name != last:
            raise self._cut_off()

    def _cut_off(self) -> ApiError:
        return ApiError(None, "unreachable", f"{self.url} stopped before the reply was whole.")

    def _unreachable(self, error: httpx.TransportError) -> ApiError:
        return ApiError(None, "unreachable", f"No server answers at {self.url}: {error}")

    def _read(self, response: httpx.Response) -> Any:
        try:
            return response.json() if response.content else {}
        except ValueError:
            raise error_in(response, self.url) from None
