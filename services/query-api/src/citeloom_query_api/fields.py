"""Types that several request bodies share."""

from typing import Annotated

from pydantic import Field

MAX_ID_LENGTH = 100
# Any constraint also makes pydantic refuse half a surrogate pair, on which the Neo4j driver fails.
SourceId = Annotated[str, Field(max_length=MAX_ID_LENGTH)]
MAX_NAME_LENGTH = 300
# Where a person or a program names nobody.
DEFAULT_USER = "me"
UserId = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
# It is a step of a path, so it has no slash and is more than dots.
SessionId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"^[^/]*[^/.][^/]*$")]
