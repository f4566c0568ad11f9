"""Calls to one workspace of a running server. Results are the API's JSON, as `citeloom.types` describes it."""

from collections.abc import AsyncIterator

from citeloom import types
from citeloom.aio.ageing import AgeingCalls
from citeloom.aio.asking import AskingCalls
from citeloom.aio.chatting import ChattingCalls
from citeloom.aio.communities import CommunityCalls
from citeloom.aio.conversing import ConversingCalls
from citeloom.aio.documents import DocumentCalls
from citeloom.aio.exporting import ExportCalls
from citeloom.aio.memory import MemoryCalls
from citeloom.aio.research import ResearchCalls


class AsyncClient(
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
    async def create_workspace(self) -> types.WorkspaceInfo:
        return await self._call("PUT", "")

    async def workspace(self) -> types.WorkspaceInfo:
        return await self._get("")

    def workspaces(self) -> AsyncIterator[types.WorkspaceInfo]:
        """All that the key may see."""
        return self._list(f"{self.url}/v1/workspaces")

    async def delete_workspace(self) -> None:
        await self._call("DELETE", "")

    async def status(self) -> types.Status:
        return await self._get("/status")

    async def wait_until_settled(self, *, timeout: float | None = None) -> types.Status:
        """Afterwards, reads show every accepted change that has not failed or been paused. Raises TimeoutError."""
        return await self._poll(self.status, lambda status: not status["pending"], timeout)

    def dead_letters(self) -> AsyncIterator[types.DeadLetter]:
        return self._list("/dead-letters")

    async def replay_dead_letters(self) -> list[str]:
        return list((await self._call("POST", "/dead-letters/replay"))["replayed"])

    async def load_gold(self, content: bytes) -> types.Loaded:
        """Takes the bytes of a gold graph's file. The workspace must be empty."""
        return await self._call("PUT", "/gold", content=content, headers={"Content-Type": "application/json"})
