"""Routes for workspaces themselves."""

import re

from fastapi import APIRouter, Response

from citeloom_common.stores import Workspace
from citeloom_domain.ids import WORKSPACE_NAME
from citeloom_query_api.base import workspaces
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.jobs import announce, replay, wait_for_erasure
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import RETRY_AFTER, Problem, invalid, required
from citeloom_query_api.base.workspaces import WorkspaceInfo
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.http.dependencies import CorrelationId, Paged, Ready

router = APIRouter(prefix="/v1/workspaces", tags=["workspaces"])


@router.get("")
async def list_workspaces(context: Ready, caller: AnyCaller, paging: Paged) -> Page[WorkspaceInfo]:
    return await workspaces.page_of_workspaces(context.stores.graph, paging, caller.scope)


@router.put("/{workspace}", responses={201: {"model": WorkspaceInfo, "description": "Created"}})
async def create_workspace(
    workspace: str, context: Ready, caller: AnyCaller, request_id: CorrelationId, response: Response
) -> WorkspaceInfo:
    """Create the workspace if it is absent."""
    caller.require(workspace, write=True)
    if not re.fullmatch(WORKSPACE_NAME, workspace):
        raise invalid("A workspace's name is 1 to 63 letters, digits, - or _, and starts with a letter or digit.")
    handle = context.stores.workspace(workspace)
    if existing := await workspaces.find_workspace(handle):
        return existing
    handle.disk.require_room()
    # A failed erasure is retried, since it would block the name for ever.
    await replay(handle, context.stores.queue, workspaces.ERASURE_JOB, request_id)
    await _wait_for_erasure(context, handle)
    created = await workspaces.create_workspace(handle)
    if created is None:
        detail = "A workspace of this name is still being erased or imported."
        raise Problem(409, "erasure_pending", detail, RETRY_AFTER)
    response.status_code = 201
    return created


@router.get("/{workspace}")
async def get_workspace(handle: Readable) -> WorkspaceInfo:
    return required(await workspaces.find_workspace(handle), "workspace")


@router.delete("/{workspace}", status_code=204, responses={202: {"description": "Hidden, and still being erased"}})
async def delete_workspace(workspace: str, context: Ready, caller: AnyCaller, request_id: CorrelationId) -> Response:
    """Erase the workspace and all that it holds. The erasure goes on if the caller leaves or the server restarts."""
    caller.require(workspace, write=True)
    caller.require_all_users()
    handle = context.stores.workspace(workspace)
    handle.disk.prepare_deletion()
    await announce(context.stores.queue, await workspaces.begin_erasure(handle, request_id))
    return Response(status_code=204 if await _wait_for_erasure(context, handle) else 202)


async def _wait_for_erasure(context: Context, handle: Workspace) -> bool:
    return await wait_for_erasure(context, handle, workspaces.ERASURE_JOB, lambda: workspaces.is_erasing(handle))
