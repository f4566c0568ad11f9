"""Types for what callers send: ids, labels and times, with their limits."""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

# Raises unless the current request's caller may reach that user. The API sets it before it reads parameters.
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
# Leaves room to count back or forward from any time that is accepted.
YEARS = range(1000, 9000)


def _in_range(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(f"the year must be from {YEARS.start} to {YEARS.stop - 1}")
    return moment


def not_blank(text: str) -> str:
    if text.isspace():
        raise ValueError("must not be blank")
    return text


Moment = Annotated[AwareDatetime, AfterValidator(_in_range)]
# For a time whose offset says nothing. Neo4j refuses an offset of more than 18 hours, which RFC 3339 allows.
Instant = Annotated[Moment, AfterValidator(lambda moment: moment.astimezone(UTC))]
ShortText = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(not_blank)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")
