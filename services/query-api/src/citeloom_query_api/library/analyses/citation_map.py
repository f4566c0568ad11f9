"""Who cites whom within the library."""

from fastapi import APIRouter
from pydantic import BaseModel

from citeloom_common.graph.queries import queries_beside
from citeloom_domain.research.ontology import CitationIntent
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.statements import PaperName
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
router = APIRouter(tags=["analyses"])


class Cited(BaseModel):
    paper_id: str
    intent: CitationIntent


class Citer(BaseModel):
    paper: PaperName
    cites: list[Cited]


@router.get("/citation-map")
async def get_citation_map(handle: Readable, paging: Paged) -> Page[Citer]:
    """Each of the library's papers, with those of the library that it cites."""
    rows = await handle.graph.read(QUERIES["citation_map"], hidden=await hidden_sources(handle), **paging.parameters)
    return paging.page(rows, Citer.model_validate)
