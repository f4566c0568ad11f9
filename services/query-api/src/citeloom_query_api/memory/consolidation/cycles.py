"""Starting a cycle by hand, and reading the log of cycles."""

from typing import Literal

from pydantic import Field

from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.records.schedule import CycleKind, CycleRun, cycle_id, request_cycle
from citeloom_common.stores import Workspace
from citeloom_domain.fields import Strict, UserId
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import wait_for_jobs
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, required
from citeloom_query_api.memory.requests import PageRequest, owner_key
from citeloom_query_api.memory.unit_of_work import lock_existing

QUERIES = queries_beside(__file__)
# Shorter than a client's usual timeout.
WAIT_SECONDS = 100.0
MOST_QUEUED = 100


class OfCycleOwner(Strict):
    user_id: UserId | None = Field(None, description="Without it, the library.")


class NewCycle(OfCycleOwner):
    kind: Literal["daily", "weekly"]
    dry_run: bool = Field(False, description="Count what it would do, and change nothing.")
    wait: bool = Field(False, description="Answer only when it has finished.")


class CycleFilter(OfCycleOwner, PageRequest):
    kind: CycleKind | None = None
    status: Literal["queued", "running", "done", "failed"] | None = None


async def start_cycle(
    context: Context,
    workspace: Workspace,
    user_id: str | None,
    kind: CycleKind,
    *,
    dry_run: bool = False,
    session_id: str | None = None,
    wait: bool = False,
) -> CycleRun:
    """A user who has no memory is a 404. With `wait`, it is unfinished only if the time ran out."""
    owner = owner_key(user_id)
    wanted = {"kind": kind, "dry_run": dry_run, "session_id": session_id}
    run = CycleRun(id=cycle_id(owner), trigger="request", requested_at=context.clock(), **wanted)

    async def request(transaction: Transaction) -> None:
        await lock_existing(transaction, owner, "user")
        if (await transaction.one(QUERIES["count_queued"], user=owner))["queued"] >= MOST_QUEUED:
            raise Problem(429, "too_many_cycles", f"{MOST_QUEUED} cycles are waiting already.", RETRY_AFTER)
        await request_cycle(transaction, owner, run)

    await workspace.graph.atomically(request)
    if not wait:
        return run
    return await wait_for_jobs(
        context,
        workspace,
        [run.id],
        read=lambda: read_run(workspace.graph, run.id),
        until=lambda logged: logged.finished_at,
        seconds=WAIT_SECONDS,
        accepted=run,
    )


async def read_run(graph: Graph, run_id: str) -> CycleRun:
    return CycleRun.of(required(await graph.first(QUERIES["read_run"], id=run_id), "cycle"))


async def read_runs(graph: Graph, wanted: CycleFilter) -> Page[CycleRun]:
    filters = wanted.model_dump(include={"kind", "status"})
    return await wanted.paging.read(graph, QUERIES["read_runs"], CycleRun.of, user=owner_key(wanted.user_id), **filters)
