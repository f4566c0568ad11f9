"""Runs a consolidation pass for each owner that is due. One replica holds the lease, and every write checks it."""

import asyncio
import uuid
from contextlib import suppress
from dataclasses import dataclass

import structlog

from citeloom_common.clock import Clock
from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.llm.models import Models
from citeloom_common.process.tasks import honour_cancellation
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_consolidator import metrics, steps
from citeloom_consolidator.context import LEASE_SECONDS, PassContext, Throttle
from citeloom_consolidator.cycles import log_failure, next_pass_at, run_due_cycles
from citeloom_domain.errors import CiteloomError
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
LONGEST_WAIT_SECONDS = 900
EPISODES_AT_ONCE, DOCUMENTS_AT_ONCE = 50, 5
# A pass ends after this many batches, so that other owners get their turn.
BATCHES_PER_PASS = 20
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 30, 3600

log = structlog.get_logger()


@dataclass(frozen=True)
class Consolidator:
    settings: Settings
    stores: Stores
    embedder: LazyEmbedder
    models: Models | None
    clock: Clock

    async def catch_up(self) -> None:
        """Runs passes until no owner is due."""
        while await self._run_next_pass():
            honour_cancellation()

    async def _run_next_pass(self) -> bool:
        lease, now = uuid.uuid4().hex, self.clock()
        waits = {"delay": self.settings.consolidation_delay, "longest_wait": LONGEST_WAIT_SECONDS}
        row = await self.stores.graph.first(QUERIES["claim"], lease=lease, now=now, seconds=LEASE_SECONDS, **waits)
        if row is None:
            return False
        schedule = row["schedule"]
        workspace, throttle = self.stores.workspace(schedule["workspace"]), Throttle(self.settings.consolidation_share)
        owner, queue = keys.owner_of(schedule["id"]), self.stores.queue
        context = PassContext(
            workspace, owner, now, self.settings, self.embedder, self.models, lease, throttle, queue=queue
        )
        outcome: Row = {"is_done": False, "retry_in": 0, "properties": {}}
        renewal = asyncio.create_task(_keep_lease(context))
        try:
            outcome |= await _attempt(context, schedule)
        finally:
            renewal.cancel()
            held = {"owner_id": schedule["id"], "lease": lease, "changed_at": schedule["changed_at"]}
            # If the release fails, the lease expires by itself.
            with suppress(StoreDown):
                await context.graph.rows(QUERIES["release"], **held, **outcome)
        return True


async def _keep_lease(context: PassContext) -> None:
    """Renews the lease in the background, since an LLM call can outlast it."""
    while True:
        await asyncio.sleep(LEASE_SECONDS / 4)
        with suppress(CiteloomError):
            await context.graph.atomically(context.renew_lease)


async def _attempt(context: PassContext, schedule: Row) -> Row:
    """An owner that fails is tried again later, and holds up no other."""
    try:
        with metrics.measured("upkeep"):
            # With little disk space only upkeep runs, since it removes erased text from summaries.
            is_low = context.workspace.disk.is_low
            if not is_low and not await _intake(context):
                return {}
            for step in steps.UPKEEP:
                await step(context)
        if is_low:
            return {"retry_in": context.settings.sweep_interval}
        await run_due_cycles(context, schedule)
    except Superseded:
        return {}
    except StoreDown:
        raise
    except Exception as error:
        log.exception("consolidation.failed", workspace=context.workspace.name, owner=context.owner)
        with suppress(Superseded):
            await log_failure(context, error)
        failures = (schedule["failures"] or 0) + 1
        retry_in = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2 ** (failures - 1))
        return {"retry_in": retry_in, "properties": {"failures": failures}}
    return {"is_done": True, "properties": {"failures": None, "next_at": next_pass_at(context)}}


async def _intake(context: PassContext) -> bool:
    """Runs the intake steps on new and changed sources. Returns whether none is left."""
    for _ in range(BATCHES_PER_PASS):
        sources = await context.read(QUERIES["read_fresh"], episodes=EPISODES_AT_ONCE, documents=DOCUMENTS_AT_ONCE)
        if not sources:
            return True
        for step in steps.INTAKE:
            await step(context, [source["id"] for source in sources])
        await context.write_query(QUERIES["clear_fresh"], sources=sources)
    return False
