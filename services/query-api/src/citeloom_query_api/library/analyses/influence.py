"""Which papers matter most to the library, and which of those it lacks."""

import asyncio
from collections import Counter
from typing import Annotated

import rustworkx
from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.statements import PaperName
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
# Scores that differ by less are rounding noise, which must not decide the order.
SCORE_DIGITS = 6
router = APIRouter(tags=["analyses"])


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


@router.get("/influence")
async def rank_papers(handle: Readable, paging: Paged, with_stubs: bool = False) -> Page[Influence]:
    """By PageRank over citations. With `with_stubs`, works that are only cited are ranked too."""
    scores, citations = await cached(handle, _read_influence, with_stubs)
    page = paging.of(sorted(scores, key=lambda each: (-scores[each], each)))
    papers = [PaperName(**row["paper"]) for row in await handle.graph.rows(QUERIES["name_papers"], ids=page.items)]
    items = [Influence(paper=paper, pagerank=scores[paper.id], citations=citations[paper.id]) for paper in papers]
    return Page(items=items, next_cursor=page.next_cursor)


async def _read_influence(workspace: Workspace, with_stubs: bool) -> tuple[dict[str, float], Counter[str]]:
    hidden = await hidden_sources(workspace)
    rows = await workspace.graph.rows(QUERIES["citation_graph"], with_stubs=with_stubs, hidden=hidden)
    citations = Counter(cited for row in rows for cited in row["cited_ids"])
    return await asyncio.to_thread(_pagerank, rows, with_stubs), citations


def _pagerank(rows: list[Row], with_stubs: bool) -> dict[str, float]:
    ids = sorted({row["id"] for row in rows} | {cited for row in rows for cited in row["cited_ids"] if with_stubs})
    graph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    index = dict(zip(ids, graph.add_nodes_from(ids), strict=True))
    edges = [(index[row["id"]], index[cited]) for row in rows for cited in row["cited_ids"] if cited in index]
    graph.add_edges_from_no_data(edges)
    return {graph[node]: round(score, SCORE_DIGITS) for node, score in rustworkx.pagerank(graph).items()}


@router.get("/wanted-papers")
async def list_wanted_papers(
    handle: Readable, paging: Paged, min_citations: Annotated[int, Query(ge=1, le=1_000_000)] = 2
) -> Page[WantedPaper]:
    """Works that several of the library's papers cite, and that it does not hold."""
    return paging.of(await cached(handle, _read_wanted, min_citations))


async def _read_wanted(workspace: Workspace, min_citations: int) -> list[WantedPaper]:
    hidden = await hidden_sources(workspace)
    rows = await workspace.graph.rows(QUERIES["wanted_papers"], min_citations=min_citations, hidden=hidden)
    return [WantedPaper.model_validate(row["paper"]) for row in rows]
