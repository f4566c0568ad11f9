"""`/chat/completions` and `/models`, so that a workspace's or a user's address is a base URL for any OpenAI client."""

import asyncio
import json
import math
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from citeloom_common.llm.relaying import Json, NotRelayed
from citeloom_domain.fields import UserId
from citeloom_query_api.answering.chat.pipeline import NO_MODEL
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.access.users import InPathAndHeaders, user_named
from citeloom_query_api.http.body_limit import read_json
from citeloom_query_api.http.completions.completion import Completion
from citeloom_query_api.http.completions.model import CompletionRequest, ListedModel, ModelList
from citeloom_query_api.http.dependencies import CorrelationId, Ready
from citeloom_query_api.http.errors import OPENAI_TAG, openai_error
from citeloom_query_api.http.events.feeds import UNBUFFERED
from citeloom_query_api.http.openapi import json_body
from citeloom_query_api.http.routes.chat import problem_of
from citeloom_query_api.http.turn_task import in_own_task
from citeloom_query_api.memory.unit_of_work import UnitOfWork

EVENT_STREAM = "text/event-stream"
REDACTED_HEADER = "X-Citeloom-Redacted"
NOT_STORED_HEADER = "X-Citeloom-Not-Stored"
# The model's JSON, then any problem, and None last.
Answers = asyncio.Queue[Json | Problem | None]
COMPLETION: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"application/json": {}, EVENT_STREAM: {}}}},
    "openapi_extra": json_body(CompletionRequest),
}


async def _api_version(_: Annotated[str | None, Query(alias="api-version", description="Ignored.")] = None) -> None:
    """Clients that are set up for Azure add it to every request."""


router = APIRouter(tags=[OPENAI_TAG], dependencies=[Depends(_api_version)])


async def _completion(
    request: Request,
    handle: Readable,
    caller: AnyCaller,
    named_users: InPathAndHeaders,
    context: Ready,
    request_id: CorrelationId,
) -> Completion:
    wanted = await read_json(request, CompletionRequest)
    user_id = user_named(caller, [*named_users, *wanted.named_users])
    if context.models is None:
        # OpenAI's status for a model that does not exist. Its clients would send a 409 or a 503 again.
        raise Problem(404, NO_MODEL.code, NO_MODEL.message)
    read_only = context.settings.chat_read_only if wanted.citeloom.read_only is None else wanted.citeloom.read_only
    may_store = caller.may_write and not read_only
    if may_store and user_id:
        handle.disk.require_room()
    return Completion(UnitOfWork(handle, context, request_id), context.models, wanted, user_id, may_store)


Begun = Annotated[Completion, Depends(_completion)]


async def _answers(completion: Begun) -> AsyncIterator[Answers]:
    async with in_own_task(completion.run, _problem, "chat/completions") as answers:
        yield answers


Answering = Annotated[Answers, Depends(_answers)]


def _problem(error: Exception) -> Json | Problem:
    return _refusal(error) if isinstance(error, NotRelayed) else problem_of(error)


def _refusal(error: NotRelayed) -> Problem:
    """A fault in the caller's request stays a 400. The provider's 401 is not about the caller's key, so it is a 502."""
    failure = error.failure
    if failure.is_invalid_request or failure.fault_of_request:
        # Programs look for OpenAI's own code, and shorten their history when they see it.
        code = "context_length_exceeded" if error.code == "context_too_long" else error.code
        return Problem(400, code, error.message)
    seconds = math.ceil(failure.retry_after or 0)
    wait = {"Retry-After": str(seconds)} if seconds > 0 else None
    return Problem(429 if failure.is_throttled else 502, error.code, error.message, wait)


@router.post("/chat/completions", **COMPLETION)
async def create_completion(completion: Begun, answers: Answering) -> Response:
    """OpenAI's route, with what is recalled added to the request. Only the new turn is stored."""
    first = await answers.get()
    if isinstance(first, Problem):
        raise first
    headers: dict[str, str] = {NOT_STORED_HEADER: completion.unstored} if completion.unstored else {}
    if completion.redacted:
        headers[REDACTED_HEADER] = ", ".join(completion.redacted)
    if completion.request.stream:
        return StreamingResponse(_events(first, answers), media_type=EVENT_STREAM, headers=UNBUFFERED | headers)
    # It has come when the reply is stored.
    await answers.get()
    return Response(json.dumps(first), media_type="application/json", headers=headers)


@router.post("/users/{user_id}/chat/completions", **COMPLETION)
async def create_completion_for_user(user_id: UserId, completion: Begun, answers: Answering) -> Response:
    """The same, with this user's memory."""
    return await create_completion(completion, answers)


async def _events(answer: Json | Problem | None, answers: Answers) -> AsyncIterator[str]:
    while isinstance(answer, dict):
        yield f"data: {json.dumps(answer)}\n\n"
        answer = await answers.get()
    yield f"data: {json.dumps(openai_error(answer)) if answer else '[DONE]'}\n\n"


@router.get("/models")
async def list_models(_: Readable, context: Ready) -> ModelList:
    """The configured model, or none."""
    return ModelList(data=[ListedModel(id=context.models.main_model)] if context.models else [])


@router.get("/users/{user_id}/models")
async def list_models_for_user(user_id: UserId, handle: Readable, context: Ready) -> ModelList:
    """The same, for a client whose base URL is a user's."""
    return await list_models(handle, context)
