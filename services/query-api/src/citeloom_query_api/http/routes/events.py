"""Progress as server-sent events. They are read from the graph, so any replica can serve them and none is lost."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.http.events.feeds import DocumentFeed, Feed, WorkspaceFeed
from citeloom_query_api.http.events.watcher import following
from citeloom_query_api.library.documents.records import read_properties

# Proxies close a connection that is silent for long.
KEEP_ALIVE_SECONDS = 15.0
RESPONSES: dict[int | str, dict[str, object]] = {200: {"content": {"text/event-stream": {}}}}

router = APIRouter(tags=["status"])


# These are dependencies, so that a refusal has its status, and a stream's place is freed however it ends.
async def _document_feed(
    handle: Readable, document_id: str, context: Ready, caller: AnyCaller, last_event_id: Annotated[int, Header()] = 0
) -> AsyncIterator[Feed]:
    await read_properties(handle, document_id)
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
    return _respond(feed)


@router.get("/events", responses=RESPONSES, response_class=StreamingResponse)
async def follow_workspace(feed: Annotated[Feed, Depends(_workspace_feed)]) -> EventSourceResponse:
    """A `document` whenever one changes, and the `status` whenever that does. The stream has no end."""
    return _respond(feed)


def _respond(feed: Feed) -> EventSourceResponse:
    return EventSourceResponse(_events(feed), headers={"Cache-Control": "no-cache", "X-Accel-Buffering": "no"})


async def _events(feed: Feed) -> AsyncIterator[bytes]:
    is_last = False
    while not is_last:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await feed.has_news.wait()
        is_last = feed.has_ended
        yield feed.take() or (b"" if is_last else format_sse_event(comment="waiting"))
