"""One recall, from the query to the packed context."""

import asyncio
from collections.abc import Collection

import numpy as np

from citeloom_common.embedding.lengths import normalised
from citeloom_common.jobs.job import Cause
from citeloom_common.stores import Workspace
from citeloom_domain.memory import keys
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.retrieval.model import Recalled, RecallRequest
from citeloom_query_api.retrieval.names.memory import find_named, words_of
from citeloom_query_api.retrieval.packer import pack
from citeloom_query_api.retrieval.query.cues import read_cues
from citeloom_query_api.retrieval.query.keywords import keywords_of
from citeloom_query_api.retrieval.query.referents import find_referent
from citeloom_query_api.retrieval.query.rewriter import rewrite
from citeloom_query_api.retrieval.rankers.pool import rank
from citeloom_query_api.retrieval.retrievers.pool import ParsedQuery, gather_pool, search_index

# More would only lengthen each request to the index.
DECIMALS = 5


async def recall(
    context: Context, workspace: Workspace, request: RecallRequest, *, leave_out: Collection[str] = ()
) -> Recalled:
    """`leave_out` has the nodes of episodes that the caller shows already. It may have the query's own."""
    questions, warnings = await _questions(context, workspace, request, leave_out)
    quest = await _understand(context, workspace, request, questions, frozenset(leave_out))
    found = await search_index(quest)
    ranked = await rank(quest, found, await gather_pool(quest, found))
    recalled = pack(ranked, request.token_budget, request.k, quest.cues.now, quest.cues.terms)
    recalled.questions, recalled.warnings = questions, [*warnings, *quest.warnings]
    return recalled


async def _questions(
    context: Context, workspace: Workspace, request: RecallRequest, leave_out: Collection[str]
) -> tuple[list[str], list[Cause]]:
    if not request.rewrite:
        return [], []
    owner_id = keys.owner_id(keys.user_key(request.user_id))
    rewritten = await rewrite(context.models, workspace, request.query, [owner_id, *leave_out])
    return ([], [rewritten]) if isinstance(rewritten, Cause) else (rewritten, [])


async def _understand(
    context: Context, workspace: Workspace, request: RecallRequest, questions: list[str], left_out: frozenset[str]
) -> ParsedQuery:
    user, now, query = keys.user_key(request.user_id), request.asked_at or context.clock(), request.query
    referent = await find_referent(workspace.graph, user, query, now, context.settings)
    wordings = [query, *questions, *referent.wordings]
    naming, whole = await asyncio.gather(
        find_named(workspace.graph, user, [words_of(query)]), context.encoder.encode_all(wordings)
    )
    (named,) = naming.things
    speakers = [thing.name for thing in named if thing.voices and thing.certainty]
    cues = read_cues(query, now, naming.latest, speakers, wordings[1:])
    topics = [" ".join(keywords_of(each, speakers)) or query for each in (cues.undated, *wordings[1:])]
    meanings = whole if isinstance(whole, Cause) else await _blended(context.encoder, whole, topics)
    return ParsedQuery(
        workspace=workspace,
        request=request,
        cues=cues,
        named=named,
        referent=referent,
        meanings=[] if isinstance(meanings, Cause) else meanings,
        has_memory=naming.has_memory,
        left_out=left_out,
        episodic_days=context.settings.episodic_days,
        warnings=[meanings] if isinstance(meanings, Cause) else [],
    )


async def _blended(encoder: QueryEncoder, whole: list[list[float]], keywords: list[str]) -> list[list[float]] | Cause:
    """Each wording's vector is blended with that of its keywords, or a name and "what did" would outweigh its topic."""
    topics = await encoder.encode_all(keywords)
    if isinstance(topics, Cause):
        return topics
    return list(normalised(normalised(np.array(whole)) + normalised(np.array(topics))).round(DECIMALS).tolist())
