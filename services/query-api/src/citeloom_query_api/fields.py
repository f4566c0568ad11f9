"""Types that several request bodies share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from citeloom_query_api.http.access.users import within_reach

MAX_ID_LENGTH = 100
# Any constraint also makes pydantic refuse half a surrogate pair, on which the Neo4j driver fails.
SourceId = Annotated[str, Field(max_length=MAX_ID_LENGTH)]
MAX_NAME_LENGTH = 300
# Where a person names nobody on the command line.
DEFAULT_USER = "me"
# Where a request names nobody. It is no valid id, so it has no memory and can be given none.
NOBODY = ""
# Every user's id that a caller sends must have this type, which refuses a user whom the caller's key does not reach.
UserId = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(within_reach)]
# It is a step of a path, so it has no slash and is more than dots.
SessionId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"^[^/]*[^/.][^/]*$")]
