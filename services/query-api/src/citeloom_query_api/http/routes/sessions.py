"""Routes for sessions."""

import uuid
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Query, Response

from citeloom_common.graph.store import Row
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.stores import Workspace
from citeloom_domain.fields import UserId
from citeloom_query_api.answering.sessions import model, news, store
from citeloom_query_api.answering.sessions.items import (
    asked_question,
    entries_for,
    insight_of,
    put_on_list,
    reading_of,
    save_insight,
)
from citeloom_query_api.answering.sessions.links import Links, links_of
from citeloom_query_api.answering.sessions.model import Session, SessionKey
from citeloom_query_api.base.paging import Page, first_page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.base.redaction import redact
from citeloom_query_api.http.access.callers import AnyCaller, Readable, Writable
from citeloom_query_api.http.dependencies import Paged, Ready
from citeloom_query_api.library.papers.records import require_paper_id

T = TypeVar("T")
NO_CONTENT: dict[str, Any] = {"status_code": 204, "response_class": Response}
Since = Annotated[model.Moment | None, Query(description="With an offset. By default, the session's `last_visit`.")]
router = APIRouter(prefix="/sessions", tags=["sessions"])


async def _whose(
    caller: AnyCaller,
    user_id: Annotated[UserId | None, Query(description="By default the key's user, or else no user.")] = None,
) -> str | None:
    """Every key of a workspace can read the sessions that have no user, so one user's key never lands there."""
    return user_id or caller.user_id


WhoseSession = Annotated[str | None, Depends(_whose)]


async def _existing(handle: Readable, session_id: str, user_id: WhoseSession) -> SessionKey:
    key = SessionKey(user_id, session_id)
    await store.require_session(handle.graph, key)
    return key


Existing = Annotated[SessionKey, Depends(_existing)]


async def _retitle(workspace: Workspace, key: SessionKey, title: str | None) -> Session:
    async def nothing(_: store.SessionWriter) -> None:
        pass

    await store.change_session(workspace.graph, key, nothing, title=title)
    return await store.require_session(workspace.graph, key)


async def _page(
    workspace: Workspace,
    key: SessionKey,
    label: store.Label,
    shown: Callable[[Row, Links], T],
    paging: Paged,
    item_id: str | None = None,
) -> Page[T]:
    rows = await store.read_items(workspace.graph, key.node_id, label, id=item_id, **paging.parameters)
    links = await links_of(workspace, rows)
    return paging.page(rows, lambda row: shown(row, links))


@router.post("", status_code=201)
async def create_session(
    handle: Writable, caller: AnyCaller, context: Ready, new: model.NewSession | None = None
) -> Session:
    """Asking with a new `session_id` makes one too. An id that exists gives that session."""
    new = await redact(new or model.NewSession(), context.settings)
    return await _retitle(handle, SessionKey(new.user_id or caller.user_id, new.id or uuid.uuid4().hex), new.title)


@router.get("")
async def list_sessions(handle: Readable, paging: Paged, user_id: WhoseSession) -> Page[Session]:
    """One user's, the latest first."""
    return paging.of(await store.read_sessions(handle.graph, user_id))


@router.get("/{session_id}")
async def get_session(handle: Readable, key: Existing) -> Session:
    return await store.require_session(handle.graph, key)


@router.patch("/{session_id}")
async def rename_session(handle: Writable, key: Existing, context: Ready, change: model.SessionChange) -> Session:
    change = await redact(change, context.settings)
    return await _retitle(handle, key, change.title)


@router.delete("/{session_id}", **NO_CONTENT)
async def delete_session(handle: Writable, key: Existing) -> None:
    """With its questions, insights and reading list."""
    await store.delete_session(handle.graph, key)


@router.get("/{session_id}/questions")
async def list_questions(handle: Readable, key: Existing, paging: Paged) -> Page[model.AskedQuestion]:
    return await _page(handle, key, "Question", asked_question, paging)


@router.post("/{session_id}/insights", status_code=201)
async def create_insight(handle: Writable, key: Existing, context: Ready, new: model.NewInsight) -> model.Insight:
    """It is linked to the methods, datasets, papers and authors that it names."""
    new = await redact(new, context.settings)
    insight_id = await save_insight(handle, key, new, load_vocabulary(context.settings.vocabulary_file))
    for insight in (await _page(handle, key, "Insight", insight_of, first_page(1), insight_id)).items:
        return insight
    raise not_found("session")


@router.get("/{session_id}/insights")
async def list_insights(handle: Readable, key: Existing, paging: Paged) -> Page[model.Insight]:
    return await _page(handle, key, "Insight", insight_of, paging)


@router.delete("/{session_id}/insights/{insight_id}", **NO_CONTENT)
async def delete_insight(handle: Writable, key: Existing, insight_id: str) -> None:
    if not await store.read_items(handle.graph, key.node_id, "Insight", id=insight_id):
        raise not_found("insight")
    await store.delete_item(handle.graph, key, insight_id)


@router.get("/{session_id}/reading-list")
async def get_reading_list(handle: Readable, key: Existing, paging: Paged) -> Page[model.Reading]:
    return await _page(handle, key, "Reading", reading_of, paging)


@router.put("/{session_id}/reading-list/{paper_id}")
async def put_on_reading_list(
    handle: Writable, key: Existing, context: Ready, paper_id: str, change: model.ReadingChange | None = None
) -> model.Reading:
    """Adds a paper, or changes its note or whether it has been read."""
    paper_id = await require_paper_id(handle, paper_id)
    await put_on_list(handle, key, paper_id, await redact(change or model.ReadingChange(), context.settings))
    for entry in await entries_for(handle, key, paper_id):
        return entry
    raise not_found("paper")


@router.delete("/{session_id}/reading-list/{paper_id}", **NO_CONTENT)
async def take_off_reading_list(handle: Writable, key: Existing, paper_id: str) -> None:
    entries = await entries_for(handle, key, paper_id)
    if not entries:
        raise not_found("paper")
    for entry in entries:
        await store.delete_item(handle.graph, key, entry.id)


@router.get("/{session_id}/news")
async def get_news(handle: Readable, key: Existing, paging: Paged, since: Since = None) -> Page[model.Arrival]:
    """Documents added since a time. Those that name or cite what the session is about come first."""
    since = since or (await store.require_session(handle.graph, key)).last_visit
    return paging.of(await news.read_news(handle, since, await news.interests(handle, key.node_id)))
