"""Handing accepted work to the pipeline, and waiting for it."""

import operator
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from citeloom_common.bus.changes import Listener
from citeloom_common.bus.queue import Queue
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Transaction
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import lock_job, save_job
from citeloom_common.stores import Workspace
from citeloom_query_api.base.context import Context

T = TypeVar("T")
# An erasure usually ends within this, so most callers never see it under way.
ERASURE_WAIT_SECONDS = 10.0
# A lost signal delays a waiting request by at most this.
FALLBACK_SECONDS = 2.0


async def announce(queue: Queue, job: Job) -> None:
    """The job is stored, and so accepted. If its message cannot be sent now, the sweeper sends it."""
    with suppress(StoreDown):
        await queue.publish(job.event())


async def replay(workspace: Workspace, queue: Queue, job_id: str, correlation_id: str) -> bool:
    """Queue a job again at the stage where it failed. False if it has not failed."""

    async def reopen(transaction: Transaction) -> Job | None:
        job = await lock_job(transaction, job_id)
        if job is None or job.status != "failed":
            return None
        job.retry(correlation_id)
        await save_job(transaction, job)
        return job

    job = await workspace.graph.atomically(reopen)
    if job is not None:
        await announce(queue, job)
    return job is not None


async def wait_for_jobs(
    context: Context,
    workspace: Workspace,
    job_ids: Iterable[str],
    *,
    read: Callable[[], Awaitable[T]],
    until: Callable[[T], object],
    seconds: float,
    accepted: T | None = None,
) -> T:
    """What `read` last gave, once `until` holds of it, the time is up or the server stops.

    It reads at once, and whenever one of the jobs is signalled. An outage is raised unless `accepted` is given, the
    state in which this request stored the work: a caller who was told of a failure would send that work again.
    """
    deadline, state = time.monotonic() + seconds, accepted
    # Listening begins before the first read, so that no change falls between the two.
    with context.signals.listen(workspace.name, Listener(set(job_ids))) as listener:
        while True:
            try:
                state = await read()
            except StoreDown:
                if accepted is None:
                    raise
            assert state is not None
            left = deadline - time.monotonic()
            if until(state) or left <= 0 or context.closing.is_set():
                return state
            await listener.changes(min(left, FALLBACK_SECONDS))


async def wait_for_erasure(
    context: Context, workspace: Workspace, job_id: str, still_erasing: Callable[[], Awaitable[bool]]
) -> bool:
    """Whether it ended in time."""
    return not await wait_for_jobs(
        context, workspace, [job_id], read=still_erasing, until=operator.not_, seconds=ERASURE_WAIT_SECONDS
    )
