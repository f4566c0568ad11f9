"""Calls to one workspace of a running server. Results are the API's JSON."""

import time
from collections.abc import Iterator
from pathlib import Path

from citeloom.ageing import AgeingCalls
from citeloom.asking import AskingCalls
from citeloom.chatting import ChattingCalls
from citeloom.communities import CommunityCalls
from citeloom.connection import Json, path_of
from citeloom.conversing import ConversingCalls
from citeloom.memory import MemoryCalls
from citeloom.research import ResearchCalls

POLL_SECONDS = 0.2


class Client(ResearchCalls, AskingCalls, MemoryCalls, AgeingCalls, CommunityCalls, ChattingCalls, ConversingCalls):
    def create_workspace(self) -> Json:
        return self._call("PUT", "")

    def status(self) -> Json:
        return self._call("GET", "/status")

    def add_document(self, path: Path | str) -> Json:
        return self._upload("/documents", path)

    def document(self, document_id: str) -> Json:
        return self._call("GET", path_of("documents", document_id))

    def documents(self, status: str | None = None) -> Iterator[Json]:
        return self._list("/documents", status=status or None)

    def wait_for(self, document_id: str) -> Json:
        """The document, once it has finished, failed or been paused."""
        while True:
            document = self.document(document_id)
            if document["status"] not in ("queued", "processing") or document["paused"]:
                return document
            time.sleep(POLL_SECONDS)

    def retry(self, document_id: str) -> Json:
        return self._call("POST", path_of("documents", document_id, "retry"))

    def reprocess(self, document_id: str) -> Json:
        return self._call("POST", path_of("documents", document_id, "reprocess"))

    def delete_document(self, document_id: str) -> None:
        self._call("DELETE", path_of("documents", document_id))

    def dead_letters(self) -> Iterator[Json]:
        return self._list("/dead-letters")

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

    def load_gold(self, content: bytes) -> Json:
        """Takes the bytes of a gold graph's file. The workspace must be empty."""
        return self._call("PUT", "/gold", content=content, headers={"Content-Type": "application/json"})
