"""What is recalled for a turn: from memory and the library, and from the turn's own attachments."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from citeloom_common.errors import CapReached, ModelFailed
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.memory.markers import CLOSING, OPENING, without_tags
from citeloom_query_api.answering.chat.citations import marks_in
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
# A reply that comes later is cached for a retry.
CONDENSING_SECONDS = 30.0


class Condensed(BaseModel):
    text: str


PROMPT = prompt_beside(__file__, Condensed, name="condensing", tier="main", max_output_tokens=512)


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
        draws_on = [*retrieved.source_ids, repository.node_ids[0]]
        call_context = CallContext(workspace, STAGE, draws_on=draws_on, urgent=True)
        retrieved = await condense(context.models, call_context, query, retrieved)
    return retrieved


def query_of(message: str) -> str:
    text = message.strip()
    is_long = len(text) > 2 * QUERY_END_CHARACTERS
    return f"{text[:QUERY_END_CHARACTERS]} {text[-QUERY_END_CHARACTERS:]}" if is_long else text


async def condense(
    models: Models, call_context: CallContext, message: str, retrieved: RetrievedContext
) -> RetrievedContext:
    """The main model makes one text of what was recalled. If that fails, it is used as it is."""
    try:
        async with asyncio.timeout(CONDENSING_SECONDS):
            reply = await models.complete(PROMPT, {"message": message, "notes": retrieved.context}, call_context)
    except TimeoutError:
        return _as_it_is(retrieved, f"The model took over {CONDENSING_SECONDS:g} seconds.")
    except (ModelFailed, CapReached) as error:
        return _as_it_is(retrieved, error.message)
    return in_place_of(retrieved, reply.value.text)


def in_place_of(retrieved: RetrievedContext, text: str) -> RetrievedContext:
    marks = set(marks_in(text))
    if not marks or marks - {item.n for item in retrieved.items}:
        return _as_it_is(retrieved, "The model did not keep the items' numbers.")
    context = f"{OPENING}\n{without_tags(text).strip()}\n{CLOSING}"
    if (tokens := count_tokens(context)) > retrieved.tokens:
        return _as_it_is(retrieved, "The model's text was longer.")
    return retrieved.model_copy(update={"context": context, "tokens": tokens, "is_condensed": True})


def _as_it_is(retrieved: RetrievedContext, why: str) -> RetrievedContext:
    warning = Cause(code="not_condensed", message=f"What was recalled is used as it is. {why}")
    return retrieved.model_copy(update={"warnings": [*retrieved.warnings, warning]})
