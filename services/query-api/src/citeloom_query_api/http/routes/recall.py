"""The recall route."""

from fastapi import APIRouter

from citeloom_query_api.base.redaction import redact, redaction_warnings
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.retrieval.model import Recalled, RecallRequest
from citeloom_query_api.retrieval.recall import recall
from citeloom_query_api.retrieval.scope import RetrievalScope

router = APIRouter(tags=["recall"])


@router.post("/recall")
async def recall_context(handle: Readable, context: Ready, request: RecallRequest) -> Recalled:
    """What matters for a query, from the user's memory and the library, as one block within the token budget."""
    request = await redact(request, context.settings)
    scope = RetrievalScope(handle, request.user_id, request.documents)
    options = request.model_dump(include={"token_budget", "k", "rewrite", "asked_at"})
    recalled = await recall(context, scope, request.query, **options)
    recalled.warnings += redaction_warnings(request.query)
    return recalled
