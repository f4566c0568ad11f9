"""Routes for asking."""

from collections.abc import AsyncIterator
from typing import Annotated

import structlog
from fastapi import APIRouter, Depends
from fastapi.sse import EventSourceResponse, ServerSentEvent

from citeloom_common.stores import Workspace
from citeloom_domain.errors import CiteloomError
from citeloom_query_api.answering.answers import Answer, AskRequest, Step
from citeloom_query_api.answering.ask.pipeline import ask
from citeloom_query_api.base.problems import as_problem
from citeloom_query_api.base.workspaces import require_changeable
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.library.visibility import narrow

router = APIRouter(prefix="/ask", tags=["ask"])
log = structlog.get_logger()


async def _allowed(handle: Readable, caller: AnyCaller, request: AskRequest) -> AskRequest:
    """Asking only reads, but a session is written to. A key that is bound to a user asks as that user."""
    if request.session_id:
        caller.require(handle.name, write=True)
        handle.disk.require_room()
        await require_changeable(handle)
    return request.model_copy(update={"user_id": request.user_id or caller.user_id})


Allowed = Annotated[AskRequest, Depends(_allowed)]


async def _narrowed(handle: Readable, request: Allowed) -> Workspace:
    return await narrow(handle, request)


Asked = Annotated[Workspace, Depends(_narrowed)]


@router.post("")
async def ask_question(handle: Asked, context: Ready, request: Allowed) -> Answer:
    """A short answer made of facts, each with its page and quote, and the queries that found them."""
    (answer,) = [each async for each in ask(context, handle, request) if isinstance(each, Answer)]
    return answer


@router.post("/stream", response_class=EventSourceResponse)
async def stream_answer(handle: Asked, context: Ready, request: Allowed) -> AsyncIterator[ServerSentEvent]:
    """A `step` for each stage of the work, and then the `answer`, or an `error` with problem details."""
    try:
        async for each in ask(context, handle, request):
            yield ServerSentEvent(event="step" if isinstance(each, Step) else "answer", data=each)
    except Exception as error:
        # The status has been sent, so the stream itself must tell.
        if not isinstance(error, CiteloomError):
            log.exception("request.failed", path="ask/stream")
        yield ServerSentEvent(event="error", data=as_problem(error).details())
