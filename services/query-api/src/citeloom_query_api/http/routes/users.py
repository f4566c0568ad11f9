"""Routes for all of one user."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from citeloom_domain.memory.goals import decay_horizon
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.dependencies import Paged, Ready
from citeloom_query_api.http.memory_changes import DELETION, status_of_deletion
from citeloom_query_api.memory import users
from citeloom_query_api.memory.requests import Whose
from citeloom_query_api.memory.unit_of_work import Changes

JSON_LINES = "application/jsonl"
router = APIRouter(prefix="/memory", tags=["memory"])


@router.get("/users")
async def list_users(handle: Readable, caller: AnyCaller, paging: Paged) -> Page[users.User]:
    """Those who have sent episodes. It needs a key for all users."""
    caller.require_all_users()
    return paging.page(
        await handle.graph.rows(users.QUERIES["list_users"], **paging.parameters), users.User.model_validate
    )


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {JSON_LINES: {}}}})
async def export_memory(handle: Readable, context: Ready, whose: Whose) -> StreamingResponse:
    """A line for each episode, fact with its history, entity, session and item of a session."""
    horizon = decay_horizon(context.settings, context.clock())
    return StreamingResponse(users.export_user(handle, whose.user_id, horizon), media_type=JSON_LINES)


@router.delete("", **DELETION)
async def erase_memory(changer: Changes, whose: Whose) -> Response:
    """Erases one user's episodes, facts, entities and sessions from every store."""
    return status_of_deletion(await changer.apply(partial(users.erase_user, user_id=whose.user_id)))
