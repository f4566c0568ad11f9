"""The users who have a memory, and erasing all that is kept of one."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

from pydantic import BaseModel

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Graph, queries_beside
from citeloom_common.jobs.ledger import ensure_job
from citeloom_domain.memory import keys
from citeloom_query_api.base.paging import DEFAULT_LIMIT, Page, Paging
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.memory.facts import FactHistory, read_history
from citeloom_query_api.memory.unit_of_work import Change

QUERIES = queries_beside(__file__)


class User(BaseModel):
    user_id: str
    created_at: datetime


async def page_of_users(graph: Graph, paging: Paging) -> Page[User]:
    return await paging.read(graph, QUERIES["list_users"], User.model_validate)


def erasure_job_id(user_id: str) -> str:
    return f"erasure_{keys.user_key(user_id)}"


async def erase_user(change: Change, user_id: str) -> None:
    """Hide their memory at once, and record the job that erases it. Asking again revives one that failed."""
    job_id = erasure_job_id(user_id)
    job = await ensure_job(
        change.transaction, job_id, change.workspace, Topic.MEMORY_DELETED, change.generation, change.correlation_id
    )
    await change.transaction.rows(QUERIES["mark_erasing"], id=keys.owner_id(keys.user_key(user_id)))
    change.jobs.append(job)


async def fact_histories(graph: Graph, user_id: str) -> AsyncIterator[FactHistory]:
    prefix, after = f"fact_{keys.user_key(user_id)}_", ""
    while rows := await graph.rows(QUERIES["fact_ids"], prefix=prefix, after=after, limit=DEFAULT_LIMIT):
        for row in rows:
            with suppress(Problem):  # It was deleted meanwhile.
                yield await read_history(graph, row["id"])
        after = rows[-1]["id"]
