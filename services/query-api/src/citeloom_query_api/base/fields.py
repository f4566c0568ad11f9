"""Types that several request bodies share."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Annotated

from pydantic import AfterValidator, Field

# Raises unless the caller of the current request may reach that user. `admit` sets it before parameters are read.
USER_GUARD: ContextVar[Callable[[str], None] | None] = ContextVar("user_guard", default=None)


def _within_reach(user_id: str) -> str:
    """The validator of `UserId`. Memory is found only by a user's id, so this one check guards every route."""
    if guard := USER_GUARD.get():
        guard(user_id)
    return user_id


MAX_ID_LENGTH = 100
# Any constraint also makes pydantic refuse half a surrogate pair, on which the Neo4j driver fails.
SourceId = Annotated[str, Field(max_length=MAX_ID_LENGTH)]
MAX_NAME_LENGTH = 300
# Where a person names nobody on the command line.
DEFAULT_USER = "me"
# Where a request names nobody. It is no valid id, so it has no memory and can be given none.
NOBODY = ""
# Every user's id that a caller sends must have this type, which refuses a user whom the caller's key does not reach.
UserId = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_within_reach)]
# It is a step of a path, so it has no slash and is more than dots.
SessionId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"^[^/]*[^/.][^/]*$")]
