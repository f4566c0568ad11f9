"""How a workspace's work stands, and the work that has failed."""

from collections import Counter
from datetime import datetime

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.jobs.job import Cause, Job
from citeloom_common.stores import Workspace
from citeloom_query_api.base.paging import Page, Paging

QUERIES = queries_beside(__file__)


class WorkspaceStatus(BaseModel, title="Status"):
    pending: int = Field(description="Unfinished sources, dirty keys and erasures. At 0, reads show every change.")
    paused: int = Field(description="Sources that wait for the operator, for the reasons in `pause_reasons`.")
    failed: int = Field(description="Dead letters.")
    documents: dict[str, int] = Field(description="How many documents have each status.")
    stages: dict[str, int] = Field(description="How many pending sources and erasures are at each stage.")
    dirty_keys: int
    pause_reasons: list[Cause]


class DeadLetter(BaseModel):
    id: str
    filename: str | None
    stage: str
    error: Cause | None
    attempts: int
    failed_at: datetime


async def _count_jobs(workspace: Workspace) -> Row:
    counts = await workspace.graph.one(QUERIES["count_jobs"])
    # A job that is deleted while it is counted has no stage. It is done.
    return counts | {"unfinished": [group for group in counts["unfinished"] if group["stage"]]}


async def read_status(workspace: Workspace) -> WorkspaceStatus:
    counts = await _count_jobs(workspace)
    if not counts["unfinished"]:
        # An erasure ends by handing over to a new job, and one count can miss both.
        counts = await _count_jobs(workspace)
    unfinished = counts["unfinished"]
    groups = [*counts["not_done"], {"status": "done", "is_document": True, "jobs": counts["done"]}]
    moving = [group for group in unfinished if not group["paused"]]
    paused = [group for group in unfinished if group["paused"]]
    dirty_keys = sum(filter(None, counts["marks"]))
    return WorkspaceStatus(
        pending=sum(group["jobs"] for group in moving) + dirty_keys,
        paused=sum(group["jobs"] for group in paused),
        failed=sum(group["jobs"] for group in groups if group["status"] == "failed"),
        documents=_tally([group for group in groups if group["is_document"] and group["jobs"]], "status"),
        stages=_tally(moving, "stage"),
        dirty_keys=dirty_keys,
        pause_reasons=[Cause.model_validate_json(cause) for cause in sorted({group["paused"] for group in paused})],
    )


def _tally(groups: list[Row], field: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for group in groups:
        counts[group[field]] += group["jobs"]
    return dict(sorted(counts.items()))


async def page_of_dead_letters(workspace: Workspace, paging: Paging, owners: list[str] | None) -> Page[DeadLetter]:
    return await paging.read(workspace.graph, QUERIES["list_dead_letters"], _dead_letter, owners=owners)


async def dead_letter_ids(workspace: Workspace, owners: list[str] | None) -> set[str]:
    return {row["id"] for row in await workspace.graph.rows(QUERIES["dead_letter_ids"], owners=owners)}


def _dead_letter(row: Row) -> DeadLetter:
    job = Job.model_validate(row["job"])
    return DeadLetter(**dict(job), filename=row["job"].get("filename"), stage=job.stage, failed_at=job.history[-1].at)
