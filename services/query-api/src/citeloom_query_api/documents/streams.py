"""Progress as server-sent events. They are read from the graph, so any replica can serve them and none is lost."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Annotated, Protocol

from fastapi import APIRouter, Header
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic import BaseModel

from citeloom_common.errors import StoreDown
from citeloom_common.jobs.job import UNFINISHED
from citeloom_common.stores import Workspace
from citeloom_query_api.access.callers import Credentials, Readable, identify, open_workspace
from citeloom_query_api.context import Context, Ready
from citeloom_query_api.documents.library import QUERIES, Document, find_properties, read_properties
from citeloom_query_api.problems import Problem
from citeloom_query_api.workspaces.status import Status, read_status

POLL_SECONDS = 0.25
# Proxies close a connection that is silent for long.
KEEP_ALIVE_SECONDS = 15.0
# A change is stamped when its transaction begins and seen when it commits, so each poll looks back this far.
OVERLAP_MS = 5000
RESPONSES: dict[int | str, dict[str, object]] = {200: {"content": {"text/event-stream": {}}}}

router = APIRouter(tags=["status"])


class _Feed(Protocol):
    ended: bool

    async def poll(self) -> list[bytes]: ...


class _DocumentFeed:
    def __init__(self, workspace: Workspace, document_id: str, last_step: int) -> None:
        self.ended = False
        self._workspace = workspace
        self._id = document_id
        self._last_step = last_step

    async def poll(self) -> list[bytes]:
        properties = await find_properties(self._workspace, self._id)
        if properties is None:
            self.ended = True
            return [format_sse_event(event="deleted", data_str="{}")]
        document = Document.of(properties)
        events = [_event("step", step, step.number) for step in document.history if step.number > self._last_step]
        self._last_step = document.history[-1].number
        self.ended = document.status not in UNFINISHED
        return [*events, _event("document", document)] if self.ended else events


class _WorkspaceFeed:
    def __init__(self, workspace: Workspace) -> None:
        self.ended = False
        self._workspace = workspace
        self._since: int | None = None
        self._sent: set[tuple[str, int]] = set()
        self._status: Status | None = None

    async def poll(self) -> list[bytes]:
        # The status is read first and sent last, so that "nothing pending" follows the last document's end.
        status = await read_status(self._workspace)
        row = await self._workspace.graph.one(QUERIES["changed_documents"], since=self._since, overlap_ms=OVERLAP_MS)
        recent = {(properties["id"], properties["changed_at"]): properties for properties in row["documents"]}
        events = [_event("document", Document.of(recent[key])) for key in recent if key not in self._sent]
        if status != self._status:
            events.append(_event("status", status))
        self._since, self._sent, self._status = row["now"], set(recent), status
        return events


@router.get("/documents/{document_id}/events", responses=RESPONSES, response_class=StreamingResponse)
async def follow_document(
    handle: Readable,
    document_id: str,
    context: Ready,
    credentials: Credentials,
    last_event_id: Annotated[int, Header()] = 0,
) -> EventSourceResponse:
    """A `step` for each entry of the history, then the finished `document`, or `deleted`."""
    await read_properties(handle, document_id)
    return _respond(_stream(_DocumentFeed(handle, document_id, last_event_id), handle, context, credentials))


@router.get("/events", responses=RESPONSES, response_class=StreamingResponse)
async def follow_workspace(handle: Readable, context: Ready, credentials: Credentials) -> EventSourceResponse:
    """A `document` whenever one changes, and the `status` whenever that does. The stream has no end."""
    return _respond(_stream(_WorkspaceFeed(handle), handle, context, credentials))


async def _stream(
    feed: _Feed, workspace: Workspace, context: Context, credentials: Credentials
) -> AsyncIterator[bytes]:
    last_sent = time.monotonic()
    while not context.closing.is_set():
        try:
            # A stream must not outlive its key or its workspace.
            await open_workspace(context, await identify(context, credentials), workspace.name, write=False)
            events = await feed.poll()
        except StoreDown:
            events = []
        except Problem:
            return
        if events or time.monotonic() - last_sent > KEEP_ALIVE_SECONDS:
            last_sent = time.monotonic()
            yield b"".join(events) or format_sse_event(comment="waiting")
        if feed.ended:
            return
        await asyncio.sleep(POLL_SECONDS)


def _respond(stream: AsyncIterator[bytes]) -> EventSourceResponse:
    return EventSourceResponse(stream, headers={"Cache-Control": "no-cache", "X-Accel-Buffering": "no"})


def _event(name: str, data: BaseModel, number: int | None = None) -> bytes:
    return format_sse_event(event=name, data_str=data.model_dump_json(), id=None if number is None else str(number))
