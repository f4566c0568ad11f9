"""All that is kept of one user, as JSON Lines."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from pydantic import BaseModel

from citeloom_common.graph.store import Graph
from citeloom_common.stores import Workspace
from citeloom_query_api.answering.chat.buffer import buffered_turns
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.items import asked_question, insight_of, reading_of
from citeloom_query_api.answering.sessions.links import links_of
from citeloom_query_api.answering.sessions.model import SessionKey
from citeloom_query_api.base.paging import Page, every_item
from citeloom_query_api.memory.consolidation import sessions
from citeloom_query_api.memory.consolidation.associations import AssociationFilter, read_associations
from citeloom_query_api.memory.consolidation.goals import IntentFilter, read_intents
from citeloom_query_api.memory.consolidation.sessions import MemorySessionFilter, SynthesisFilter
from citeloom_query_api.memory.consolidation.summaries import SummaryFilter, read_summaries
from citeloom_query_api.memory.entities import MemoryEntityFilter, list_entities
from citeloom_query_api.memory.episodes import list_episodes
from citeloom_query_api.memory.requests import EpisodeFilter
from citeloom_query_api.memory.users import fact_histories

EXPORT_VERSION = 1
SESSION_ITEMS: dict[store.Label, Callable[..., BaseModel]] = {
    "Question": asked_question,
    "Insight": insight_of,
    "Reading": reading_of,
}


async def export_user(workspace: Workspace, user_id: str, intent_horizon: str = "") -> AsyncIterator[str]:
    """JSON Lines. The last line shows that it was not cut off."""
    graph = workspace.graph
    yield json.dumps({"type": "export", "version": EXPORT_VERSION, "user_id": user_id}) + "\n"
    async for episode in every_item(lambda cursor: list_episodes(graph, EpisodeFilter(user_id=user_id, cursor=cursor))):
        yield _line("episode", episode)
    async for session_id, turn in buffered_turns(graph, user_id):
        yield _line("chat_turn", turn, session_id=session_id)
    async for fact in fact_histories(graph, user_id):
        yield _line("fact", fact)
    for kind, read_page in _listings(graph, user_id, intent_horizon).items():
        async for each in every_item(read_page):
            yield _line(kind, each)
    for session in await store.read_sessions(graph, user_id):
        yield _line("session", session)
        async for label, item in _session_items(workspace, SessionKey(user_id, session.id)):
            yield _line(label.lower(), item, session_id=session.id)
    yield json.dumps({"type": "end"}) + "\n"


def _listings(graph: Graph, user_id: str, horizon: str) -> dict[str, Callable[[str | None], Awaitable[Page[Any]]]]:
    """By the type of their lines. Each takes a cursor."""
    return {
        "entity": lambda at: list_entities(graph, MemoryEntityFilter(user_id=user_id, cursor=at)),
        "association": lambda at: read_associations(graph, AssociationFilter(user_id=user_id, cursor=at)),
        "summary": lambda at: read_summaries(graph, SummaryFilter(user_id=user_id, cursor=at)),
        "memory_session": lambda at: sessions.read_sessions(graph, MemorySessionFilter(user_id=user_id, cursor=at)),
        "synthesis": lambda at: sessions.read_syntheses(graph, SynthesisFilter(user_id=user_id, cursor=at)),
        "intent": lambda at: read_intents(graph, IntentFilter(user_id=user_id, cursor=at), horizon),
    }


def _line(kind: str, item: BaseModel, **more: Any) -> str:
    return json.dumps({"type": kind, **more, **item.model_dump(mode="json")}) + "\n"


async def _session_items(workspace: Workspace, key: SessionKey) -> AsyncIterator[tuple[str, BaseModel]]:
    for label, shown in SESSION_ITEMS.items():
        after = [""]
        while rows := await store.read_items(workspace.graph, key.node_id, label, after=after):
            links = await links_of(workspace, rows)
            for row in rows:
                yield label, shown(row, links)
            after = rows[-1]["sort_key"]
