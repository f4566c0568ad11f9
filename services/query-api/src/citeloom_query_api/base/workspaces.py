"""Which workspaces exist."""

from datetime import datetime

from pydantic import BaseModel, Field

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Graph, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import ensure_job, take_generation
from citeloom_common.stores import Workspace
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import Problem, not_found, required

QUERIES = queries_beside(__file__)
ERASURE_JOB = "job_erase_workspace"


class WorkspaceInfo(BaseModel):
    name: str
    created_at: datetime
    is_gold: bool = Field(False, description="Whether it holds a gold graph, and so takes no uploads or edits.")


async def find_workspace(workspace: Workspace) -> WorkspaceInfo | None:
    rows = await workspace.graph.read(QUERIES["read_workspace"])
    return next((WorkspaceInfo.model_validate(row) for row in rows if not row["erasing"]), None)


async def page_of_workspaces(graph: Graph, paging: Paging, scope: str) -> Page[WorkspaceInfo]:
    return await paging.read(graph, QUERIES["list_workspaces"], WorkspaceInfo.model_validate, scope=scope)


async def is_erasing(workspace: Workspace) -> bool:
    row = await workspace.graph.first(QUERIES["read_workspace"])
    return bool(row and row["erasing"])


async def create_workspace(workspace: Workspace) -> WorkspaceInfo | None:
    """None while an earlier workspace of that name is being erased."""
    row = await workspace.graph.one(QUERIES["create_workspace"])
    return None if row["erasing"] else WorkspaceInfo.model_validate(row)


async def require_changeable(workspace: Workspace) -> None:
    """For a change that reads the library first. `next_generation` checks again, under the lock."""
    if (info := await find_workspace(workspace)) and info.is_gold:
        raise _holds_gold()


def _holds_gold() -> Problem:
    detail = "This workspace holds a gold graph, which cannot be changed. Use another workspace, or erase this one."
    return Problem(409, "gold_workspace", detail)


async def next_generation(transaction: Transaction) -> int:
    """Every change starts with this. Call it before locking a job, so that locks are always taken in one order."""
    row = await take_generation(transaction)
    if row is None or row["erasing"]:
        raise not_found("workspace")
    if row["is_gold"]:
        raise _holds_gold()
    return int(row["generation"])


async def begin_erasure(workspace: Workspace, correlation_id: str) -> Job:
    """Hide the workspace at once, and record the job that erases it. Asking again revives one that failed."""

    async def begin(transaction: Transaction) -> Job:
        generation = required(await take_generation(transaction), "workspace")["generation"]
        topic = Topic.WORKSPACE_DELETED
        job = await ensure_job(transaction, ERASURE_JOB, workspace.name, topic, generation, correlation_id)
        await transaction.rows(QUERIES["mark_erasing"])
        return job

    return await workspace.graph.atomically(begin)
