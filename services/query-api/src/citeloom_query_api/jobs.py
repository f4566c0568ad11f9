"""Handing accepted work to the pipeline."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from citeloom_common.bus.queue import Queue
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Transaction
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import lock_job, save_job
from citeloom_common.stores import Workspace

# An erasure usually ends within this, so most callers never see it under way.
ERASURE_WAIT_SECONDS = 10.0
POLL_SECONDS = 0.05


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


async def wait_for_erasure(still_erasing: Callable[[], Awaitable[bool]]) -> bool:
    """Whether it ended in time."""
    for _ in range(int(ERASURE_WAIT_SECONDS / POLL_SECONDS)):
        if not await still_erasing():
            return True
        await asyncio.sleep(POLL_SECONDS)
    return False
