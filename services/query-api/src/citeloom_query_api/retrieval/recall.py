"""The recall pipeline: what matters for a query, from memory and the library, as one block within a token budget."""

from dataclasses import replace
from datetime import datetime

from citeloom_query_api.base.context import Context
from citeloom_query_api.retrieval.candidates import Candidate
from citeloom_query_api.retrieval.model import RECALLED_ITEMS, Recalled
from citeloom_query_api.retrieval.packer import pack
from citeloom_query_api.retrieval.query.parser import ParsedQuery, parse_query
from citeloom_query_api.retrieval.query.rewriter import rewrite_query
from citeloom_query_api.retrieval.rankers.pool import PoolRanker
from citeloom_query_api.retrieval.retrievers.episodes import retrieve_episodes
from citeloom_query_api.retrieval.retrievers.pool import retrieve_pool
from citeloom_query_api.retrieval.retrievers.titles import linked_episodes
from citeloom_query_api.retrieval.scope import RetrievalScope


async def recall(
    context: Context,
    scope: RetrievalScope,
    text: str,
    token_budget: int,
    *,
    k: int = RECALLED_ITEMS,
    rewrite: bool = False,
    asked_at: datetime | None = None,
) -> Recalled:
    questions, warnings = await rewrite_query(context.models, scope, text) if rewrite else ([], [])
    query = await parse_query(context, scope, text, asked_at or context.clock(), questions)
    ranked = await _ranked(context, scope if query.has_memory else replace(scope, user_id=None), query, k)
    recalled = pack(ranked, token_budget, k, query.cues.now, query.cues.terms)
    recalled.questions, recalled.warnings = questions, [*warnings, *query.warnings]
    return recalled


async def _ranked(context: Context, scope: RetrievalScope, query: ParsedQuery, k: int) -> list[Candidate]:
    pool = await retrieve_pool(scope, query, k)
    ranker = PoolRanker(query, pool, scope.user_id)
    ranker.mark_texts()
    links = await linked_episodes(scope, query.cues, pool.episodes)
    unread = {link.node_id for link in links} - {each.node_id for each in pool.episodes}
    ranker.add_linked(links, await retrieve_episodes(scope, pool.matches.episodes, node_ids=unread))
    return list(filter(scope.admits, ranker.ranked(context.settings.episodic_days)))
