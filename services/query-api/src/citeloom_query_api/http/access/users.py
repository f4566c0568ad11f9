"""Whose memory a request may reach. It imports no framework, because the command line loads `fields` at each start."""

from collections.abc import Callable
from contextvars import ContextVar

# Raises unless the caller of the request in hand may reach that user. `admit` sets it before any parameter is read.
USER_GUARD: ContextVar[Callable[[str], None] | None] = ContextVar("user_guard", default=None)


def within_reach(user_id: str) -> str:
    """The validator of `UserId`. Memory is found only by a user's id, so this one check guards every route."""
    if guard := USER_GUARD.get():
        guard(user_id)
    return user_id
