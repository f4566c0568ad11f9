"""Publishes again any accepted work that has no message: one that was lost, never sent, or paused."""

import structlog

from citeloom_common.bus.events import Topic
from citeloom_common.jobs.ledger import claim_idle_events
from citeloom_common.stores import Stores
from citeloom_common.worker import metrics

JOBS_PER_CLAIM = 200
# Bounds one sweep. The longest idle jobs go first, so the rest are reached by the next.
MAX_CLAIMS = 10

log = structlog.get_logger()


async def sweep(stores: Stores, topic: Topic, idle_seconds: float) -> None:
    # On a low disk it would only be paused again, and every such round takes some of the room that is left.
    with_paused = topic.erases or not stores.disk.is_low
    for _ in range(MAX_CLAIMS):
        events = await claim_idle_events(stores.graph, topic, idle_seconds, JOBS_PER_CLAIM, with_paused=with_paused)
        for event in events:
            # A job in a long queue or a slow stage is idle too, but its message is still there.
            if await stores.queue.publish_if_absent(event):
                metrics.SWEPT.labels(topic).inc()
                log.info("job.swept", **event.model_dump(include={"correlation_id", "workspace", "source_id"}))
        for workspace in {event.workspace for event in events}:
            await stores.queue.give_turn(topic, workspace)
        if len(events) < JOBS_PER_CLAIM:
            return
