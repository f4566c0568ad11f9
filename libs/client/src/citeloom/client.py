"""Calls to one workspace of a running server. Results are the API's JSON."""

import time
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

import httpx

Json = dict[str, Any]
REQUEST_SECONDS = 120.0
RETRY_SECONDS = 1.0
POLL_SECONDS = 0.2
LOOPBACK = ("127.0.0.1", "localhost", "::1")


class ApiError(Exception):
    """`code` is the server's stable code, or `unreachable` when there was no answer."""

    def __init__(self, status: int | None, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code


class Client:
    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        workspace: str = "default",
        api_key: str | None = None,
        patience: float = 30.0,
    ) -> None:
        """`patience` is for how many seconds a call is repeated while the server, once seen, is unavailable."""
        self.url = url.rstrip("/")
        self._base = f"{self.url}/v1/workspaces/{quote(workspace, safe='')}"
        self._patience = patience
        self._seen = False
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=REQUEST_SECONDS,
            # A proxy from the environment could not reach our own machine's loopback.
            trust_env=urlsplit(url).hostname not in LOOPBACK,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def create_workspace(self) -> Json:
        return self._call("PUT", "")

    def status(self) -> Json:
        return self._call("GET", "/status")

    def add_document(self, path: Path | str) -> Json:
        path = Path(path)
        # A name in a legacy encoding arrives with escapes that cannot be sent.
        name = path.name.encode(errors="replace").decode()
        with path.open("rb") as file:
            return self._call("POST", "/documents", files={"file": (name, file)})

    def document(self, document_id: str) -> Json:
        return self._call("GET", _document_path(document_id))

    def documents(self, status: str | None = None) -> Iterator[Json]:
        return self._list("/documents", {"status": status} if status else {})

    def wait_for(self, document_id: str) -> Json:
        """The document, once it has finished, failed or been paused."""
        while True:
            document = self.document(document_id)
            if document["status"] not in ("queued", "processing") or document["paused"]:
                return document
            time.sleep(POLL_SECONDS)

    def retry(self, document_id: str) -> Json:
        return self._call("POST", f"{_document_path(document_id)}/retry")

    def reprocess(self, document_id: str) -> Json:
        return self._call("POST", f"{_document_path(document_id)}/reprocess")

    def delete_document(self, document_id: str) -> None:
        self._call("DELETE", _document_path(document_id))

    def dead_letters(self) -> Iterator[Json]:
        return self._list("/dead-letters", {})

    def replay_dead_letters(self) -> list[str]:
        return list(self._call("POST", "/dead-letters/replay")["replayed"])

    def search(
        self,
        query: str,
        *,
        k: int = 10,
        document_ids: list[str] | None = None,
        year_from: int | None = None,
        year_to: int | None = None,
    ) -> Json:
        body = {"query": query, "k": k, "document_ids": document_ids, "year_from": year_from, "year_to": year_to}
        return self._call("POST", "/search", json=body)

    def _list(self, path: str, parameters: Json) -> Iterator[Json]:
        while True:
            page = self._call("GET", path, params=parameters)
            yield from page["items"]
            if not page["next_cursor"]:
                return
            parameters = parameters | {"cursor": page["next_cursor"]}

    def _call(self, method: str, path: str, **options: Any) -> Json:
        deadline = time.monotonic() + self._patience
        while True:
            try:
                return self._call_once(method, path, options)
            except ApiError as error:
                passing = error.status == HTTPStatus.SERVICE_UNAVAILABLE or (error.status is None and self._seen)
                if not passing or time.monotonic() >= deadline:
                    raise
            time.sleep(RETRY_SECONDS)

    def _call_once(self, method: str, path: str, options: Json) -> Json:
        try:
            response = self._http.request(method, self._base + path, **options)
        except httpx.TransportError as error:
            raise ApiError(None, "unreachable", f"No server answers at {self.url}: {error}") from error
        self._seen = True
        try:
            body: Json = response.json() if response.content else {}
            if response.is_success:
                return body
            raise ApiError(response.status_code, body["code"], body["detail"])
        except (ValueError, KeyError, TypeError):
            detail = f"{self.url} answered {response.status_code}, but not as Citeloom does."
            raise ApiError(response.status_code, "unexpected_answer", detail) from None


def _document_path(document_id: str) -> str:
    # Dots are escaped too, or ".." would name the workspace itself.
    return "/documents/" + quote(document_id, safe="").replace(".", "%2E")
