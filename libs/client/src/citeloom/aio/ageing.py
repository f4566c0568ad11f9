"""Calls on how memory ages: its cycles, associations, archive and metrics."""

from collections.abc import AsyncIterator
from typing import Any

from citeloom import types
from citeloom.aio.connection import Connection
from citeloom.wire import given, path_of


class AgeingCalls(Connection):
    async def run_cycle(
        self, user_id: str | None, kind: str, *, dry_run: bool = False, wait: bool = False
    ) -> types.CycleRun:
        """`kind` is `daily` or `weekly`. With no user, the library's."""
        return await self._call(
            "POST", "/cycles", json={"user_id": user_id, "kind": kind, "dry_run": dry_run, "wait": wait}
        )

    def cycles(self, user_id: str | None, **filters: Any) -> AsyncIterator[types.CycleRun]:
        return self._list("/cycles", user_id=user_id, **filters)

    async def cycle(self, user_id: str | None, cycle_id: str) -> types.CycleRun:
        return await self._get(path_of("cycles", cycle_id), user_id=user_id)

    def associations(self, user_id: str, **filters: Any) -> AsyncIterator[types.Association]:
        return self._list("/memory/associations", user_id=user_id, **filters)

    def archived(self, user_id: str, **filters: Any) -> AsyncIterator[types.Archived]:
        return self._list("/memory/archive", user_id=user_id, **filters)

    async def restore_archived(self, user_id: str, item_id: str | None = None, *, cycle_id: str | None = None) -> int:
        """One item, or all that one run archived. Returns how many."""
        body = given({"id": item_id, "cycle_id": cycle_id})
        return (await self._call("POST", "/memory/archive/restore", json=body, params={"user_id": user_id}))["restored"]

    async def memory_metrics(self, user_id: str) -> types.Metrics:
        return await self._get("/memory/metrics", user_id=user_id)
