"""Visiting the owners that are due, one at a time. A lease gives each to one replica, and every write checks it."""

import asyncio
import uuid
from contextlib import suppress
from dataclasses import dataclass

import structlog

from citeloom_common.clock import Clock
from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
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
# Then other owners get their turn.
BATCHES_PER_VISIT = 20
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
        """Visit owners until none is due."""
        while await self._visit_one():
            honour_cancellation()

    async def _visit_one(self) -> bool:
        lease, now = uuid.uuid4().hex, self.clock()
        waits = {"delay": self.settings.consolidation_delay, "longest_wait": LONGEST_WAIT_SECONDS}
        row = await self.stores.graph.first(QUERIES["claim"], lease=lease, now=now, seconds=LEASE_SECONDS, **waits)
        if row is None:
            return False
        agenda = row["agenda"]
        workspace, pace = self.stores.workspace(agenda["workspace"]), Throttle(self.settings.consolidation_share)
        owner, queue = keys.owner_of(agenda["id"]), self.stores.queue
        run = PassContext(workspace, owner, now, self.settings, self.embedder, self.models, lease, pace, queue=queue)
        outcome: Row = {"is_done": False, "retry_in": 0, "properties": {}}
        holding = asyncio.create_task(_keep_lease(run))
        try:
            outcome |= await _attempt(run, agenda)
        finally:
            holding.cancel()
            held = {"owner_id": agenda["id"], "lease": lease, "changed_at": agenda["changed_at"]}
            # Otherwise the lease runs out by itself.
            with suppress(StoreDown):
                await run.graph.rows(QUERIES["release"], **held, **outcome)
        return True


async def _keep_lease(run: PassContext) -> None:
    """A call to a model can outlast it."""
    while True:
        await asyncio.sleep(LEASE_SECONDS / 4)
        with suppress(CiteloomError):
            await run.graph.atomically(run.hold)


async def _attempt(run: PassContext, agenda: Row) -> Row:
    """An owner that fails is tried again later, and holds up no other."""
    try:
        with metrics.measured("upkeep"):
            # On a low disk there is only upkeep, which takes erased text out of summaries.
            is_low = run.workspace.disk.is_low
            if not is_low and not await _take_in(run):
                return {}
            for step in steps.UPKEEP:
                await step(run)
        if is_low:
            return {"retry_in": run.settings.sweep_interval}
        await run_due_cycles(run, agenda)
    except Superseded:
        return {}
    except StoreDown:
        raise
    except Exception as error:
        log.exception("consolidation.failed", workspace=run.workspace.name, owner=run.owner)
        with suppress(Superseded):
            await log_failure(run, error)
        failures = (agenda["failures"] or 0) + 1
        retry_in = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2 ** (failures - 1))
        return {"retry_in": retry_in, "properties": {"failures": failures}}
    return {"is_done": True, "properties": {"failures": None, "next_at": next_pass_at(run)}}


async def _take_in(run: PassContext) -> bool:
    """Whether nothing fresh is left."""
    for _ in range(BATCHES_PER_VISIT):
        sources = await run.read(QUERIES["read_fresh"], episodes=EPISODES_AT_ONCE, documents=DOCUMENTS_AT_ONCE)
        if not sources:
            return True
        for step in steps.INTAKE:
            await step(run, [source["id"] for source in sources])
        await run.write_query(QUERIES["clear_fresh"], sources=sources)
    return False
