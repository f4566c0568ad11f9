"""Routes for papers."""

from fastapi import APIRouter

from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.http.label_filter import Filtered
from citeloom_query_api.library.catalogue.labels import Narrowed
from citeloom_query_api.library.papers.model import Paper, PaperSummary
from citeloom_query_api.library.papers.records import QUERIES, find_paper_id, read_paper, summarise
from citeloom_query_api.library.visibility import hidden_sources

router = APIRouter(prefix="/papers", tags=["papers"])


@router.get("")
async def list_papers(handle: Filtered, paging: Paged, in_library: bool = True) -> Page[PaperSummary]:
    """With `in_library=false`: the works that are cited but that the library lacks, which are in no collection."""
    if isinstance(handle, Narrowed) and not in_library:
        return Page(items=[])
    parameters = {"in_library": in_library, "hidden": await hidden_sources(handle), **paging.parameters}
    return paging.page(await handle.graph.rows(QUERIES["list_papers"], **parameters), summarise)


@router.get("/{paper_id}")
async def get_paper(handle: Readable, paper_id: str) -> Paper:
    """The id of a stub that has become a library paper, or the other way round, gives the paper as it is now."""
    current_id = await find_paper_id(handle, paper_id)
    paper = await read_paper(handle, current_id, await hidden_sources(handle)) if current_id else None
    if paper is None:
        raise not_found("paper")
    return paper
