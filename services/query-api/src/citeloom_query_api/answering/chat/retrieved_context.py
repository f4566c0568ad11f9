"""What is recalled for a turn: from memory and the library, and from the turn's own attachments."""

from collections.abc import Sequence

from citeloom_common.llm.models import CallContext
from citeloom_domain.memory.markers import CLOSING, OPENING
from citeloom_query_api.answering.chat.condenser import condense
from citeloom_query_api.answering.chat.model import STAGE, ChatRequest, Grounds, Turn
from citeloom_query_api.answering.chat.turns import TurnRepository
from citeloom_query_api.base.redaction.requests import redact
from citeloom_query_api.base.tokens import count_tokens
from citeloom_query_api.library.documents.records import Document
from citeloom_query_api.retrieval.model import RecalledItem, RecallRequest
from citeloom_query_api.retrieval.packer import one_line
from citeloom_query_api.retrieval.recall import recall
from citeloom_query_api.retrieval.search import SearchHit, SearchRequest, search

# A long message says what it wants at its start or its end, and the embedder reads little anyway.
QUERY_END_CHARACTERS = 500
ATTACHED_PASSAGES = 20
ATTACHED = "It is from a document that came with the message."


async def retrieve_context(
    keeper: TurnRepository, request: ChatRequest, budget: int, shown: Sequence[Turn], attached: Sequence[Document]
) -> Grounds:
    context, workspace = keeper.changer.context, keeper.changer.workspace
    query, grounds = query_of(request.message), Grounds()
    if own_budget := budget // 2 if attached else budget:
        options = request.model_dump(include={"user_id", "rewrite", "documents"})
        wanted = RecallRequest(query=query, token_budget=own_budget, **options)
        left_out = {*keeper.node_ids, *(turn.node_id for turn in shown)}
        grounds = Grounds.model_validate(dict(await recall(context, workspace, wanted, leave_out=left_out)))
    if attached and budget:
        # "Sum this up" would not recall the document that it came with.
        within = SearchRequest(query=query, k=ATTACHED_PASSAGES, document_ids=[each.id for each in attached])
        for hit in (await search(workspace, context.encoder, within)).items:
            grounds = _with_passage(grounds, hit, budget)
    # Documents are stored as they are, and so is what was said before redaction was on.
    if (masked := await redact(grounds, context.settings)) != grounds:
        grounds = masked.model_copy(update={"tokens": count_tokens(masked.context)})
    if request.condense and context.models and grounds.items:
        # The cached text is erased with the message, and is not kept at all if the message is not.
        call_context = CallContext(workspace, STAGE, draws_on=[*grounds.source_ids, keeper.node_ids[0]], urgent=True)
        grounds = await condense(context.models, call_context, query, grounds)
    return grounds


def query_of(message: str) -> str:
    text = message.strip()
    is_long = len(text) > 2 * QUERY_END_CHARACTERS
    return f"{text[:QUERY_END_CHARACTERS]} {text[-QUERY_END_CHARACTERS:]}" if is_long else text


def _with_passage(grounds: Grounds, hit: SearchHit, budget: int) -> Grounds:
    """Unchanged if it has the passage, or no room for it."""
    text, title, number = " ".join(hit.text.split()), hit.title or hit.filename, len(grounds.items) + 1
    line = one_line(f"[{number}] Attached, “{title}”, page {hit.page}: {text}")
    before = grounds.context.removesuffix(CLOSING) or f"{OPENING}\n"
    context = f"{before}{line}\n{CLOSING}"
    if any(text == " ".join(item.text.split()) for item in grounds.items) or (tokens := count_tokens(context)) > budget:
        return grounds
    place = {"id": hit.chunk_id, "document_id": hit.document_id, "page": hit.page, "title": title}
    item = RecalledItem(n=number, kind="chunk", text=hit.text, score=hit.score, reasons=[ATTACHED], **place)
    more = {"items": [*grounds.items, item], "source_ids": [*grounds.source_ids, hit.document_id]}
    return grounds.model_copy(update={"context": context, "tokens": tokens, **more})
