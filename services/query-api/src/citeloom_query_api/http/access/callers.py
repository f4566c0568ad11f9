"""What a caller may do. Routes get their workspace only through `Readable` or `Writable`, and a user as a `UserId`."""

import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from citeloom_common.records.api_keys import EVERY_WORKSPACE, SECRET_PREFIX, Key, find_key
from citeloom_common.stores import Workspace
from citeloom_domain.fields import USER_GUARD
from citeloom_domain.ids import WORKSPACE_NAME
from citeloom_domain.memory.keys import LIBRARY, user_key
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.problems import Problem, not_found
from citeloom_query_api.base.workspaces import find_workspace
from citeloom_query_api.http.access.rate_limits import RateLimits
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.http.errors import OPENAI_TAG

# In a request's state, the caller of the request that it serves. Only code in this process can set it.
ADMITTED = "citeloom.admitted"
CHALLENGE = {"WWW-Authenticate": "Bearer"}
Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Caller:
    scope: str
    may_write: bool
    key: Key | None = None

    @property
    def all_users(self) -> bool:
        return self.key is None or self.key.all_users

    @property
    def user_id(self) -> str | None:
        """The user to whom the key is bound."""
        return self.key.user_id if self.key else None

    @property
    def owners(self) -> list[str] | None:
        """For a list that spans users: the owner keys whose rows the caller may see, or None for all."""
        if self.all_users:
            return None
        return [LIBRARY, user_key(self.user_id)] if self.user_id else [LIBRARY]

    def require(self, workspace: str, *, write: bool) -> None:
        # Not found rather than forbidden, so that a key does not learn which other workspaces exist.
        if self.scope not in (EVERY_WORKSPACE, workspace):
            raise not_found("workspace")
        if write and not self.may_write:
            raise Problem(403, "read_only_key", "This key may only read.")

    def require_user(self, user_id: str) -> None:
        if user_id != self.user_id:
            self.require_all_users()

    def require_all_users(self) -> None:
        if self.all_users:
            return
        if self.user_id:
            raise Problem(403, "one_user_key", f"This key reaches the memory of “{self.user_id}” alone.")
        detail = "This key reaches no user's memory. `citeloom keys create` takes `--user ID` or `--all-users`."
        raise Problem(403, "library_only_key", detail)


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
    """The framework runs a dependency once for a request."""
    caller: Caller | None = request.scope["state"].get(ADMITTED)
    if caller is None:
        caller = await identify(context, None if _is_placeholder(request, context, credentials) else credentials)
        _charge(request.app.state.rate_limits, context, caller)
    USER_GUARD.set(caller.require_user)
    return caller


def _is_placeholder(request: Request, context: Context, credentials: Credentials) -> bool:
    """OpenAI's clients always send some key. Where none is needed, one that is not Citeloom's is passed over."""
    is_foreign = credentials is not None and not credentials.credentials.startswith(SECRET_PREFIX)
    return is_foreign and OPENAI_TAG in request.scope["route"].tags and not context.settings.keys_required


def _charge(rate_limits: RateLimits, context: Context, caller: Caller) -> None:
    if key := caller.key:
        limit = context.settings.requests_per_minute if key.requests_per_minute is None else key.requests_per_minute
        rate_limits.charge(key.id, limit, context.clock())


AnyCaller = Annotated[Caller, Depends(admit)]


async def open_workspace(context: Context, caller: Caller, name: str, *, write: bool) -> Workspace:
    caller.require(name, write=write)
    workspace = context.stores.workspace(name)
    if not re.fullmatch(WORKSPACE_NAME, name) or not await find_workspace(workspace):
        raise not_found("workspace")
    return workspace


async def _readable(workspace: str, context: Ready, caller: AnyCaller) -> Workspace:
    return await open_workspace(context, caller, workspace, write=False)


async def _writable(request: Request, workspace: str, context: Ready, caller: AnyCaller) -> Workspace:
    handle = await open_workspace(context, caller, workspace, write=True)
    if request.method == "DELETE":
        handle.disk.prepare_deletion()
    else:
        handle.disk.require_room()
    return handle


Readable = Annotated[Workspace, Depends(_readable)]
Writable = Annotated[Workspace, Depends(_writable)]
