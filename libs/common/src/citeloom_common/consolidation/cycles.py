"""One run of a cycle: a request for it while it is queued, and an entry of the log afterwards."""

import uuid
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from citeloom_common.consolidation.agenda import wake
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.jobs.job import Cause

QUERIES = queries_beside(__file__)
# `upkeep` is the work that follows each change. It is logged only when it fails.
CycleKind = Literal["session", "daily", "weekly", "upkeep"]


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
