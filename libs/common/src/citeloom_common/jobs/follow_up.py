"""A job that has no file, and only dirty keys: what an edit or an erasure leaves for later stages to derive again."""

import uuid

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Transaction
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_job

PREFIX = "job_relink_"


async def add_follow_up(
    transaction: Transaction, workspace: str, topic: Topic, generation: int, correlation_id: str
) -> Job:
    """Mark its keys under the job's id in the same transaction, and publish its event afterwards."""
    return await add_job(transaction, PREFIX + uuid.uuid4().hex, workspace, topic, generation, correlation_id)


def is_follow_up(source_id: str) -> bool:
    return source_id.startswith(PREFIX)
