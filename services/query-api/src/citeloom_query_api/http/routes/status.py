"""Routes for a workspace's progress and its failed work.

Events are read from the graph, so any replica can serve them and none is lost.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel, Field

from citeloom_domain.fields import SourceId, Strict
from citeloom_query_api.base import status
from citeloom_query_api.base.jobs import replay
from citeloom_query_api.base.paging import MAX_LIMIT, Page
from citeloom_query_api.http.access.callers import AnyCaller, Readable, Writable
from citeloom_query_api.http.dependencies import CorrelationId, Paged, Ready
from citeloom_query_api.http.events.feeds import UNBUFFERED, DocumentFeed, Feed, WorkspaceFeed
from citeloom_query_api.http.events.watcher import following
from citeloom_query_api.library.documents.records import read_properties

# Proxies close a connection that is silent for long.
KEEP_ALIVE_SECONDS = 15.0
RESPONSES: dict[int | str, dict[str, object]] = {200: {"content": {"text/event-stream": {}}}}

router = APIRouter(tags=["status"])


class Replay(Strict):
    ids: list[SourceId] | None = Field(None, max_length=MAX_LIMIT, description="Leave out to replay them all.")


class Replayed(BaseModel):
    replayed: list[str]


@router.get("/status")
async def get_status(handle: Readable) -> status.WorkspaceStatus:
    return await status.read_status(handle)


@router.get("/dead-letters")
async def list_dead_letters(handle: Readable, caller: AnyCaller, paging: Paged) -> Page[status.DeadLetter]:
    """Work that used up its attempts, or whose input was bad. A user's is shown to a key that reaches them."""
    return await status.page_of_dead_letters(handle, paging, caller.owners)


@router.post("/dead-letters/replay", status_code=202)
async def replay_dead_letters(
    handle: Writable, caller: AnyCaller, context: Ready, request_id: CorrelationId, body: Replay | None = None
) -> Replayed:
    """Queue failed work again, at the stage where it failed."""
    failed = await status.dead_letter_ids(handle, caller.owners)
    ids = sorted(failed) if body is None or body.ids is None else [each for each in body.ids if each in failed]
    return Replayed(replayed=[each for each in ids if await replay(handle, context.stores.queue, each, request_id)])


# These are dependencies, so that a refusal has its status, and a stream's place is freed however it ends.
async def _document_feed(
    handle: Readable, document_id: str, context: Ready, caller: AnyCaller, last_event_id: Annotated[int, Header()] = 0
) -> AsyncIterator[Feed]:
    await read_properties(handle.graph, document_id)
    feed = DocumentFeed(caller.key.id if caller.key else None, document_id, last_event_id)
    with following(context, handle, feed):
        yield feed


async def _workspace_feed(handle: Readable, context: Ready, caller: AnyCaller) -> AsyncIterator[Feed]:
    feed = WorkspaceFeed(caller.key.id if caller.key else None)
    with following(context, handle, feed):
        yield feed


@router.get("/documents/{document_id}/events", responses=RESPONSES, response_class=StreamingResponse)
async def follow_document(feed: Annotated[Feed, Depends(_document_feed)]) -> EventSourceResponse:
    """A `step` for each entry of the history, then the finished `document`, or `deleted`."""
    return EventSourceResponse(_events(feed), headers=UNBUFFERED)


@router.get("/events", responses=RESPONSES, response_class=StreamingResponse)
async def follow_workspace(feed: Annotated[Feed, Depends(_workspace_feed)]) -> EventSourceResponse:
    """A `document` whenever one changes, and the `status` whenever that does. The stream has no end."""
    return EventSourceResponse(_events(feed), headers=UNBUFFERED)


async def _events(feed: Feed) -> AsyncIterator[bytes]:
    is_last = False
    while not is_last:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await feed.has_news.wait()
        is_last = feed.has_ended
        yield feed.take() or (b"" if is_last else format_sse_event(comment="waiting"))
