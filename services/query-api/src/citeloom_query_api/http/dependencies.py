"""What a route gets by annotating a parameter. The caller and the workspace come from `access.callers`."""

from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request

from citeloom_common.errors import StoreDown
from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.paging import DEFAULT_LIMIT, MAX_CURSOR_LENGTH, MAX_LIMIT, Paging
from citeloom_query_api.memory.requests import OfUser, OfUserOrLibrary

T = TypeVar("T")


async def _prepared_context(request: Request) -> Context:
    context: Context = request.app.state.context
    if not context.prepared.is_set():
        raise StoreDown("The server is waiting for its stores.")
    return context


async def _correlation_id(request: Request) -> str:
    return str(request.state.correlation_id)


async def _paging(
    cursor: Annotated[str | None, Query(max_length=MAX_CURSOR_LENGTH)] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = DEFAULT_LIMIT,
) -> Paging:
    return Paging(cursor, limit)


Ready = Annotated[Context, Depends(_prepared_context)]
CorrelationId = Annotated[str, Depends(_correlation_id)]
Paged = Annotated[Paging, Depends(_paging)]
NameOrId = Annotated[str, Query(min_length=1, max_length=MAX_NAME_LENGTH, description="A name, an alias or an id.")]
OptionalName = Annotated[str | None, Query(min_length=1, max_length=MAX_NAME_LENGTH)]
# A model whose fields are query parameters.
InQuery = Annotated[T, Query()]
Whose = InQuery[OfUser]
WhoseOrShared = InQuery[OfUserOrLibrary]
