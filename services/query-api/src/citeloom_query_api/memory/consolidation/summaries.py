"""Routes for summaries of every kind."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.summaries import Summary, SummaryKind
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.memory.facts import require_visible, users_of
from citeloom_query_api.memory.requests import Instant, OfUserOrLibrary, PageRequest, WhoseOrShared

QUERIES = queries_beside(__file__)
router = APIRouter(prefix="/summaries", tags=["consolidation"])


class SummaryFilter(OfUserOrLibrary, PageRequest):
    kind: SummaryKind | None = None
    since: Instant | None = Field(None, description="Only those that end at or after this time.")
    until: Instant | None = Field(None, description="Only those that begin at or before this time.")


async def read_summaries(graph: Graph, wanted: SummaryFilter) -> Page[Summary]:
    paging, owner = Paging(wanted.cursor, wanted.limit), users_of(wanted.user_id)[-1]
    filters = wanted.model_dump(include={"kind", "since", "until"}) | paging.parameters
    query = QUERIES["list_summaries"]
    rows = await graph.read(query, owner_id=keys.owner_id(owner), prefix=summary_id(owner, ""), **filters)
    return paging.page(rows, Summary.of)


@router.get("")
async def list_summaries(handle: Readable, wanted: Annotated[SummaryFilter, Query()]) -> Page[Summary]:
    """One user's, or without a `user_id` the library's."""
    return await read_summaries(handle.graph, wanted)


@router.get("/{summary_id}")
async def get_summary(handle: Readable, summary_id: str, whose: WhoseOrShared) -> Summary:
    require_visible(summary_id, "summary", whose.user_id, "summary")
    owner_id = keys.owner_id(keys.owner_of(summary_id))
    rows = await handle.graph.read(QUERIES["read_summary"], owner_id=owner_id, id=summary_id)
    if not rows:
        raise not_found("summary")
    return Summary.of(rows[0])
