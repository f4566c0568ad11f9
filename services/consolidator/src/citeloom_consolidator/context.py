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
from citeloom_common.graph.queries import Query, queries_beside
from citeloom_common.graph.store import Graph, Row, Transaction
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import Models
from citeloom_common.settings import Settings
from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
T = TypeVar("T")
LEASE_SECONDS = 60
# A long stretch was spent waiting, as for a model, and is not made up for.
LONGEST_REST_SECONDS = 5.0

IDS_PER_PAGE = 500


class _Rollback(Exception, Generic[T]):
    """Rolls a dry run's transaction back."""

    def __init__(self, result: T) -> None:
        self.result = result


class Throttle:
    """Rests between writes, so that consolidation takes only a share of the time from requests."""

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
    pace: Throttle
    # Its writes are rolled back, so a loop must move on by a cursor, and not until nothing is left.
    is_dry: bool = False
    # The session that is ending, in that cycle.
    session_id: str | None = None
    # The entry of the log, in a cycle.
    cycle_id: str | None = None
    queue: Queue | None = None
    # For the log: what was done, and what went less well than it could have.
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[Cause] = field(default_factory=list)
    # Times by the clock at which a step wants another visit.
    alarms: list[datetime] = field(default_factory=list)

    @property
    def graph(self) -> Graph:
        """For reading only."""
        return self.workspace.graph

    @property
    def is_library(self) -> bool:
        return self.owner == keys.LIBRARY

    async def write(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run a short change under the owner's lock. Raises Superseded if the owner is no longer ours."""

        async def fenced(transaction: Transaction) -> T:
            await self.hold(transaction)
            result = await change(transaction)
            if self.is_dry:
                raise _Rollback(result)
            return result

        try:
            result = await self.graph.atomically(fenced)
        except _Rollback as undone:
            result = undone.result
        await self.pace.rest()
        return result

    async def write_query(self, query: Query, **parameters: Any) -> list[Row]:
        """One statement, which is given `$user` and `$now`."""
        return await self.write(lambda transaction: transaction.rows(query, **self._own | parameters))

    async def read(self, query: Query, **parameters: Any) -> list[Row]:
        """Likewise, under no lock."""
        return await self.graph.read(query, **self._own | parameters)

    async def hold(self, transaction: Transaction) -> None:
        held = {"owner_id": keys.owner_id(self.owner), "lease": self.lease, "seconds": LEASE_SECONDS}
        if not await transaction.rows(QUERIES["hold"], **held):
            raise Superseded("The owner has passed to another replica, or is being erased.")

    def warn(self, cause: Cause) -> None:
        if cause not in self.warnings:
            self.warnings.append(cause)

    @property
    def _own(self) -> Row:
        return {"user": self.owner, "now": self.now}


async def pages_of(run: PassContext, kind: str) -> AsyncIterator[list[str]]:
    """`kind` is what their ids start with."""
    after = f"{kind}_{run.owner}_"
    while ids := (await run.read(QUERIES["read_ids"], kind=kind, after=after, limit=IDS_PER_PAGE))[0]["ids"]:
        yield ids
        after = ids[-1]
