"""MCP over streamable HTTP, under the same keys as every other route."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

import httpx
from fastapi import APIRouter, Query, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from citeloom import AsyncClient
from citeloom_common.settings import MEGABYTE
from citeloom_domain.fields import UserId
from citeloom_query_api.http.access.callers import ADMITTED, AnyCaller, Caller, Readable
from citeloom_query_api.http.access.users import InPathAndHeaders, user_named
from citeloom_query_api.http.body_limit import LARGE_BODY_MB, lift_body_limit
from citeloom_query_api.http.dependencies import CorrelationId
from citeloom_query_api.http.mcp_server.binding import Binding
from citeloom_query_api.http.openapi import JSON_OBJECT
from citeloom_query_api.http.telemetry import HEADER

CALL: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"application/json": {}}}}}

router = APIRouter(tags=["mcp"])


class _LeftTo(Response):
    """An answer that another ASGI app gives."""

    def __init__(self, app: ASGIApp) -> None:
        super().__init__()
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)


@router.post("/mcp", openapi_extra=JSON_OBJECT, **CALL)
async def call_mcp(
    request: Request,
    handle: Readable,
    caller: AnyCaller,
    request_id: CorrelationId,
    named_users: InPathAndHeaders,
    user_id: Annotated[UserId | None, Query(description="Whose memory the tools reach.")] = None,
) -> Response:
    """One JSON-RPC message of the Model Context Protocol. Past the key's check, errors are that protocol's too."""
    user_id = user_named(caller, [*named_users, ("`user_id`", user_id)] if user_id else named_users)
    lift_body_limit(request)
    transport = httpx.ASGITransport(partial(_as_caller, request.app, caller, request_id))
    # An outage is the host's to wait out, since it would give up on the tool first.
    client = AsyncClient(workspace=handle.name, patience=0, transport=transport)
    serve_request = await asyncio.to_thread(_load_server)
    return _LeftTo(partial(serve_request, Binding(client, user_id), LARGE_BODY_MB * MEGABYTE))


@router.post("/users/{user_id}/mcp", openapi_extra=JSON_OBJECT, **CALL)
async def call_mcp_for_user(
    request: Request,
    handle: Readable,
    caller: AnyCaller,
    request_id: CorrelationId,
    named_users: InPathAndHeaders,
    user_id: UserId,
) -> Response:
    """The same, with this user's memory."""
    return await call_mcp(request, handle, caller, request_id, named_users, user_id)


def _load_server() -> Callable[..., Awaitable[None]]:
    """The SDK takes over a second to import, which a server with no MCP client should not pay."""
    from citeloom_query_api.http.mcp_server import server

    server.build_server(is_local=False)
    return server.serve_request


async def _as_caller(app: ASGIApp, caller: Caller, request_id: str, scope: Scope, receive: Receive, send: Send) -> None:
    """A tool's own requests never leave the process. They have the caller's rights, and are not charged again."""
    headers = [*scope["headers"], (HEADER.lower().encode(), request_id.encode())]
    await app({**scope, "headers": headers, "state": {ADMITTED: caller}}, receive, send)
