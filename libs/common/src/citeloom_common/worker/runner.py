"""Runs a service: waits for the stores, consumes, sweeps, and drains when it is cancelled."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import structlog
from faststream import AckPolicy
from faststream.nats import JStream, PullSub
from faststream.nats.subscriber.usecases import LogicSubscriber
from nats.aio.msg import Msg

from citeloom_common.bus.events import Topic
from citeloom_common.bus.queue import STREAM, subqueues_of
from citeloom_common.errors import Paused, StoreDown
from citeloom_common.jobs.ledger import claim_idle_events
from citeloom_common.process.tasks import START_POLL_SECONDS, honour_cancellation, retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores, open_stores
from citeloom_common.worker import metrics
from citeloom_common.worker.delivery import Handler
from citeloom_common.worker.health import Health, serve_health
from citeloom_common.worker.stage import PeriodicTask, Service, WorkerSpec

# A pull that an outage swallowed is sent again after this long.
PULL_SECONDS = 2.0
MONITOR_SECONDS = 2.0
JOBS_PER_CLAIM = 200
# Bounds one sweep. The longest idle jobs go first, so the rest are reached by the next.
MAX_CLAIMS = 10

log = structlog.get_logger()


async def run_service(service: Service, settings: Settings) -> None:
    """Run until cancelled. The work in hand then has `drain_timeout` to finish, or is handed back."""
    health = Health()
    async with (
        serve_health(health, settings),
        open_stores(settings, with_vectors=service.uses_vectors) as stores,
        service.build(settings, stores) as spec,
    ):
        worker = Worker(spec, stores, settings, health)
        try:
            await worker.run()
        finally:
            await worker.drain()


class Worker:
    def __init__(self, spec: WorkerSpec, stores: Stores, settings: Settings, health: Health) -> None:
        self._spec = spec
        self._stores = stores
        self._settings = settings
        self._health = health
        self._topics = [topic for stage in spec.stages for topic in stage.topics]
        self._subscribers: list[LogicSubscriber[Any]] = []
        self._in_hand: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        await self._wait_to_start(self._provision)
        for stage in self._spec.stages:
            try:
                await self._wait_to_start(stage.check)
            except Paused as error:
                log.warning("stage.paused", code=error.code, cause=error.message)
            handler = Handler(stage, self._stores, self._settings)
            for topic in stage.topics:
                self._subscribe(topic, handler)
        await retry_with_backoff(self._start_pulling)
        interval = self._settings.sweep_interval
        sweeps = [
            PeriodicTask("sweep", interval, partial(sweep, self._stores, topic, interval)) for topic in self._topics
        ]
        async with asyncio.TaskGroup() as group:
            for task in (PeriodicTask("monitor", MONITOR_SECONDS, self._monitor), *sweeps, *self._spec.periodic_tasks):
                group.create_task(_repeat(task))

    async def drain(self) -> None:
        self._health.report({"worker": "Stopping."})
        await asyncio.gather(*(subscriber.stop() for subscriber in self._subscribers), return_exceptions=True)
        for task in self._in_hand:
            task.cancel()
        await asyncio.gather(*self._in_hand, return_exceptions=True)

    async def _wait_to_start(self, step: Callable[[], Awaitable[None]]) -> None:
        async def reporting() -> None:
            try:
                await step()
            except StoreDown as error:
                self._health.report({"start": error.message})
                raise

        await retry_with_backoff(reporting, longest_wait=START_POLL_SECONDS)

    async def _provision(self) -> None:
        await self._stores.prepare()
        for topic in self._topics:
            await self._stores.queue.provision_consumer(topic, self._settings.ack_wait)

    def _subscribe(self, topic: Topic, handler: Handler) -> None:
        # Each subscriber pulls one message when it is free. A prefetched message would expire as it waited.
        waiting, turns = subqueues_of(topic)
        for line in [waiting] * self._settings.concurrency + [turns]:
            subscriber = self._stores.bus.broker.subscriber(
                line.subjects,
                stream=JStream(STREAM, declare=False),
                durable=line.consumer,
                pull_sub=PullSub(batch_size=1, timeout=PULL_SECONDS),
                ack_policy=AckPolicy.MANUAL,
                decoder=_raw_message,
                no_reply=True,
            )
            subscriber(self._tracked(handler))
            self._subscribers.append(subscriber)

    def _tracked(self, handler: Handler) -> Callable[[Msg], Awaitable[None]]:
        async def handle(message: Msg) -> None:
            # A task of our own, so that `drain` can wait while a cancelled message is handed back.
            task = asyncio.create_task(handler.handle(message))
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
            await asyncio.shield(task)

        return handle

    async def _start_pulling(self) -> None:
        async with self._stores.bus.client():
            await self._stores.bus.broker.start()

    async def _monitor(self) -> None:
        problems = await self._stores.outages()
        self._health.report(problems)
        if "nats" in problems:
            return
        for topic in self._topics:
            backlog = await self._stores.queue.backlog(topic)
            metrics.BACKLOG.labels(topic).set(backlog or 0)
            if backlog is None:  # A connection stays healthy when its consumer is deleted.
                self._health.report({"consumer": f"{topic.consumer} is missing."})
                await self._provision()


async def _raw_message(message: Any) -> Any:
    return message.raw_message


async def _repeat(task: PeriodicTask) -> None:
    while True:
        try:
            await task.run()
        except StoreDown:
            pass  # The monitor reports it, and the next round tries again.
        except Exception:
            log.exception("chore.failed", chore=task.name)
        honour_cancellation()
        await asyncio.sleep(task.interval)


async def sweep(stores: Stores, topic: Topic, idle_seconds: float) -> None:
    """Publishes again any accepted work that has no message: one that was lost, never sent, or paused."""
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
