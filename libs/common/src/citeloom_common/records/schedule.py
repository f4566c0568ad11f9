"""The consolidator's schedule: noting that an owner's graph has changed, and requesting cycles.

An owner is one user, or the library. Changes are noted on the owner and not queued, so that a thousand of them cost
one consolidation pass, and none counts as pending work.
"""

import uuid
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field

from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Cause
from citeloom_common.records.episodes import lock_memory
from citeloom_common.settings import Settings
from citeloom_common.worker.stage import Work
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)

# `upkeep` is the work that follows each change. It is logged only when it fails.
CycleKind = Literal["session", "daily", "weekly", "upkeep"]


async def note_change(work: Work, owner: str) -> None:
    """Call it when all that follows from a job has been derived."""
    await work.write(partial(_note, work.source_id, owner))


async def _note(source_id: str, owner: str, transaction: Transaction) -> None:
    if not await lock_memory(transaction, owner):
        raise Superseded("The user's memory is being erased.")
    await transaction.rows(QUERIES["note_change"], source_id=source_id, owner=owner, owner_id=keys.owner_id(owner))


async def wake(transaction: Transaction, owner: str) -> None:
    await transaction.rows(QUERIES["wake"], owner_id=keys.owner_id(owner))


def idle_time(settings: Settings) -> timedelta:
    return timedelta(minutes=settings.working_memory_minutes)


# A request for a cycle while it is queued, and an entry of the log afterwards.
class CycleRun(BaseModel):
    id: str
    kind: CycleKind
    trigger: Literal["schedule", "idle", "request", "change"]
    status: Literal["queued", "running", "done", "failed"] = "queued"
    dry_run: bool = False
    session_id: str | None = None
    requested_at: datetime
    finished_at: datetime | None = None
    counts: dict[str, int] = Field({}, description="What it did, or in a dry run would do.")
    warnings: list[Cause] = []
    error: Cause | None = None

    @classmethod
    def of(cls, stored: Row) -> "CycleRun":
        return cls.model_validate_json(stored["run_json"])


def cycle_id(owner: str, name: str | None = None) -> str:
    return f"cycle_{owner}_{name or uuid.uuid4().hex}"


async def save_run(transaction: Transaction, owner: str, run: CycleRun) -> None:
    """Under the owner's lock."""
    position = f"{run.requested_at.astimezone(UTC).isoformat(timespec='microseconds')} {run.id}"
    indexed = {"id": run.id, "user_key": owner, "position": position, "kind": run.kind, "status": run.status}
    await transaction.rows(QUERIES["save_run"], run=indexed | {"run_json": run.model_dump_json()})


async def request_cycle(transaction: Transaction, owner: str, run: CycleRun) -> None:
    """Under the owner's lock."""
    await save_run(transaction, owner, run)
    await wake(transaction, owner)
