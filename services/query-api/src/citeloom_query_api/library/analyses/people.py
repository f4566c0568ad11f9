"""Who works with whom, and where."""

import asyncio
from collections.abc import Sequence

import rustworkx
from pydantic import BaseModel, Field

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.results import EntityRef
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.library.analyses.influence import SCORE_DIGITS
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.entities import require_entity
from citeloom_query_api.library.papers.model import PaperName
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)


class Bridge(BaseModel):
    author: EntityRef
    betweenness: float = Field(description="The share of shortest co-author paths that pass through them.")
    is_only_link: bool = Field(description="Whether their group would fall apart without them.")
    paper_ids: list[str]


class Group(BaseModel):
    authors: list[EntityRef]
    paper_ids: list[str]
    isolated: bool = Field(description="Whether it shares no author with the largest group.")
    cites_others: int = 0
    cited_by_others: int = 0


class Affiliation(BaseModel):
    institution: EntityRef
    first_year: int | None
    last_year: int | None
    papers: list[PaperName]


class AffiliationHistory(BaseModel, title="History"):
    author: EntityRef
    affiliations: list[Affiliation]


async def _coauthors(workspace: Workspace) -> "rustworkx.PyGraph[Row, None]":
    rows = await visible_rows(workspace, QUERIES["coauthor_graph"])
    graph: rustworkx.PyGraph[Row, None] = rustworkx.PyGraph(multigraph=False)
    index = dict(zip((row["author"]["id"] for row in rows), graph.add_nodes_from(rows), strict=True))
    pairs = [(row["author"]["id"], other) for row in rows for other in row["coauthor_ids"] if other in index]
    # The members of a very large team have no edges of their own, and are joined to another of its authors.
    teams = {paper_id: row["author"]["id"] for row in rows if row["coauthor_ids"] for paper_id in row["paper_ids"]}
    pairs += [(row["author"]["id"], teams[each]) for row in rows for each in row["paper_ids"] if each in teams]
    graph.add_edges_from_no_data([(index[first], index[second]) for first, second in pairs if first != second])
    return graph


@cached
async def find_bridges(workspace: Workspace) -> list[Bridge]:
    graph = await _coauthors(workspace)
    scores = await asyncio.to_thread(rustworkx.betweenness_centrality, graph)
    only_links = rustworkx.articulation_points(graph)
    bridges = [
        Bridge(**graph[node], betweenness=round(score, SCORE_DIGITS), is_only_link=node in only_links)
        for node, score in scores.items()
        if score > 0 and len(graph[node]["paper_ids"]) > 1
    ]
    return sorted(bridges, key=lambda bridge: (-bridge.betweenness, bridge.author.name))


async def page_of_groups(workspace: Workspace, paging: Paging) -> Page[Group]:
    """Citations across groups are counted only for those on the page."""
    page = paging.of(await find_groups(workspace))
    counts = await _citations_across(workspace, tuple(tuple(group.paper_ids) for group in page.items))
    page.items = [group.model_copy(update=row) for group, row in zip(page.items, counts, strict=True)]
    return page


@cached
async def _citations_across(workspace: Workspace, groups: Sequence[Sequence[str]]) -> list[Row]:
    return await workspace.graph.rows(QUERIES["citations_across"], groups=list(map(list, groups)))


@cached
async def find_groups(workspace: Workspace) -> list[Group]:
    graph = await _coauthors(workspace)
    components = sorted(map(sorted, rustworkx.connected_components(graph)), key=lambda nodes: (-len(nodes), nodes))
    return [_group([graph[node] for node in nodes], rank) for rank, nodes in enumerate(components)]


def _group(rows: list[Row], rank: int) -> Group:
    authors = sorted((EntityRef(**row["author"]) for row in rows), key=lambda author: author.name)
    paper_ids = sorted({each for row in rows for each in row["paper_ids"]})
    return Group(authors=authors, paper_ids=paper_ids, isolated=rank > 0)


async def read_affiliations(workspace: Workspace, author: str) -> AffiliationHistory:
    entity = await require_entity(workspace.graph, author, "Author")
    rows = await visible_rows(workspace, QUERIES["affiliation_history"], id=entity.id)
    return AffiliationHistory(author=entity.ref, affiliations=list(map(Affiliation.model_validate, rows)))
