"""Reading and changing jobs in Neo4j, always under the source's lock.

A follow-up job has no file, only dirty keys: what an edit or an erasure leaves for later stages to derive again.
"""

import uuid
from collections.abc import Callable

from citeloom_common.bus.events import Event, Topic
from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_domain.ids import BATCH_PREFIX

QUERIES = queries_beside(__file__)
REQUIRED = {name for name, field in Job.model_fields.items() if field.is_required()}

FOLLOW_UP_PREFIX = "job_relink_"


async def read_job(graph: Graph, source_id: str) -> Job | None:
    return _as_job(await graph.first(QUERIES["read_job"], id=source_id))


async def lock_job(transaction: Transaction, source_id: str) -> Job | None:
    return _as_job(await transaction.first(QUERIES["lock_job"], id=source_id))


async def lock_awaiting(transaction: Transaction, event: Event) -> Job:
    """Lock the event's job, and refuse the transaction unless the job still waits for that event."""
    job = await lock_job(transaction, event.source_id)
    if job is None or not job.awaits(event):
        raise Superseded("The source was deleted, restarted or finished elsewhere.")
    return job


async def save_job(transaction: Transaction, job: Job) -> None:
    """A finished batch of episodes is deleted, since there may be one for every chat message."""
    if job.status == "done" and job.id.startswith(BATCH_PREFIX):
        await transaction.rows(QUERIES["delete_job"], id=job.id)
        return
    await transaction.rows(QUERIES["save_job"], id=job.id, properties=job.properties(), unfinished=job.unfinished)


async def add_job(
    transaction: Transaction, job_id: str, workspace: str, topic: Topic, generation: int, correlation_id: str
) -> Job:
    """Record a new job as queued. Publish its event after the commit."""
    job = Job(workspace=workspace, id=job_id, topic=topic, generation=generation, correlation_id=correlation_id)
    job.enqueue()
    await save_job(transaction, job)
    return job


async def ensure_job(
    transaction: Transaction, job_id: str, workspace: str, topic: Topic, generation: int, correlation_id: str
) -> Job:
    """Add the job if it is absent, queue it again if it has ended, and let it go on otherwise."""
    job = await lock_job(transaction, job_id)
    if job is None:
        return await add_job(transaction, job_id, workspace, topic, generation, correlation_id)
    if not job.unfinished:
        job.retry(correlation_id)
    await save_job(transaction, job)
    return job


async def change_job(graph: Graph, event: Event, change: Callable[[Job], None]) -> Job:
    async def apply(transaction: Transaction) -> Job:
        job = await lock_awaiting(transaction, event)
        change(job)
        await save_job(transaction, job)
        return job

    return await graph.atomically(apply)


async def is_scratch(graph: Graph) -> bool:
    """Whether the graph's workspace lives for only one request."""
    return await graph.first(QUERIES["find_scratch"]) is not None


async def claim_idle_events(
    graph: Graph, topic: Topic, idle_seconds: float, limit: int, *, with_paused: bool = True
) -> list[Event]:
    rows = await graph.rows(
        QUERIES["claim_idle_jobs"], topic=topic.value, idle_ms=idle_seconds * 1000, limit=limit, with_paused=with_paused
    )
    return [Job.model_validate(row["job"]).event() for row in rows]


def _as_job(row: Row | None) -> Job | None:
    """None also if the node is not a job (ids come from users), or was deleted while it was read."""
    return Job.model_validate(row["job"]) if row and row["job"].keys() >= REQUIRED else None


async def take_generation(transaction: Transaction) -> Row | None:
    """Locks the workspace, and returns its next `generation`, `erasing` and `is_gold`. None if it does not exist."""
    return await transaction.first(QUERIES["next_generation"])


async def next_generation(graph: Graph) -> int:
    """In a transaction of its own, since the workspace's lock must never be taken after an owner's."""
    row = await graph.atomically(take_generation)
    if row is None or row["erasing"]:
        raise Superseded("The workspace is being erased.")
    return int(row["generation"])


async def add_follow_up(
    transaction: Transaction, workspace: str, topic: Topic, generation: int, correlation_id: str
) -> Job:
    """Mark its keys under the job's id in the same transaction, and publish its event afterwards."""
    return await add_job(transaction, FOLLOW_UP_PREFIX + uuid.uuid4().hex, workspace, topic, generation, correlation_id)


def is_follow_up(source_id: str) -> bool:
    return source_id.startswith(FOLLOW_UP_PREFIX)
