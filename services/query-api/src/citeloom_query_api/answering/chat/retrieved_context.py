"""What is recalled for a turn: from memory and the library, and from the turn's own attachments."""

from collections.abc import Sequence

from citeloom_common.llm.models import CallContext
from citeloom_query_api.answering.chat.condenser import condense
from citeloom_query_api.answering.chat.model import STAGE, ChatRequest, RetrievedContext, Turn
from citeloom_query_api.answering.chat.turns import TurnRepository
from citeloom_query_api.base.redaction import redact
from citeloom_query_api.base.tokens import count_tokens
from citeloom_query_api.library.documents.records import Document
from citeloom_query_api.retrieval.packer import NOTHING, pack
from citeloom_query_api.retrieval.recall import recall
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.search import search

# A long message says what it wants at its start or its end, and the embedder reads little anyway.
QUERY_END_CHARACTERS = 500
ATTACHED_PASSAGES = 20


async def retrieve_context(
    repository: TurnRepository, request: ChatRequest, budget: int, shown: Sequence[Turn], attached: Sequence[Document]
) -> RetrievedContext:
    context, workspace = repository.unit.context, repository.unit.workspace
    query, recalled = query_of(request.message), NOTHING
    if own_budget := budget // 2 if attached else budget:
        left_out = frozenset((*repository.node_ids, *(turn.node_id for turn in shown)))
        scope = RetrievalScope(workspace, request.user_id, request.documents, left_out=left_out)
        recalled = await recall(context, scope, query, own_budget, rewrite=request.rewrite)
    warnings = recalled.warnings
    if attached and budget:
        # "Sum this up" would not recall the document that it came with.
        scope = RetrievalScope(workspace, document_ids=frozenset(each.id for each in attached))
        chunks, _ = await search(context.encoder, scope, query, ATTACHED_PASSAGES)
        for chunk in chunks:
            chunk.mark("attached", 1.0)
        recalled = pack(chunks, budget, ATTACHED_PASSAGES, context.clock(), after=recalled)
    retrieved = RetrievedContext.model_validate(dict(recalled) | {"warnings": warnings})
    # Documents are stored as they are, and so is what was said before redaction was on.
    if (masked := await redact(retrieved, context.settings)) != retrieved:
        retrieved = masked.model_copy(update={"tokens": count_tokens(masked.context)})
    if request.condense and context.models and retrieved.items:
        # The cached text is erased with the message, and is not kept at all if the message is not.
        call_context = CallContext(
            workspace, STAGE, draws_on=[*retrieved.source_ids, repository.node_ids[0]], urgent=True
        )
        retrieved = await condense(context.models, call_context, query, retrieved)
    return retrieved


def query_of(message: str) -> str:
    text = message.strip()
    is_long = len(text) > 2 * QUERY_END_CHARACTERS
    return f"{text[:QUERY_END_CHARACTERS]} {text[-QUERY_END_CHARACTERS:]}" if is_long else text
