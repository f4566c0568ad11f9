# Written by `make client` from aio/ageing.py. Do not edit.
"""Calls on how memory ages: its cycles, associations, archive and metrics."""

from collections.abc import Iterator
from typing import Any

from citeloom import types
from citeloom.connection import Connection
from citeloom.wire import given, path_of


class AgeingCalls(Connection):
    def run_cycle(self, user_id: str | None, kind: str, *, dry_run: bool = False, wait: bool = False) -> types.CycleRun:
        """`kind` is `daily` or `weekly`. With no user, the library's."""
        return self._call("POST", "/cycles", json={"user_id": user_id, "kind": kind, "dry_run": dry_run, "wait": wait})

    def cycles(self, user_id: str | None, **filters: Any) -> Iterator[types.CycleRun]:
        return self._list("/cycles", user_id=user_id, **filters)

    def cycle(self, user_id: str | None, cycle_id: str) -> types.CycleRun:
        return self._get(path_of("cycles", cycle_id), user_id=user_id)

    def associations(self, user_id: str, **filters: Any) -> Iterator[types.Association]:
        return self._list("/memory/associations", user_id=user_id, **filters)

    def archived(self, user_id: str, **filters: Any) -> Iterator[types.Archived]:
        return self._list("/memory/archive", user_id=user_id, **filters)

    def restore_archived(self, user_id: str, item_id: str | None = None, *, cycle_id: str | None = None) -> int:
        """One item, or all that one run archived. Returns how many."""
        body = given({"id": item_id, "cycle_id": cycle_id})
        return (self._call("POST", "/memory/archive/restore", json=body, params={"user_id": user_id}))["restored"]

    def memory_metrics(self, user_id: str) -> types.Metrics:
        return self._get("/memory/metrics", user_id=user_id)
