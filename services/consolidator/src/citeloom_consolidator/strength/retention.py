"""Erasing the episodes that are older than `retention_days`, in the same way as a user's deletion."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from citeloom_common.bus.events import Topic
from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_job, next_generation
from citeloom_common.records.episodes import describe_batch
from citeloom_common.records.erasure import erase_with_echoes
from citeloom_consolidator.context import PassContext
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
EPISODES_AT_ONCE = 25
BATCHES_PER_RUN = 200


class _Batch(NamedTuple):
    job: Job
    erased_ids: list[str]
    last_position: str


async def erase_expired(context: PassContext) -> None:
    if context.is_library or context.settings.retention_days is None:
        return
    before, after = context.now.astimezone(UTC) - timedelta(days=context.settings.retention_days), ""
    # A set, since a dry run rolls back and so meets again the replies that an earlier batch erased as echoes.
    erased: set[str] = set()
    for _ in range(BATCHES_PER_RUN):
        generation = 0 if context.is_dry else await next_generation(context.graph)
        batch = await context.write(partial(_erase_some, context, before, after, generation))
        if batch is None:
            return
        erased.update(batch.erased_ids)
        context.counts["episodes_erased"], after = len(erased), batch.last_position
        if context.queue and not context.is_dry:
            # If publishing fails, the sweeper sends the job.
            with suppress(StoreDown):
                await context.queue.publish(batch.job.event())


async def _erase_some(
    context: PassContext, before: datetime, after: str, generation: int, transaction: Transaction
) -> _Batch | None:
    # A position starts with the time at which the episode occurred.
    bounds = {"before": before, "after": after, "last_position": before.isoformat(timespec="microseconds")}
    rows = await transaction.rows(QUERIES["read_expired"], user=context.owner, limit=EPISODES_AT_ONCE, **bounds)
    if not rows:
        return None
    erased = await erase_with_echoes(transaction, [row["id"] for row in rows])
    job_id = keys.batch_id(context.owner, generation, 0)
    job = await add_job(
        transaction, job_id, context.workspace.name, Topic.EPISODES_READ, generation, context.cycle_id or job_id
    )
    await describe_batch(transaction, job_id, erased.dirty_keys, erased_ids=erased.ids)
    return _Batch(job, erased.ids, rows[-1]["position"])
