"""Routes for a user's memory as a whole."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from citeloom_domain.memory.goals import decay_horizon
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.dependencies import Paged, Ready, Whose
from citeloom_query_api.http.memory_changes import DELETION, Changes, status_of_deletion
from citeloom_query_api.http.user_export import export_user
from citeloom_query_api.memory import users
from citeloom_query_api.memory.graph import MemoryGraph, MemoryGraphRequest, read_memory_graph

JSON_LINES = "application/jsonl"
router = APIRouter(prefix="/memory", tags=["memory"])


@router.get("/graph")
async def get_memory_graph(
    handle: Readable, context: Ready, wanted: Annotated[MemoryGraphRequest, Query()]
) -> MemoryGraph:
    return await read_memory_graph(handle.graph, wanted, context.clock())


@router.get("/users")
async def list_users(handle: Readable, caller: AnyCaller, paging: Paged) -> Page[users.User]:
    """Those who have sent episodes. It needs a key for all users."""
    caller.require_all_users()
    return await users.page_of_users(handle.graph, paging)


@router.get("/export", response_class=StreamingResponse, responses={200: {"content": {JSON_LINES: {}}}})
async def export_memory(handle: Readable, context: Ready, whose: Whose) -> StreamingResponse:
    """A line for each episode, fact with its history, entity, session and item of a session."""
    horizon = decay_horizon(context.settings, context.clock())
    return StreamingResponse(export_user(handle, whose.user_id, horizon), media_type=JSON_LINES)


@router.delete("", **DELETION)
async def erase_memory(unit: Changes, whose: Whose) -> Response:
    """Erases one user's episodes, facts, entities and sessions from every store."""
    return status_of_deletion(await unit.apply(partial(users.erase_user, user_id=whose.user_id)))
