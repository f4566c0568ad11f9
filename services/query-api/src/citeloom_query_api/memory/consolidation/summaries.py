"""Summaries of every kind."""

from pydantic import Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_domain.fields import Instant
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.summaries import Summary, SummaryKind
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.facts import require_visible, users_of
from citeloom_query_api.memory.requests import OfUserOrLibrary, PageRequest

QUERIES = queries_beside(__file__)


class SummaryFilter(OfUserOrLibrary, PageRequest):
    kind: SummaryKind | None = None
    since: Instant | None = Field(None, description="Only those that end at or after this time.")
    until: Instant | None = Field(None, description="Only those that begin at or before this time.")


async def read_summaries(graph: Graph, wanted: SummaryFilter) -> Page[Summary]:
    paging, owner = wanted.paging, users_of(wanted.user_id)[-1]
    filters = wanted.model_dump(include={"kind", "since", "until"}) | paging.parameters
    query = QUERIES["list_summaries"]
    rows = await graph.read(query, owner_id=keys.owner_id(owner), prefix=summary_id(owner, ""), **filters)
    return paging.page(rows, Summary.of)


async def read_summary(graph: Graph, summary_id: str, user_id: str | None) -> Summary:
    require_visible(summary_id, "summary", user_id, "summary")
    owner_id = keys.owner_id(keys.owner_of(summary_id))
    rows = await graph.read(QUERIES["read_summary"], owner_id=owner_id, id=summary_id)
    if not rows:
        raise not_found("summary")
    return Summary.of(rows[0])
