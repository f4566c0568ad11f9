"""Routes for papers."""

from fastapi import APIRouter

from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.http.label_filter import Filtered
from citeloom_query_api.library.papers.model import Paper, PaperSummary
from citeloom_query_api.library.papers.records import page_of_papers, read_paper

router = APIRouter(prefix="/papers", tags=["papers"])


@router.get("")
async def list_papers(handle: Filtered, paging: Paged, in_library: bool = True) -> Page[PaperSummary]:
    """With `in_library=false`: the works that are cited but that the library lacks, which are in no collection."""
    return await page_of_papers(handle, paging, in_library=in_library)


@router.get("/{paper_id}")
async def get_paper(handle: Readable, paper_id: str) -> Paper:
    """The id of a stub that has become a library paper, or the other way round, gives the paper as it is now."""
    return await read_paper(handle, paper_id)
