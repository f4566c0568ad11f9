"""The snapshot lock: it blocks all changes to a workspace, since Neo4j's read-committed reads would not be consistent.

Every change takes the lock of the workspace (the API), of a job (a stage) or of an owner (the consolidator). With all
of those held, the graph is in a state that a crash could have left, and the pipeline recovers from any such state.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_domain.errors import CiteloomError

QUERIES = queries_beside(__file__)
T = TypeVar("T")
# An export that stalls loses its locks after this long. Both are many times what a healthy export needs.
BASE_SECONDS, SECONDS_PER_NODE = 120.0, 0.01


def no_workspace() -> CiteloomError:
    return CiteloomError("There is no workspace of that name.", code="workspace_not_found")


async def with_snapshot_lock(graph: Graph, read: Callable[[], Awaitable[T]]) -> T:
    """`read` uses transactions of its own, and may be run again. The commit proves that the locks held throughout."""

    async def hold(locks: Transaction) -> T:
        if await locks.first(QUERIES["lock_workspace"]) is None:
            raise no_workspace()
        await _lock_jobs(locks)
        await locks.rows(QUERIES["lock_owners"])
        # The consolidator could still add a job until its owner was locked.
        await _lock_jobs(locks)
        return await read()

    nodes = (await graph.one(QUERIES["count_nodes"]))["nodes"]
    return await graph.atomically(hold, seconds=BASE_SECONDS + SECONDS_PER_NODE * nodes)


async def _lock_jobs(locks: Transaction) -> None:
    """Repeats until the set of jobs is stable, since a job may create another while we wait for its lock."""
    before, held = None, await _lock_present_jobs(locks)
    while held != before:
        before, held = held, await _lock_present_jobs(locks)


async def _lock_present_jobs(locks: Transaction) -> set[str]:
    return set((await locks.one(QUERIES["lock_jobs"]))["ids"])
