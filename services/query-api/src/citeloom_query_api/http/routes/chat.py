"""Routes for chat."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from citeloom_common.errors import CapReached, ModelFailed, StoreDown
from citeloom_common.llm.streaming import Delta
from citeloom_common.records.episodes import lock_memory
from citeloom_domain.fields import MAX_NAME_LENGTH, ShortText
from citeloom_domain.memory import keys
from citeloom_query_api.answering.chat import buffer
from citeloom_query_api.answering.chat.model import ChatReply, ChatRequest, Kept, Progress, RetrievedContext, Turn
from citeloom_query_api.answering.chat.pipeline import Chat, after_storing, begin_chat
from citeloom_query_api.base.problems import Problem, as_problem
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.body_limit import read_json
from citeloom_query_api.http.dependencies import CorrelationId, InQuery, Ready
from citeloom_query_api.http.openapi import json_body
from citeloom_query_api.http.routes.memory import Changes
from citeloom_query_api.http.turn_task import in_own_task
from citeloom_query_api.memory.requests import OfUser
from citeloom_query_api.memory.unit_of_work import Change, UnitOfWork

# The rest are the provider's fault. None is a 503, which a client would send again by itself.
STATUSES = {"context_too_long": 413, "content_filtered": 422, "token_cap_reached": 429, "model_throttled": 429}
IdempotencyKey = Annotated[
    str | None, Header(max_length=MAX_NAME_LENGTH, description="In place of the message's `id`.")
]
Events = asyncio.Queue[ServerSentEvent | None]

router = APIRouter(prefix="/chat", tags=["chat"])


class OfChatSession(OfUser):
    session_id: ShortText


class Turns(BaseModel):
    items: list[Turn]


async def _begun(
    request: Request,
    handle: Readable,
    caller: AnyCaller,
    context: Ready,
    request_id: CorrelationId,
    idempotency_key: IdempotencyKey = None,
) -> Chat:
    """Before any stream begins, so that a refusal has its status."""
    wanted = (await read_json(request, ChatRequest)).with_defaults(context.settings)
    if not (wanted.read_only or caller.may_write):
        raise Problem(403, "read_only_key", "This key may only read, so its chat must be `read_only`.")
    kept: Kept = "nowhere" if not caller.may_write else "buffer" if wanted.read_only else "memory"
    if kept != "nowhere":
        handle.disk.require_room()
    chat = await begin_chat(UnitOfWork(handle, context, request_id), wanted, kept, idempotency_key)
    try:
        await chat.store_attachments()
    except (StoreDown, Problem) as error:
        raise after_storing(problem_of(error), chat.repository) from error
    return chat


Begun = Annotated[Chat, Depends(_begun)]


async def _events(chat: Begun) -> AsyncIterator[Events]:
    async def turn(tell: Callable[[ServerSentEvent], None]) -> None:
        tell(ServerSentEvent(event="done", data=await chat.answer(lambda progress: tell(_event_of(progress)))))

    async with in_own_task(turn, partial(_error_event, chat), "chat/stream") as events:
        yield events


def _error_event(chat: Chat, error: Exception) -> ServerSentEvent:
    """The status has been sent, so the stream itself must tell."""
    return ServerSentEvent(event="error", data=after_storing(problem_of(error), chat.repository).details())


def _event_of(progress: Progress) -> ServerSentEvent:
    if isinstance(progress, RetrievedContext):
        return ServerSentEvent(event="recalled", data=progress)
    return ServerSentEvent(event="delta" if isinstance(progress, Delta) else "retract", data=asdict(progress))


def problem_of(error: Exception) -> Problem:
    if isinstance(error, ModelFailed | CapReached):
        return Problem(STATUSES.get(error.code, 502), error.code, error.message)
    return as_problem(error)


@router.post("", openapi_extra=json_body(ChatRequest))
async def send_message(chat: Begun) -> ChatReply:
    """The main model's reply, from what is recalled and the session's last turns. Both turns are stored."""
    try:
        return await chat.answer()
    except (ModelFailed, CapReached, StoreDown, Problem) as error:
        raise after_storing(problem_of(error), chat.repository) from error


@router.post("/stream", response_class=EventSourceResponse, openapi_extra=json_body(ChatRequest))
async def stream_reply(events: Annotated[Events, Depends(_events)]) -> AsyncIterator[ServerSentEvent]:
    """`recalled`, a `delta` for each piece of text, and then `done`, or an `error` with problem details."""
    while event := await events.get():
        yield event


@router.get("/buffer")
async def read_buffer(handle: Readable, context: Ready, whose: InQuery[OfChatSession]) -> Turns:
    """The session's last turns, oldest first, from which the next reply is shown as many as fit."""
    limit = context.settings.chat_buffer_turns
    return Turns(items=await buffer.last_turns(handle.graph, whose.user_id, whose.session_id, limit))


@router.delete("/buffer", status_code=204, response_class=Response)
async def clear_buffer(unit: Changes, whose: InQuery[OfChatSession]) -> None:
    """Erases the session's read-only turns. The others are episodes, and are erased as such."""
    user = keys.user_key(whose.user_id)

    async def clear(change: Change) -> None:
        if await lock_memory(change.transaction, user):
            await buffer.trim(change.transaction, user, whose.session_id, keep=0)

    await unit.run(clear)
