"""The search route."""

from fastapi import APIRouter

from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.retrieval.search import SearchRequest, SearchResult, search

router = APIRouter(tags=["search"])


@router.post("/search")
async def search_library(handle: Readable, context: Ready, request: SearchRequest) -> SearchResult:
    """Passages by meaning and keywords, best first, each with its page and box."""
    return await search(handle, context.encoder, request)
