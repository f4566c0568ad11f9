"""Holds a workspace still, so that many short reads see one moment, though Neo4j is only read-committed.

Every change takes the lock of the workspace (the API), of a job (a stage) or of an owner (the consolidator). With all
of those held, the graph is as a power cut would leave it, and the pipeline is built to go on from that.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Transaction
from citeloom_domain.errors import CiteloomError

QUERIES = queries_beside(__file__)
T = TypeVar("T")
# An export that stalls loses its locks after this long. Both are many times what one that works needs.
LEAST_SECONDS, SECONDS_PER_NODE = 120.0, 0.01


def no_workspace() -> CiteloomError:
    return CiteloomError("There is no workspace of that name.", code="workspace_not_found")


async def with_snapshot_lock(graph: Graph, read: Callable[[], Awaitable[T]]) -> T:
    """`read` uses transactions of its own, and may be run again. The commit shows that the locks were never lost."""

    async def hold(locks: Transaction) -> T:
        if await locks.first(QUERIES["lock_workspace"]) is None:
            raise no_workspace()
        await _lock_jobs(locks)
        await locks.rows(QUERIES["lock_owners"])
        # Until now the consolidator could add a job.
        await _lock_jobs(locks)
        return await read()

    nodes = (await graph.one(QUERIES["count_nodes"]))["nodes"]
    return await graph.atomically(hold, seconds=LEAST_SECONDS + SECONDS_PER_NODE * nodes)


async def _lock_jobs(locks: Transaction) -> None:
    """Until two looks agree, since a job that we wait for may hand its work to a new one."""
    before, held = None, await _lock_present_jobs(locks)
    while held != before:
        before, held = held, await _lock_present_jobs(locks)


async def _lock_present_jobs(locks: Transaction) -> set[str]:
    return set((await locks.one(QUERIES["lock_jobs"]))["ids"])
