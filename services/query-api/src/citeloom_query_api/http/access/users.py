"""Which user a request names, on the routes of other programs' protocols. Their clients often have no field for one."""

from typing import Annotated

from fastapi import Depends, Header, Request
from pydantic import TypeAdapter, ValidationError

from citeloom_domain.fields import NOBODY, UserId
from citeloom_query_api.base.problems import Problem, invalid
from citeloom_query_api.http.access.callers import Caller

USER_HEADER = "X-Citeloom-User"
# Open WebUI sends it when its ENABLE_FORWARD_USER_INFO_HEADERS is set.
OPEN_WEBUI_HEADER = "X-OpenWebUI-User-Id"
USER_ID: TypeAdapter[str] = TypeAdapter(UserId)
# Each is a place in the request, and the id that it gives.
NamedUsers = list[tuple[str, str]]


async def _in_path_and_headers(
    request: Request,
    own: Annotated[list[str] | None, Header(alias=USER_HEADER, description="Whose memory it is, in UTF-8.")] = None,
    forwarded: Annotated[list[str] | None, Header(alias=OPEN_WEBUI_HEADER, description="The same.")] = None,
) -> NamedUsers:
    named_users = [("the path", request.path_params["user_id"])] if "user_id" in request.path_params else []
    for header, values in ((USER_HEADER, own), (OPEN_WEBUI_HEADER, forwarded)):
        named_users += [(header, _as_utf8(header, value)) for value in values or ()]
    return named_users


InPathAndHeaders = Annotated[NamedUsers, Depends(_in_path_and_headers)]


def _as_utf8(header: str, value: str) -> str:
    """The server reads headers as Latin-1, which would make "zoë" another user than she is in a path or a body."""
    try:
        return value.encode("latin-1").decode()
    except UnicodeError:
        raise invalid(f"{header}: must be UTF-8.") from None


def user_named(caller: Caller, named_users: NamedUsers) -> str:
    """The one user that these name, or else the key's own, or else NOBODY."""
    if len({user_id for _, user_id in named_users}) > 1:
        places = ", ".join(dict.fromkeys(place for place, _ in named_users))
        raise Problem(422, "conflicting_users", f"The request names more than one user, in: {places}.")
    if not named_users:
        return caller.user_id or NOBODY
    place, user_id = named_users[0]
    try:
        return USER_ID.validate_python(user_id)
    except ValidationError as error:
        raise invalid(f"The user in {place}: {error.errors()[0]['msg']}") from None
