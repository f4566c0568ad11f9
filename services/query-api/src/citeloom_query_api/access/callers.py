"""What a caller may do. Routes get their workspace only through `Readable` or `Writable`."""

import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from citeloom_common.ids import WORKSPACE_NAME
from citeloom_common.stores import Workspace
from citeloom_query_api.access.keys import EVERY_WORKSPACE, Key, find_key
from citeloom_query_api.context import Context, Ready
from citeloom_query_api.problems import Problem, not_found
from citeloom_query_api.workspaces.registry import find_workspace

# In a request's state, the caller of the request that it serves. Only code in this process can set it.
ADMITTED = "citeloom.admitted"
CHALLENGE = {"WWW-Authenticate": "Bearer"}
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Caller:
    scope: str
    may_write: bool
    key: Key | None = None

    def require(self, workspace: str, *, write: bool) -> None:
        # Not found rather than forbidden, so that a key does not learn which other workspaces exist.
        if self.scope not in (EVERY_WORKSPACE, workspace):
            raise not_found("workspace")
        if write and not self.may_write:
            raise Problem(403, "read_only_key", "This key may only read.")


async def identify(context: Ready, credentials: Credentials) -> Caller:
    """A key that is sent is always held to its scope, on loopback too."""
    if credentials is None:
        if context.settings.keys_required:
            detail = "Send a key as `Authorization: Bearer KEY`. `citeloom keys create` makes one."
            raise Problem(401, "key_required", detail, CHALLENGE)
        return Caller(EVERY_WORKSPACE, may_write=True)
    key = await find_key(context.stores.graph, credentials.credentials)
    if key is None:
        raise Problem(401, "invalid_key", "The key is unknown or was revoked.", CHALLENGE)
    return Caller(key.scope, key.access == "write", key)


async def admit(request: Request, context: Ready, credentials: Credentials) -> Caller:
    """The framework runs a dependency once for a request. A stream checks its key again by `identify`, at no charge."""
    caller: Caller | None = request.scope["state"].get(ADMITTED)
    if caller:
        return caller
    caller = await identify(context, credentials)
    if key := caller.key:
        limit = context.settings.requests_per_minute if key.requests_per_minute is None else key.requests_per_minute
        context.rate_limits.charge(key.id, limit, context.clock())
    return caller


AnyCaller = Annotated[Caller, Depends(admit)]


async def open_workspace(context: Context, caller: Caller, name: str, *, write: bool) -> Workspace:
    caller.require(name, write=write)
    workspace = context.stores.workspace(name)
    if not re.fullmatch(WORKSPACE_NAME, name) or not await find_workspace(workspace):
        raise not_found("workspace")
    return workspace


async def _readable(workspace: str, context: Ready, caller: AnyCaller) -> Workspace:
    return await open_workspace(context, caller, workspace, write=False)


async def _writable(workspace: str, context: Ready, caller: AnyCaller) -> Workspace:
    return await open_workspace(context, caller, workspace, write=True)


Readable = Annotated[Workspace, Depends(_readable)]
Writable = Annotated[Workspace, Depends(_writable)]
