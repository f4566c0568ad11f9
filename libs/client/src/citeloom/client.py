# Written by `make client` from aio/client.py. Do not edit.
"""Calls to one workspace of a running server. Results are the API's JSON, as `citeloom.types` describes it."""

from collections.abc import Iterator

from citeloom import types
from citeloom.ageing import AgeingCalls
from citeloom.asking import AskingCalls
from citeloom.chatting import ChattingCalls
from citeloom.communities import CommunityCalls
from citeloom.conversing import ConversingCalls
from citeloom.documents import DocumentCalls
from citeloom.exporting import ExportCalls
from citeloom.memory import MemoryCalls
from citeloom.research import ResearchCalls


class Client(
    DocumentCalls,
    ResearchCalls,
    AskingCalls,
    MemoryCalls,
    AgeingCalls,
    CommunityCalls,
    ChattingCalls,
    ConversingCalls,
    ExportCalls,
):
    def create_workspace(self) -> types.WorkspaceInfo:
        return self._call("PUT", "")

    def workspace(self) -> types.WorkspaceInfo:
        return self._get("")

    def workspaces(self) -> Iterator[types.WorkspaceInfo]:
        """All that the key may see."""
        return self._list(f"{self.url}/v1/workspaces")

    def delete_workspace(self) -> None:
        self._call("DELETE", "")

    def status(self) -> types.Status:
        return self._get("/status")

    def wait_until_settled(self, *, timeout: float | None = None) -> types.Status:
        """Afterwards, reads show every accepted change that has not failed or been paused. Raises TimeoutError."""
        return self._poll(self.status, lambda status: not status["pending"], timeout)

    def dead_letters(self) -> Iterator[types.DeadLetter]:
        return self._list("/dead-letters")

    def replay_dead_letters(self) -> list[str]:
        return list((self._call("POST", "/dead-letters/replay"))["replayed"])

    def load_gold(self, content: bytes) -> types.Loaded:
        """Takes the bytes of a gold graph's file. The workspace must be empty."""
        return self._call("PUT", "/gold", content=content, headers={"Content-Type": "application/json"})
