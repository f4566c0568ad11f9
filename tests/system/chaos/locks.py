"""Catching a process while it holds a lock. Neo4j's own list of transactions is the proof."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Query

LOCK = Query("test", "MATCH (n:Item {workspace: $workspace, id: $id}) SET n.id = n.id RETURN n.id")
TRANSACTIONS = "SHOW TRANSACTIONS YIELD transactionId AS id, clientAddress AS address, status, parameters"
BLOCKER = re.compile(r"\w+-transaction-\d+")
PROBE_SECONDS = 240


class Probe:
    """A transaction of the suite's own, which asks for a lock and keeps it until it is told to let go."""

    def __init__(self, deployment, workspace, node_id):
        self._deployment = deployment
        self._parameters = {"workspace": workspace, "id": node_id, "probe": id(self)}
        self._release = asyncio.Event()
        self.has_lock = False

    @asynccontextmanager
    async def asking(self):
        task = asyncio.create_task(self._deployment.stores.graph.atomically(self._hold, seconds=PROBE_SECONDS))
        try:
            yield self
        finally:
            self._release.set()
            if not self.has_lock:
                task.cancel()
            with suppress(StoreDown, asyncio.CancelledError):
                await task

    async def _hold(self, transaction):
        await transaction.rows(LOCK, **self._parameters)
        self.has_lock = True
        await self._release.wait()

    async def waiter_among(self, names):
        """One of these processes that waits for this lock."""
        lock = (self._parameters["workspace"], self._parameters["id"])
        waiting = [row for row in await self._deployment.cypher(TRANSACTIONS) if _awaited_lock(row) == lock]
        return next((name for row in waiting for name in names if self._belongs(row, name)), None)

    async def is_kept_waiting_by(self, name):
        """Whether that process has the lock. None if the probe has yet to ask."""
        rows = await self._deployment.cypher(TRANSACTIONS)
        own = [row for row in rows if (row["parameters"] or {}).get("probe") == id(self)]
        if not (blockers := [each for row in own for each in BLOCKER.findall(row["status"])]):
            return False if self.has_lock else None
        return any(row["id"] in blockers and self._belongs(row, name) for row in rows)

    def _belongs(self, row, name):
        return int(row["address"].rpartition(":")[2] or 0) in self._deployment.processes.own_ports(name)


def _awaited_lock(row):
    """The library's is the one lock whose statement is given no id."""
    parameters = row["parameters"] or {}
    if row["status"].startswith("Blocked") and parameters.keys() <= {"workspace", "id"}:
        return parameters.get("workspace"), parameters.get("id", "lock_library")
    return None
