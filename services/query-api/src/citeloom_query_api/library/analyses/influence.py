"""The citation graph: who cites whom, which papers matter most, and which of those the library lacks."""

import asyncio
from collections import Counter

import rustworkx
from pydantic import BaseModel, Field

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.ontology import CitationIntent
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.papers.model import PaperName
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)
# Scores that differ by less are rounding noise, which must not decide the order.
SCORE_DIGITS = 6
MIN_WANTED_CITATIONS = 2


class Influence(BaseModel):
    paper: PaperName
    pagerank: float
    citations: int = Field(description="From the library's papers.")


class WantedPaper(PaperName):
    authors: list[str] | None
    venue: str | None
    doi: str | None
    arxiv_id: str | None
    cited_by: list[str]
    relied_on: int = Field(description="How many of those cite it as more than background.")


class Cited(BaseModel):
    paper_id: str
    intent: CitationIntent


class Citer(BaseModel):
    paper: PaperName
    cites: list[Cited]


async def read_citation_map(workspace: Workspace, paging: Paging) -> Page[Citer]:
    rows = await visible_rows(workspace, QUERIES["citation_map"], **paging.parameters)
    return paging.page(rows, Citer.model_validate)


async def rank_papers(workspace: Workspace, paging: Paging, with_stubs: bool = False) -> Page[Influence]:
    scores, citations = await _read_influence(workspace, with_stubs)
    page = paging.of(sorted(scores, key=lambda each: (-scores[each], each)))
    papers = [PaperName(**row["paper"]) for row in await workspace.graph.rows(QUERIES["name_papers"], ids=page.items)]
    items = [Influence(paper=paper, pagerank=scores[paper.id], citations=citations[paper.id]) for paper in papers]
    return Page(items=items, next_cursor=page.next_cursor)


@cached
async def _read_influence(workspace: Workspace, with_stubs: bool) -> tuple[dict[str, float], Counter[str]]:
    rows = await visible_rows(workspace, QUERIES["citation_graph"], with_stubs=with_stubs)
    citations = Counter(cited for row in rows for cited in row["cited_ids"])
    return await asyncio.to_thread(_pagerank, rows, with_stubs), citations


def _pagerank(rows: list[Row], with_stubs: bool) -> dict[str, float]:
    ids = sorted({row["id"] for row in rows} | {cited for row in rows for cited in row["cited_ids"] if with_stubs})
    graph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    index = dict(zip(ids, graph.add_nodes_from(ids), strict=True))
    edges = [(index[row["id"]], index[cited]) for row in rows for cited in row["cited_ids"] if cited in index]
    graph.add_edges_from_no_data(edges)
    return {graph[node]: round(score, SCORE_DIGITS) for node, score in rustworkx.pagerank(graph).items()}


@cached
async def find_wanted_papers(workspace: Workspace, min_citations: int) -> list[WantedPaper]:
    rows = await visible_rows(workspace, QUERIES["wanted_papers"], min_citations=min_citations)
    return [WantedPaper.model_validate(row["paper"]) for row in rows]
