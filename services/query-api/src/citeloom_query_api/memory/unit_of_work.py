"""What every change to a user's memory shares: the lock, and the jobs that carry it through."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, TypeVarTuple

from pydantic import ValidationError

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_job
from citeloom_common.records.episodes import describe_batch, lock_memory
from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import ERASURE_WAIT_SECONDS, announce, wait_for_jobs
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, not_found
from citeloom_query_api.base.workspaces import next_generation

QUERIES = queries_beside(__file__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass
class Change:
    """One transaction, and the jobs that it has made."""

    transaction: Transaction
    workspace: str
    generation: int
    correlation_id: str
    jobs: list[Job] = field(default_factory=list)

    async def open(self, user_id: str) -> str:
        """Lock a user's memory, which is made if it is absent, and return their key."""
        user = keys.user_key(user_id)
        query = QUERIES["open_owner"]
        row = await self.transaction.one(query, id=keys.owner_id(user), user_id=user_id, generation=self.generation)
        if row["erasing"]:
            raise Problem(409, "erasure_pending", "This user's earlier memory is still being erased.", RETRY_AFTER)
        return user

    async def add_job(self, user: str, topic: Topic, dirty_keys: Iterable[str] = (), **properties: Any) -> Job:
        job_id = keys.batch_id(user, self.generation, len(self.jobs))
        job = await add_job(self.transaction, job_id, self.workspace, topic, self.generation, self.correlation_id)
        await describe_batch(self.transaction, job_id, dirty_keys, **properties)
        self.jobs.append(job)
        return job


@dataclass(frozen=True)
class UnitOfWork:
    """Runs a request's changes, publishes their jobs after each commit, and waits for those."""

    workspace: Workspace
    context: Context
    correlation_id: str
    # The jobs that this request has stored.
    _made: dict[str, Job] = field(default_factory=dict, init=False)

    async def run(self, work: Callable[[Change], Awaitable[T]]) -> tuple[T, list[Job]]:
        async def changing(transaction: Transaction) -> tuple[T, list[Job]]:
            change = Change(transaction, self.workspace.name, await next_generation(transaction), self.correlation_id)
            return await work(change), change.jobs

        result, jobs = await self.workspace.graph.atomically(changing)
        for job in jobs:
            self._made[job.id] = job
            await announce(self.context.stores.queue, job)
        return result, jobs

    async def apply(self, work: Callable[[Change, *Arguments], Awaitable[object]], *arguments: *Arguments) -> bool:
        """For an edit or an erasure. Returns whether all that follows from it was derived in time."""
        _, jobs = await self.run(lambda change: work(change, *arguments))
        return not await self.wait([job.id for job in jobs], ERASURE_WAIT_SECONDS)

    async def wait(self, job_ids: list[str], seconds: float) -> dict[str, Job]:
        """The jobs that are not done, once none of them moves any more or the time is up."""
        made = {job_id: self._made[job_id] for job_id in job_ids if job_id in self._made}
        return await wait_for_jobs(
            self.context,
            self.workspace,
            job_ids,
            read=lambda: read_jobs(self.workspace.graph, job_ids),
            until=lambda left: not any(job.unfinished and not job.paused for job in left.values()),
            seconds=seconds,
            accepted=made if made.keys() == set(job_ids) else None,
        )


async def lock_existing(transaction: Transaction, user: str, what: str) -> None:
    """If the user has no memory, the 404 names `what`."""
    if not await lock_memory(transaction, user):
        raise not_found(what)


async def read_jobs(graph: Graph, job_ids: Iterable[str]) -> dict[str, Job]:
    """One that is done has been deleted."""
    ids = sorted(set(job_ids))
    rows = await graph.rows(QUERIES["read_jobs"], ids=ids) if ids else []
    jobs = {}
    for row in rows:
        # A node that is deleted while it is read has lost some properties, or all.
        with suppress(ValidationError):
            job = Job.model_validate(row["job"])
            jobs[job.id] = job
    return jobs
