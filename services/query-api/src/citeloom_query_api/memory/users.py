"""All that is kept of one user: exporting it, and erasing it."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from citeloom_common.bus.events import Topic
from citeloom_common.graph.queries import queries_beside
from citeloom_common.jobs.ledger import ensure_job
from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys
from citeloom_query_api.answering.chat.buffer import buffered_turns
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.insights import insight_of
from citeloom_query_api.answering.sessions.links import links_of
from citeloom_query_api.answering.sessions.model import SessionKey
from citeloom_query_api.answering.sessions.questions import asked_question
from citeloom_query_api.answering.sessions.reading_list import reading_of
from citeloom_query_api.base.paging import DEFAULT_LIMIT, Page
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.memory.consolidation.associations import AssociationFilter, read_associations
from citeloom_query_api.memory.consolidation.goals import IntentFilter, read_intents
from citeloom_query_api.memory.consolidation.sessions import (
    MemorySessionFilter,
    SynthesisFilter,
    read_sessions,
    read_syntheses,
)
from citeloom_query_api.memory.consolidation.summaries import SummaryFilter, read_summaries
from citeloom_query_api.memory.entities import ThingFilter, list_things
from citeloom_query_api.memory.episodes import list_episodes
from citeloom_query_api.memory.facts import read_history
from citeloom_query_api.memory.requests import EpisodeFilter
from citeloom_query_api.memory.unit_of_work import Change

QUERIES = queries_beside(__file__)
EXPORT_VERSION = 1
SESSION_ITEMS: dict[store.Label, Callable[..., BaseModel]] = {
    "Question": asked_question,
    "Insight": insight_of,
    "Reading": reading_of,
}


class User(BaseModel):
    user_id: str
    created_at: datetime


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


async def export_user(workspace: Workspace, user_id: str, intent_horizon: str = "") -> AsyncIterator[str]:
    """JSON Lines. The last line shows that it was not cut off."""
    graph = workspace.graph
    yield json.dumps({"type": "export", "version": EXPORT_VERSION, "user_id": user_id}) + "\n"
    async for episode in _all(lambda cursor: list_episodes(graph, EpisodeFilter(user_id=user_id, cursor=cursor))):
        yield _line("episode", episode)
    async for session_id, turn in buffered_turns(graph, user_id):
        yield _line("chat_turn", turn, session_id=session_id)
    async for fact in _facts(workspace, user_id):
        yield _line("fact", fact)
    async for thing in _all(lambda cursor: list_things(graph, ThingFilter(user_id=user_id, cursor=cursor))):
        yield _line("entity", thing)
    async for edge in _all(lambda cursor: read_associations(graph, AssociationFilter(user_id=user_id, cursor=cursor))):
        yield _line("association", edge)
    async for summary in _all(lambda cursor: read_summaries(graph, SummaryFilter(user_id=user_id, cursor=cursor))):
        yield _line("summary", summary)
    async for line in _conversations(workspace, user_id, intent_horizon):
        yield line
    for session in await store.read_sessions(graph, user_id):
        yield _line("session", session)
        async for label, item in _session_items(workspace, SessionKey(user_id, session.id)):
            yield _line(label.lower(), item, session_id=session.id)
    yield json.dumps({"type": "end"}) + "\n"


def _line(kind: str, item: BaseModel, **more: Any) -> str:
    return json.dumps({"type": kind, **more, **item.model_dump(mode="json")}) + "\n"


async def _all(read: Callable[[str | None], Awaitable[Page[Any]]]) -> AsyncIterator[BaseModel]:
    page = await read(None)
    while True:
        for item in page.items:
            yield item
        if not page.next_cursor:
            return
        page = await read(page.next_cursor)


async def _conversations(workspace: Workspace, user_id: str, intent_horizon: str) -> AsyncIterator[str]:
    graph = workspace.graph
    async for each in _all(lambda cursor: read_sessions(graph, MemorySessionFilter(user_id=user_id, cursor=cursor))):
        yield _line("memory_session", each)
    async for each in _all(lambda cursor: read_syntheses(graph, SynthesisFilter(user_id=user_id, cursor=cursor))):
        yield _line("synthesis", each)
    async for each in _all(lambda at: read_intents(graph, IntentFilter(user_id=user_id, cursor=at), intent_horizon)):
        yield _line("intent", each)


async def _facts(workspace: Workspace, user_id: str) -> AsyncIterator[BaseModel]:
    prefix, after = f"fact_{keys.user_key(user_id)}_", ""
    while rows := await workspace.graph.rows(QUERIES["fact_ids"], prefix=prefix, after=after, limit=DEFAULT_LIMIT):
        for row in rows:
            with suppress(Problem):  # It was deleted meanwhile.
                yield await read_history(workspace.graph, row["id"])
        after = rows[-1]["id"]


async def _session_items(workspace: Workspace, key: SessionKey) -> AsyncIterator[tuple[str, BaseModel]]:
    for label, shown in SESSION_ITEMS.items():
        after = [""]
        while rows := await store.read_items(workspace.graph, key.node_id, label, after=after):
            links = await links_of(workspace, rows)
            for row in rows:
                yield label, shown(row, links)
            after = rows[-1]["sort_key"]
