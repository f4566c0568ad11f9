"""Calls on documents, and search."""

from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

from citeloom import types
from citeloom.aio.connection import Connection
from citeloom.wire import given, path_of


class DocumentCalls(Connection):
    async def add_document(self, path: Path | str, *, wait: bool = False) -> types.Document:
        document: types.Document = await self._upload("/documents", path)
        return await self.wait_for(document["id"]) if wait else document

    async def add_content(self, filename: str, content: bytes | str, *, wait: bool = False) -> types.Document:
        """A document that is in no file. The name's extension says what type it is."""
        data = content.encode() if isinstance(content, str) else content
        document: types.Document = await self._call("POST", "/documents", files={"file": (filename, data)})
        return await self.wait_for(document["id"]) if wait else document

    async def document(self, document_id: str) -> types.Document:
        return await self._get(path_of("documents", document_id))

    def documents(self, status: str | None = None) -> AsyncIterator[types.Document]:
        return self._list("/documents", status=status or None)

    async def wait_for(self, document_id: str, *, timeout: float | None = None) -> types.Document:
        """The document, once it has finished, failed or been paused. Raises TimeoutError after `timeout` seconds."""
        return await self._poll(partial(self.document, document_id), _has_stopped, timeout)

    async def change_document(self, document_id: str, **fields: Any) -> types.Document:
        """Replaces its `entry`, `collections` or `tags`."""
        return await self._call("PATCH", path_of("documents", document_id), json=fields)

    def labels(self) -> AsyncIterator[types.Label]:
        return self._list("/labels")

    async def original_file(self, document_id: str) -> bytes:
        return await self._download(path_of("documents", document_id, "file"))

    async def evidence(
        self, document_id: str, *, page: int | None = None, quote: str | None = None, node_id: str | None = None
    ) -> types.Place:
        """Where a quote or a node stands on its page."""
        return await self._get(path_of("documents", document_id, "evidence"), page=page, quote=quote, node_id=node_id)

    async def retry(self, document_id: str) -> types.Document:
        return await self._call("POST", path_of("documents", document_id, "retry"))

    async def reprocess(self, document_id: str) -> types.Document:
        return await self._call("POST", path_of("documents", document_id, "reprocess"))

    async def delete_document(self, document_id: str) -> None:
        await self._call("DELETE", path_of("documents", document_id))

    async def search(
        self,
        query: str,
        *,
        k: int = 10,
        document_ids: list[str] | None = None,
        year_from: int | None = None,
        year_to: int | None = None,
        collections: list[str] | None = None,
        tags: list[str] | None = None,
    ) -> types.SearchResult:
        body = {"query": query, "k": k, "document_ids": document_ids, "year_from": year_from, "year_to": year_to}
        return await self._call("POST", "/search", json=given(body | {"collections": collections, "tags": tags}))


def _has_stopped(document: types.Document) -> bool:
    return document["status"] not in ("queued", "processing") or bool(document["paused"])
