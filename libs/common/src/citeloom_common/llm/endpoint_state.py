"""Small notes about an endpoint that all processes share: its pace, and what it accepts. They hold no user's text."""

import json
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from citeloom_common.graph.store import Graph, Transaction, queries_beside

T = TypeVar("T")
Note = dict[str, Any]

QUERIES = queries_beside(__file__)
# No workspace can have this name.
SHARED = "(shared)"
# Every call passes this lock, so a stalled holder must lose it soon.
LOCK_SECONDS = 5.0


class EndpointState(Protocol):
    async def read(self, name: str) -> Note: ...

    async def change(self, name: str, edit: Callable[[Note], T]) -> T:
        """Let `edit` change the note in place, with no other writer in between. It may run more than once."""


class SharedState:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph.within(SHARED)

    async def read(self, name: str) -> Note:
        rows = await self._graph.read(QUERIES["read_endpoint_note"], id=name)
        return dict(json.loads(rows[0]["note"])) if rows else {}

    async def change(self, name: str, edit: Callable[[Note], T]) -> T:
        async def locked(transaction: Transaction) -> T:
            note = json.loads((await transaction.one(QUERIES["lock_endpoint_note"], id=name))["note"])
            result = edit(note)
            await transaction.rows(QUERIES["write_endpoint_note"], id=name, note=json.dumps(note))
            return result

        return await self._graph.atomically(locked, seconds=LOCK_SECONDS)


class LocalState:
    """For a process that has no stores."""

    def __init__(self) -> None:
        self._notes: dict[str, Note] = {}

    async def read(self, name: str) -> Note:
        return dict(self._notes.get(name, {}))

    async def change(self, name: str, edit: Callable[[Note], T]) -> T:
        return edit(self._notes.setdefault(name, {}))
