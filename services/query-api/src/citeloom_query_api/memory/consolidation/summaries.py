"""Summaries of every kind, and the communities that some describe, of a user's memory or of the library."""

from typing import Literal

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.fields import Instant
from citeloom_domain.memory import keys
from citeloom_domain.memory.summaries import Summary, SummaryKind
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found, required
from citeloom_query_api.memory.facts import require_visible
from citeloom_query_api.memory.requests import OfUserOrLibrary, PageRequest, owner_key, owner_parameters

QUERIES = queries_beside(__file__)
MemberType = Literal["episode", "document", "concept", "entity", "paper"]
# By the start of a node's id, where that is not the type's own name.
MEMBER_TYPES = {"doc": "document", "thing": "entity"}


class SummaryFilter(OfUserOrLibrary, PageRequest):
    kind: SummaryKind | None = None
    since: Instant | None = Field(None, description="Only those that end at or after this time.")
    until: Instant | None = Field(None, description="Only those that begin at or before this time.")


class OwnerPage(OfUserOrLibrary, PageRequest):
    pass


class CommunityFilter(OwnerPage):
    level: int | None = Field(None, ge=0, le=1, description="0 is fine. 1 is coarse, and holds those of 0.")


class Community(BaseModel):
    id: str
    level: int
    size: int = Field(description="How many episodes or documents it holds.")
    parent_id: str | None
    title: str | None = Field(description="Its summary's. One with a single source has neither.")
    summary: Summary | None

    @classmethod
    def of(cls, row: Row) -> "Community":
        summary = Summary.of(row) if row["summary_json"] else None
        return cls.model_validate(row | {"summary": summary, "title": summary and summary.title})


class Member(BaseModel):
    id: str = Field(description="As the other routes show it.")
    type: MemberType
    community_id: str = Field(description="Its community of level 0.")

    @classmethod
    def of(cls, row: Row) -> "Member":
        kind = row["sort_key"][0].partition("_")[0]
        return cls.model_validate(row | {"type": MEMBER_TYPES.get(kind, kind)})


class CommunityInFull(Community):
    children: list[Community] = Field(description="The largest first.")
    members: list[Member] = Field(description="A page of them. At level 1, those of its children.")
    next_cursor: str | None


async def read_summaries(graph: Graph, wanted: SummaryFilter) -> Page[Summary]:
    owner = owner_key(wanted.user_id)
    whose = {"owner_id": keys.owner_id(owner), "prefix": keys.summary_id(owner, "")}
    filters = wanted.model_dump(include={"kind", "since", "until"})
    return await wanted.paging.read(graph, QUERIES["list_summaries"], Summary.of, **whose, **filters)


async def read_summary(graph: Graph, summary_id: str, user_id: str | None) -> Summary:
    require_visible(summary_id, "summary", user_id, "summary")
    owner_id = keys.owner_id(keys.owner_of(summary_id))
    return Summary.of(required(await graph.first(QUERIES["read_summary"], owner_id=owner_id, id=summary_id), "summary"))


async def read_communities(graph: Graph, wanted: CommunityFilter) -> Page[Community]:
    whose = owner_parameters(wanted.user_id)
    return await wanted.paging.read(graph, QUERIES["list_communities"], Community.of, level=wanted.level, **whose)


async def read_community(graph: Graph, community_id: str, wanted: OwnerPage) -> CommunityInFull:
    require_visible(community_id, "community", wanted.user_id, "community")
    paging, owner_id = wanted.paging, keys.owner_id(keys.owner_of(community_id))
    family = await graph.read(QUERIES["read_family"], owner_id=owner_id, id=community_id)
    if not family:
        raise not_found("community")
    community, *children = map(Community.of, family)
    fine_ids = [each.id for each in (community, *children) if each.level == 0]
    members = await paging.read(graph, QUERIES["list_members"], Member.of, ids=fine_ids)
    return CommunityInFull(**dict(community), children=children, members=members.items, next_cursor=members.next_cursor)
