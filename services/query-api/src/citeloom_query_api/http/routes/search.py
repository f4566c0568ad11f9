"""The search route."""

from fastapi import APIRouter

from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.library.visibility import narrow
from citeloom_query_api.retrieval.model import SearchRequest, SearchResult
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.search import search

router = APIRouter(tags=["search"])


@router.post("/search")
async def search_library(handle: Readable, context: Ready, request: SearchRequest) -> SearchResult:
    """Passages by meaning and keywords, best first, each with its page and box."""
    scope = RetrievalScope(
        await narrow(handle, request),
        document_ids=None if request.document_ids is None else frozenset(request.document_ids),
        year_from=request.year_from,
        year_to=request.year_to,
    )
    return (await search(context.encoder, scope, request.query, request.k)).as_result()
