"""Batches of episodes, and the lock on a user's memory.

A batch is one job for some episodes of one user, since a transaction for each would be twenty times slower.
A job with no episodes only carries the dirty keys of an edit or an erasure. Either is deleted when it is done.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.records.dirty import Recompute, lock_library, mark_dirty, recompute_dirty_keys
from citeloom_common.vectors.store import MemoryPart
from citeloom_common.worker.stage import Work
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import Episode

QUERIES = queries_beside(__file__)
T = TypeVar("T")
# The vectors that have an episode as their source.
EPISODE_PARTS: tuple[MemoryPart, ...] = ("episodes", "concepts", "facts")


class Batch:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.user = keys.owner_of(work.source_id)

    async def episodes(self, graph: Graph | Transaction | None = None) -> list[Episode]:
        rows = await (graph or self.work.workspace.graph).rows(QUERIES["read_batch"], source_id=self.work.source_id)
        return [Episode.model_validate(row["episode"]) for row in rows]

    async def holds(self, episode: Episode, graph: Graph | Transaction | None = None) -> bool:
        """False once the episode has been erased or replaced."""
        query = QUERIES["find_in_batch"]
        return bool(
            await (graph or self.work.workspace.graph).rows(query, id=episode.id, source_id=self.work.source_id)
        )

    async def write(self, change: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run a change under the job's lock and the user's. An episode is erased under the user's too."""

        async def locked(transaction: Transaction) -> T:
            await self._lock(transaction)
            return await change(transaction)

        return await self.work.write(locked)

    async def recompute(self, kinds: Mapping[str, Recompute]) -> None:
        await recompute_dirty_keys(self.work, kinds, lock=self._lock)

    async def delete_vectors(
        self, episode_ids: list[str] | None, *, up_to_generation: int, parts: Iterable[MemoryPart] = EPISODE_PARTS
    ) -> None:
        """With None, deletes all the user's. For the part "things", the ids are those of memory entities."""
        for part in parts:
            vectors = self.work.workspace.vectors.of_user(self.user, part)
            await vectors.delete(source_ids=episode_ids, up_to_generation=up_to_generation)

    @asynccontextmanager
    async def indexing(self, ids: Iterable[str], parts: Iterable[MemoryPart] = EPISODE_PARTS) -> AsyncIterator[None]:
        """Surrounds writes of these nodes' vectors, and the guarded step after them.

        A stalled worker may write after another has finished its job, and after the nodes have been erased.
        """
        try:
            yield
        except Superseded:
            if erased := await self.work.workspace.graph.read(QUERIES["find_erased"], ids=list(ids)):
                generation = self.work.event.generation
                await self.delete_vectors([row["id"] for row in erased], up_to_generation=generation, parts=parts)
            raise

    async def _lock(self, transaction: Transaction) -> None:
        if not await lock_memory(transaction, self.user):
            raise Superseded("The user's memory is being erased.")


async def lock_memory(transaction: Transaction, user: str) -> bool:
    """False if the user has no memory, or if it is being erased."""
    if user == keys.LIBRARY:
        await lock_library(transaction)
        return True
    row = await transaction.first(QUERIES["lock_owner"], id=keys.owner_id(user))
    return row is not None and not row["erasing"]


async def describe_batch(transaction: Transaction, job_id: str, dirty_keys: Iterable[str], **properties: Any) -> None:
    """Make a new job one of its user's batches."""
    properties = {"user_key": keys.owner_of(job_id), "episode_ids": []} | properties
    await transaction.rows(QUERIES["describe_job"], id=job_id, properties=properties)
    await mark_dirty(transaction, job_id, dirty_keys)


async def memory_dates_from(graph: Graph, user: str, generation: int) -> bool:
    """Whether the memory that a user had at some generation is still there."""
    return await first_generation(graph, user, generation) is not None


async def first_generation(graph: Graph, user: str, generation: int) -> int | None:
    """When the memory that a user had at some generation began. None if it has been erased since."""
    row = await graph.first(QUERIES["read_owner"], id=keys.owner_id(user))
    return row["generation"] if row and not row["erasing"] and row["generation"] <= generation else None
