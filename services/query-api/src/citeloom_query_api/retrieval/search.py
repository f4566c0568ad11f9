"""Search by meaning and by keywords together. The index finds, and the graph decides."""

import asyncio
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citeloom_common.embedding.sparse import query_vector
from citeloom_common.graph.queries import queries_beside
from citeloom_common.jobs.job import Cause
from citeloom_common.stores import Workspace
from citeloom_common.vectors.index import Hit
from citeloom_domain.grouping import batches
from citeloom_domain.parsed import Box
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.base.fields import SourceId
from citeloom_query_api.library.catalogue.labels import LabelFilter, Narrowed, narrow
from citeloom_query_api.retrieval.rankers.fusion import fuse

QUERIES = queries_beside(__file__)
MAX_QUERY_LENGTH = 10_000
MAX_RESULTS = 200
MAX_DOCUMENT_FILTERS = 1000
# Each ranking is read this much deeper than asked, so that a passage good in both can rise.
EXTRA_CANDIDATES = 50
Year = Annotated[int, Field(ge=0, le=9999)]


class SearchRequest(LabelFilter):
    # A misspelt filter must not silently widen the search.
    model_config = ConfigDict(extra="forbid")

    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUERY_LENGTH)]
    k: int = Field(10, ge=1, le=MAX_RESULTS)
    document_ids: list[SourceId] | None = Field(None, max_length=MAX_DOCUMENT_FILTERS)
    year_from: Year | None = Field(None, description="Inclusive. A bound leaves out documents with no year.")
    year_to: Year | None = Field(None, description="Inclusive.")

    @model_validator(mode="after")
    def _years_in_order(self) -> Self:
        if self.year_from is not None and self.year_to is not None and self.year_from > self.year_to:
            raise ValueError("year_from is after year_to")
        return self


class SearchHit(BaseModel):
    text: str
    score: float
    document_id: str
    page: int
    chunk_id: str
    kind: str
    heading: str | None
    start: int
    end: int
    box: Box | None = Field(description="Left, top, right and bottom, in points from the page's top left corner.")
    filename: str
    title: str | None
    year: int | None


class SearchResult(BaseModel):
    items: list[SearchHit]
    warnings: list[Cause] = Field(description="Why the search used keywords alone, if it did.")


async def search(workspace: Workspace, encoder: QueryEncoder, request: SearchRequest) -> SearchResult:
    depth = request.k + EXTRA_CANDIDATES
    if (source_ids := _among(await narrow(workspace, request), request.document_ids)) == []:
        return SearchResult(items=[], warnings=[])
    only: dict[str, Any] = {"source_ids": source_ids, **request.model_dump(include={"year_from", "year_to"})}
    meaning, sparse = await asyncio.gather(
        encoder.encode(request.query), _by_keywords(workspace, request.query, depth, only)
    )
    dense = [] if isinstance(meaning, Cause) else await workspace.vectors.search(meaning, depth, **only)
    hits: list[SearchHit] = []
    for batch in batches(fuse(dense, sparse), request.k):
        rows = await workspace.graph.rows(QUERIES["read_hits"], hits=[candidate._asdict() for candidate in batch])
        hits += map(SearchHit.model_validate, rows)
        if len(hits) >= request.k:
            break
    return SearchResult(items=hits[: request.k], warnings=[meaning] if isinstance(meaning, Cause) else [])


async def _by_keywords(workspace: Workspace, query: str, depth: int, only: dict[str, Any]) -> list[Hit]:
    keywords = query_vector(query)
    return await workspace.vectors.search(keywords, depth, **only) if keywords.indices else []


def _among(workspace: Workspace, asked: list[str] | None) -> list[str] | None:
    if not isinstance(workspace, Narrowed):
        return asked
    return sorted(workspace.document_ids if asked is None else workspace.document_ids.intersection(asked))
