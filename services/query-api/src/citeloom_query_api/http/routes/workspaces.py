"""Routes for workspaces themselves."""

import re

from fastapi import APIRouter, Response

from citeloom_common.stores import Workspace
from citeloom_domain.ids import WORKSPACE_NAME
from citeloom_query_api.context import Context, CorrelationId, Ready
from citeloom_query_api.http.access.callers import AnyCaller, Readable
from citeloom_query_api.jobs import announce, replay, wait_for_erasure
from citeloom_query_api.paging import Page, Paging
from citeloom_query_api.problems import RETRY_AFTER, Problem, invalid, not_found
from citeloom_query_api.workspaces import registry
from citeloom_query_api.workspaces.registry import WorkspaceInfo

router = APIRouter(prefix="/v1/workspaces", tags=["workspaces"])


@router.get("")
async def list_workspaces(context: Ready, caller: AnyCaller, paging: Paging) -> Page[WorkspaceInfo]:
    query = registry.QUERIES["list_workspaces"]
    rows = await context.stores.graph.rows(query, scope=caller.scope, **paging.parameters)
    return paging.page(rows, WorkspaceInfo.model_validate)


@router.put("/{workspace}", responses={201: {"model": WorkspaceInfo, "description": "Created"}})
async def create_workspace(
    workspace: str, context: Ready, caller: AnyCaller, request_id: CorrelationId, response: Response
) -> WorkspaceInfo:
    """Create the workspace if it is absent."""
    caller.require(workspace, write=True)
    if not re.fullmatch(WORKSPACE_NAME, workspace):
        raise invalid("A workspace's name is 1 to 63 letters, digits, - or _, and starts with a letter or digit.")
    handle = context.stores.workspace(workspace)
    if existing := await registry.find_workspace(handle):
        return existing
    handle.disk.require_room()
    # An erasure that failed would bar the name for good.
    await replay(handle, context.stores.queue, registry.ERASURE_JOB, request_id)
    await _wait_for_erasure(context, handle)
    created = await registry.create_workspace(handle)
    if created is None:
        detail = "A workspace of this name is still being erased or imported."
        raise Problem(409, "erasure_pending", detail, RETRY_AFTER)
    response.status_code = 201
    return created


@router.get("/{workspace}")
async def get_workspace(handle: Readable) -> WorkspaceInfo:
    if info := await registry.find_workspace(handle):
        return info
    raise not_found("workspace")


@router.delete("/{workspace}", status_code=204, responses={202: {"description": "Hidden, and still being erased"}})
async def delete_workspace(workspace: str, context: Ready, caller: AnyCaller, request_id: CorrelationId) -> Response:
    """Erase the workspace and all that it holds. The erasure goes on if the caller leaves or the server restarts."""
    caller.require(workspace, write=True)
    caller.require_all_users()
    handle = context.stores.workspace(workspace)
    handle.disk.prepare_deletion()
    await announce(context.stores.queue, await registry.begin_erasure(handle, request_id))
    return Response(status_code=204 if await _wait_for_erasure(context, handle) else 202)


async def _wait_for_erasure(context: Context, handle: Workspace) -> bool:
    return await wait_for_erasure(context, handle, registry.ERASURE_JOB, lambda: registry.is_erasing(handle))
