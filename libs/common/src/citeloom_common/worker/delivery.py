"""What happens to one message: the stage writes, the next event is published, and only then is it acknowledged."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import nats.errors
import structlog
from nats.aio.msg import Msg

from citeloom_common.bus.changes import signal_change
from citeloom_common.bus.events import NewerEvent, UnreadableEvent, decode_event
from citeloom_common.errors import Contended, DiskFull, Paused, StoreDown, Superseded, Unanswered
from citeloom_common.jobs import ledger
from citeloom_common.jobs.job import ROUTES, Cause, Job
from citeloom_common.jobs.ledger import is_follow_up
from citeloom_common.process.disk import NO_SPACE
from citeloom_common.process.tasks import honour_cancellation, retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker import metrics
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.errors import BadInput, CiteloomError
from citeloom_domain.parsed import Notice

HEARTBEATS_PER_ACK_WAIT = 4
LONGEST_RETRY_SECONDS = 600.0
# A source that takes its worker down this many times in a row is the likely cause.
MAX_CRASHES = 10
# A healthy store may keep refusing one source. After this many refusals the job pauses, to free its worker.
MAX_REFUSALS = 8
# Long enough for a worker of the newer release to get the message instead.
NEWER_EVENT_SECONDS = 10.0
HAND_BACK_SECONDS = 1.0
LOW_DISK = Cause(code=DiskFull.code, message="The disk is nearly full. Work resumes when there is room.")

log = structlog.get_logger()


class DeliveryOutcome(NamedTuple):
    name: str
    # When to deliver the message again. None acknowledges it.
    again_in: float | None = None


class Handler:
    """Runs one stage's messages."""

    def __init__(self, stage: Stage, stores: Stores, settings: Settings) -> None:
        self._stage = stage
        self._stores = stores
        self._settings = settings
        self._name = ROUTES[stage.topics[0]].stage
        metrics.start_at_zero(self._name, stage.topics)

    async def handle(self, message: Msg) -> None:
        with metrics.IN_HAND.labels(self._name).track_inprogress():
            try:
                async with _heartbeat(message, self._settings.ack_wait / HEARTBEATS_PER_ACK_WAIT):
                    outcome = await self._outcome(message)
            except asyncio.CancelledError:
                await _answer(message, again_in=0)
                raise
            except Exception:
                log.exception("message.unhandled", subject=message.subject)
                outcome = DeliveryOutcome("unhandled", self._settings.ack_wait)
        metrics.MESSAGES.labels(self._name, outcome.name).inc()
        await _answer(message, outcome.again_in)
        # If this fails, the sweeper gives the turn.
        with suppress(CiteloomError, nats.errors.Error):
            event = decode_event(message.data)
            await self._stores.queue.give_turn(event.topic, event.workspace)

    async def _outcome(self, message: Msg) -> DeliveryOutcome:
        try:
            event = decode_event(message.data)
        except NewerEvent as error:
            log.warning("message.too_new", subject=message.subject, cause=error.message)
            return DeliveryOutcome("too_new", NEWER_EVENT_SECONDS)
        except UnreadableEvent as error:
            # Nothing is lost with it: if a job waits behind it, the sweeper publishes a sound one.
            log.error("message.unreadable", subject=message.subject, cause=error.message)
            return DeliveryOutcome("unreadable")
        work = Work(event, self._stores.workspace(event.workspace), self._stores.queue)
        context = event.model_dump(include={"correlation_id", "workspace", "source_id", "run"})
        with structlog.contextvars.bound_contextvars(stage=self._name, **context):
            try:
                return await self._process(work)
            except Superseded:
                await retry_with_backoff(lambda: self._after_superseded(work))
                return DeliveryOutcome("superseded")

    async def _process(self, work: Work) -> DeliveryOutcome:
        try:
            await retry_with_backoff(lambda: self._require_room(work))
            await retry_with_backoff(self._stage.check)
            await retry_with_backoff(lambda: self._stage.admit(work))
            job = await self._change(work, Job.start)
            if job.open_starts > MAX_CRASHES:
                raise BadInput(f"The {self._name} stopped {MAX_CRASHES} times on this source.", code="worker_crashed")
            started = time.monotonic()
            notices = await self._run_through_outages(work)
        except asyncio.CancelledError:
            with suppress(CiteloomError, TimeoutError):
                await asyncio.wait_for(self._change(work, Job.hand_back), HAND_BACK_SECONDS)
            raise
        except Superseded:
            raise
        except Paused as error:
            return await self._pause(work, Cause.of(error))
        except Exception as error:
            # A full disk shows in many ways, such as a scratch file that is cut short and so looks damaged.
            if self._stores.disk.is_low or (isinstance(error, OSError) and error.errno in NO_SPACE):
                return await self._pause(work, LOW_DISK)
            return await self._fail(work, error)
        return await self._finish(work, notices, time.monotonic() - started)

    async def _require_room(self, work: Work) -> None:
        """Deletions go on below the floor, since they are how room is made."""
        if work.event.topic.erases:
            self._stores.disk.prepare_deletion()
        elif self._stores.disk.is_low and not await _follows_a_deletion(work):
            raise Paused(LOW_DISK.message, code=LOW_DISK.code)

    async def _pause(self, work: Work, cause: Cause) -> DeliveryOutcome:
        """Acknowledged: the sweeper brings the job back, and the checks then decide again."""
        await self._change(work, lambda job: job.pause(cause))
        return DeliveryOutcome("paused")

    async def _run_through_outages(self, work: Work) -> list[Notice]:
        with suppress(StoreDown):
            return await self._run(work)

        refusals = 0

        async def run_again() -> list[Notice]:
            nonlocal refusals
            # The checks are cheap, and the stage is not.
            await self._require_stores(work)
            try:
                return await self._run(work)
            except StoreDown as error:
                refusals += not isinstance(error, Contended)
                if refusals < MAX_REFUSALS:
                    raise
                raise Paused(f"{error.message} It does answer other requests.", code="source_refused") from error

        return await retry_with_backoff(run_again)

    async def _require_stores(self, work: Work) -> None:
        self._stores.disk.require_minimum()
        await work.workspace.graph.ping()
        await self._stage.check()

    async def _run(self, work: Work) -> list[Notice]:
        limit = self._settings.stage_timeout
        try:
            with metrics.STAGE_SECONDS.labels(self._name).time():
                async with asyncio.timeout(limit if self._stage.is_timed else None):
                    return await self._stage.run(work)
        except TimeoutError:
            raise CiteloomError(f"The {self._name} took over {limit:g} seconds.", code="timed_out") from None
        except Unanswered as error:
            # With every store answering, this is no outage, and waiting would hold the worker for ever.
            await self._require_stores(work)
            raise CiteloomError(error.message, code="timed_out") from error

    async def _finish(self, work: Work, notices: list[Notice], seconds: float) -> DeliveryOutcome:
        if work.event.topic.erases:  # An erasure's last write removes its job.
            await signal_change(self._stores.bus, work.workspace.name, work.source_id)
            log.info("source.erased", seconds=round(seconds, 3))
            return DeliveryOutcome("finished")
        with_model = await self._goes_to_model(work)
        job = await self._change(work, lambda job: job.finish(notices, with_model=with_model))
        if job.unfinished:
            await retry_with_backoff(lambda: self._stores.queue.publish(job.event()))
        log.info("stage.finished", status=job.status, seconds=round(seconds, 3))
        return DeliveryOutcome("finished")

    async def _goes_to_model(self, work: Work) -> bool:
        """A draft that is only being checked skips the LLM: its caller is waiting, and no token cap covers it."""
        if not (ROUTES[work.event.topic].with_model and self._settings.has_model):
            return False
        return not await retry_with_backoff(lambda: ledger.is_scratch(work.workspace.graph))

    async def _fail(self, work: Work, error: Exception) -> DeliveryOutcome:
        allowed = 1 if isinstance(error, BadInput) else self._settings.max_attempts
        cause = Cause.of(error)
        job = await self._change(work, lambda job: job.fail(cause, max_attempts=allowed))
        trace = None if isinstance(error, CiteloomError) else error
        action = "stage.retrying" if job.unfinished else "stage.failed"
        log.warning(action, attempt=job.attempts, code=cause.code, cause=cause.message, exc_info=trace)
        if not job.unfinished:
            return DeliveryOutcome("dead_letter")
        return DeliveryOutcome("retried", min(self._settings.retry_wait(job.attempts), LONGEST_RETRY_SECONDS))

    async def _after_superseded(self, work: Work) -> None:
        job = await ledger.read_job(work.workspace.graph, work.source_id)
        if job is None or job.erasing:
            await self._stage.clean_up(work)
        elif job.unfinished and job.topic != work.event.topic:
            # A worker may have died between recording this stage and publishing the next.
            await self._stores.queue.publish(job.event())

    async def _change(self, work: Work, change: Callable[[Job], None]) -> Job:
        job = await retry_with_backoff(lambda: ledger.change_job(work.workspace.graph, work.event, change))
        await signal_change(self._stores.bus, job.workspace, job.id)
        return job


async def _follows_a_deletion(work: Work) -> bool:
    """A job that brings no new source only derives again what a deletion or an edit has touched."""
    source = await work.source()
    return is_follow_up(work.source_id) or source.get("episode_ids") == [] or bool(source.get("erased_ids"))


@asynccontextmanager
async def _heartbeat(message: Msg, interval: float) -> AsyncIterator[None]:
    async def beat() -> None:
        while True:
            await asyncio.sleep(interval)
            with suppress(nats.errors.Error, OSError):
                await message.in_progress()
            honour_cancellation()

    task = asyncio.create_task(beat())
    try:
        yield
    finally:
        task.cancel()


async def _answer(message: Msg, again_in: float | None) -> None:
    # A lost answer only means one more delivery, which is harmless.
    with suppress(nats.errors.Error, OSError):
        # The reply shows that the message has left its line, so that its workspace can have another turn.
        await (message.ack_sync(HAND_BACK_SECONDS) if again_in is None else message.nak(delay=again_in))
