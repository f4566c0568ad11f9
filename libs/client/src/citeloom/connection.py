# Written by `make client` from aio/connection.py. Do not edit.
"""Requests to one workspace of a running server: retries, paging, waiting and errors."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing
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
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        """`patience` is for how many seconds a call is repeated while the server, once seen, is unavailable.

        `rate_limit_patience` is for how many seconds in all a call waits while the key is past its rate limit.
        """
        self.url = url.rstrip("/")
        self._base = f"{self.url}/v1/workspaces/{quote(workspace, safe='')}"
        self._patience = patience
        self._rate_limit_patience = rate_limit_patience
        self._seen = False
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=REQUEST_SECONDS,
            # A proxy from the environment could not reach our own machine's loopback.
            trust_env=urlsplit(url).hostname not in LOOPBACK,
            transport=transport,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def _get(self, path: str, **parameters: Any) -> Any:
        return self._call("GET", path, params=plain(parameters))

    def _list(self, path: str, **parameters: Any) -> Iterator[Any]:
        while True:
            page = self._get(path, **parameters)
            yield from page["items"]
            if not page["next_cursor"]:
                return
            parameters = parameters | {"cursor": page["next_cursor"]}

    def _upload(self, path: str, file: Path | str, **parameters: Any) -> Any:
        file = Path(file)
        # httpx reads an upload without awaiting, in both clients.
        with file.open("rb") as content:
            return self._call("POST", path, files={"file": (name_of(file), content)}, params=given(parameters))

    def _download(self, path: str, **parameters: Any) -> bytes:
        return (self._request("GET", path, {"params": given(parameters)})).content

    def _call(self, method: str, path: str, **options: Any) -> Any:
        return self._read(self._request(method, path, options))

    def _call_once(self, method: str, path: str, options: Json) -> Any:
        return self._read(self._send(method, path, options))

    def _poll(self, read: Callable[[], T], is_over: Callable[[T], object], timeout: float | None) -> T:
        began = time.monotonic()
        while not is_over(state := read()):
            if timeout is not None and time.monotonic() - began >= timeout:
                raise TimeoutError(f"It is still under way after {timeout:g} seconds.")
            time.sleep(POLL_SECONDS)
        return state

    def _request(self, method: str, path: str, options: Json) -> httpx.Response:
        deadline = time.monotonic() + self._patience
        while True:
            try:
                return self._send(method, path, options)
            except ApiError as error:
                passing = error.status == HTTPStatus.SERVICE_UNAVAILABLE or (error.status is None and self._seen)
                if not passing or time.monotonic() >= deadline:
                    raise
            time.sleep(RETRY_SECONDS)

    def _send(self, method: str, path: str, options: Json, *, stream: bool = False) -> httpx.Response:
        """Waits out the key's rate limit. The server has done nothing with a request that it refuses for that."""
        waited, url = 0.0, path if path.startswith(self.url) else self._base + path
        while True:
            try:
                response = self._http.send(self._http.build_request(method, url, **options), stream=stream)
                self._seen = True
                if response.is_success:
                    return response
                response.read()
            except httpx.TransportError as error:
                raise self._unreachable(error) from error
            wait = rate_limit_wait(response)
            if wait is None or waited + wait > self._rate_limit_patience:
                raise error_in(response, self.url)
            time.sleep(wait)
            waited += wait

    def _lines(self, method: str, path: str, **options: Any) -> Iterator[str]:
        """An answer as it comes. Once it has begun, it is not asked for again."""
        with closing(self._send(method, path, options, stream=True)) as response:
            rest = ""
            try:
                # The library's own lines also break at U+2028, which JSON leaves unescaped.
                for text in response.iter_text():
                    *lines, rest = (rest + text).split("\n")
                    yield from lines
            except httpx.TransportError as error:
                raise self._unreachable(error) from error

    def _events(self, path: str, body: Json, last: str) -> Iterator[tuple[str, Json]]:
        """Each event's name and data. An `error` is raised, as is an end before the event `last`."""
        name = ""
        for line in self._lines("POST", path, json=body):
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
