"""One recall, from the query to the packed context."""

import asyncio
from collections.abc import Collection, Sequence

import numpy as np

from citeloom_common.embedding.lengths import normalised
from citeloom_common.jobs.job import Cause
from citeloom_common.memory import keys
from citeloom_common.stores import Workspace
from citeloom_query_api.context import Context
from citeloom_query_api.recall.cues import read_cues
from citeloom_query_api.recall.gathering import Quest, gather_pool, search_index
from citeloom_query_api.recall.keywords import keywords_of
from citeloom_query_api.recall.model import Recalled, RecallRequest
from citeloom_query_api.recall.names import find_named, words_of
from citeloom_query_api.recall.packing import pack
from citeloom_query_api.recall.ranking import rank
from citeloom_query_api.recall.rewriting import rewrite
from citeloom_query_api.search.encoder import QueryEncoder

# More would only lengthen each request to the index.
DECIMALS = 5


async def recall(
    context: Context, workspace: Workspace, request: RecallRequest, *, leave_out: Collection[str] = ()
) -> Recalled:
    """`leave_out` has the nodes of episodes that the caller shows already. It may have the query's own."""
    user, now = keys.user_key(request.user_id), request.asked_at or context.clock()
    rewritten = (
        await rewrite(context.models, workspace, request.query, [keys.owner_id(user), *leave_out])
        if request.rewrite
        else []
    )
    questions = [] if isinstance(rewritten, Cause) else rewritten
    wordings = [request.query, *questions]
    naming, whole = await asyncio.gather(
        find_named(workspace.graph, user, [words_of(request.query)]), context.encoder.encode_all(wordings)
    )
    (named,) = naming.things
    speakers = [thing.name for thing in named if thing.voices and thing.certainty]
    cues = read_cues(request.query, now, naming.latest, speakers, questions)
    encoded = whole if isinstance(whole, Cause) else await _meanings(context.encoder, wordings, whole, speakers)
    meanings = [] if isinstance(encoded, Cause) else encoded
    quest = Quest(
        workspace,
        request,
        cues,
        named,
        meanings,
        naming.has_memory,
        frozenset(leave_out),
        context.settings.episodic_days,
    )
    found = await search_index(quest)
    recalled = pack(await rank(quest, found, await gather_pool(quest, found)), request.token_budget, request.k, now)
    recalled.questions = questions
    recalled.warnings = [each for each in (rewritten, encoded) if isinstance(each, Cause)]
    return recalled


async def _meanings(
    encoder: QueryEncoder, wordings: Sequence[str], whole: list[list[float]], speakers: Sequence[str]
) -> list[list[float]] | Cause:
    """Each wording's vector is blended with that of its keywords, or a name and "what did" would outweigh its topic."""
    topics = await encoder.encode_all([" ".join(keywords_of(wording, speakers)) or wording for wording in wordings])
    if isinstance(topics, Cause):
        return topics
    return list(normalised(normalised(np.array(whole)) + normalised(np.array(topics))).round(DECIMALS).tolist())
