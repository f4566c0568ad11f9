"""What a step of a consolidation pass is given: one owner, one moment, and writes that are fenced by the lease."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar

from citeloom_common.bus.queue import Queue
from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Graph, Query, Row, Transaction, queries_beside
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import Models
from citeloom_common.settings import Settings
from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
T = TypeVar("T")
LEASE_SECONDS = 60
# A long interval was spent waiting, as on an LLM, and needs no rest in proportion.
LONGEST_REST_SECONDS = 5.0

IDS_PER_PAGE = 500


class _Rollback(Exception, Generic[T]):
    """Rolls a dry run's transaction back."""

    def __init__(self, result: T) -> None:
        self.result = result


class Throttle:
    """Sleeps between writes, so that consolidation uses only a share of the time and leaves the rest to requests."""

    def __init__(self, share: float) -> None:
        self._rest_per_second = 1 / share - 1
        self._since = time.monotonic()

    async def rest(self) -> None:
        await asyncio.sleep(min(LONGEST_REST_SECONDS, (time.monotonic() - self._since) * self._rest_per_second))
        self._since = time.monotonic()


@dataclass(frozen=True)
class PassContext:
    workspace: Workspace
    # A user's key, or `keys.LIBRARY`.
    owner: str
    now: datetime
    settings: Settings
    embedder: LazyEmbedder
    # None in a dry run.
    models: Models | None
    lease: str
    throttle: Throttle
    # A dry run's writes are rolled back, so loops must advance by a cursor and not until nothing is left.
    is_dry: bool = False
    # The session to end, in a session cycle.
    session_id: str | None = None
    # The id of the log entry, in a cycle.
    cycle_id: str | None = None
    queue: Queue | None = None
    # For the log entry.
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[Cause] = field(default_factory=list)
    # When steps want the owner's next pass.
    wake_times: list[datetime] = field(default_factory=list)

    @property
    def graph(self) -> Graph:
        """For reading only."""
        return self.workspace.graph

    @property
    def owner_id(self) -> str:
        return keys.owner_id(self.owner)

    @property
    def is_library(self) -> bool:
        return self.owner == keys.LIBRARY

    async def write(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run a short change under the owner's lock. Raises Superseded if the owner is no longer ours."""

        async def fenced(transaction: Transaction) -> T:
            await self.renew_lease(transaction)
            result = await change(transaction)
            if self.is_dry:
                raise _Rollback(result)
            return result

        try:
            result = await self.graph.atomically(fenced)
        except _Rollback as undone:
            result = undone.result
        await self.throttle.rest()
        return result

    async def write_query(self, query: Query, **parameters: Any) -> list[Row]:
        """Runs one statement under the lock, with `$user`, `$owner_id` and `$now` bound."""
        return await self.write(lambda transaction: transaction.rows(query, **self._bound | parameters))

    async def read(self, query: Query, **parameters: Any) -> list[Row]:
        """Reads without the lock, with `$user`, `$owner_id` and `$now` bound."""
        return await self.graph.read(query, **self._bound | parameters)

    async def read_value(self, query: Query, **parameters: Any) -> Any:
        """For a statement that gives one row with one column."""
        (row,) = await self.read(query, **parameters)
        (value,) = row.values()
        return value

    async def update_owner(self, properties: Row, transaction: Transaction) -> None:
        await transaction.rows(QUERIES["update_owner"], owner_id=self.owner_id, properties=properties)

    async def renew_lease(self, transaction: Transaction) -> None:
        held = {"owner_id": self.owner_id, "lease": self.lease, "seconds": LEASE_SECONDS}
        if not await transaction.rows(QUERIES["renew_lease"], **held):
            raise Superseded("The owner has passed to another replica, or is being erased.")

    def warn(self, cause: Cause) -> None:
        if cause not in self.warnings:
            self.warnings.append(cause)

    @property
    def _bound(self) -> Row:
        return {"user": self.owner, "owner_id": self.owner_id, "now": self.now}


async def pages_of(context: PassContext, kind: str) -> AsyncIterator[list[str]]:
    """The ids of all the owner's nodes whose id starts with `kind`. Only a cycle may read this much."""
    after = f"{kind}_{context.owner}_"
    while ids := await context.read_value(QUERIES["read_ids"], kind=kind, after=after, limit=IDS_PER_PAGE):
        yield ids
        after = ids[-1]
