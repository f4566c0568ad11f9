"""Ranks recall's pool by every signal, so that episodes, chunks, facts and summaries have one order."""

from collections.abc import Iterable, Sequence

from citeloom_query_api.retrieval.candidates import Candidate, EpisodeCandidate, GraphMatch, best_by_node, best_first
from citeloom_query_api.retrieval.query.parser import ParsedQuery
from citeloom_query_api.retrieval.rankers.conversation import mark_places, mark_speakers, mark_substance
from citeloom_query_api.retrieval.rankers.facts import fact_matches, rank_facts
from citeloom_query_api.retrieval.rankers.summaries import rank_summaries
from citeloom_query_api.retrieval.rankers.text_match import Coverage, keyword_shares, mark_matches, mark_phrases
from citeloom_query_api.retrieval.rankers.times import mark_ages, mark_times, mark_updates
from citeloom_query_api.retrieval.retrievers.pool import Pool

# For a chunk that mentions a named entity, in any paper but the one that introduces it.
MENTIONED_ELSEWHERE = 0.4


class PoolRanker:
    """It has two passes, since the best texts of the first may name further episodes."""

    def __init__(self, query: ParsedQuery, pool: Pool, user_id: str | None) -> None:
        self._query = query
        self._pool = pool
        self._user_id = user_id
        self._episodes = list(pool.episodes)
        self._coverage = Coverage(query.cues, [*pool.episodes, *pool.chunks, *pool.facts, *pool.summaries])

    def mark_texts(self) -> None:
        pool = self._pool
        episode_share, chunk_share = keyword_shares(self._coverage, pool.episodes, pool.chunks)
        mark_matches(pool.episodes, pool.matches.scale, episode_share)
        mark_matches(pool.chunks, pool.matches.scale, chunk_share)
        self._mark_episodes()
        self._mark_chunks()
        mark_phrases(self._query.cues, [*pool.episodes, *pool.chunks])
        _mark_graph_matches(pool.graph_matches, pool.episodes)

    def add_linked(self, links: Iterable[GraphMatch], added: Sequence[EpisodeCandidate]) -> None:
        """`added` are the episodes of the links that the pool lacks."""
        mark_matches(added, self._pool.matches.scale)
        for episode in added:
            episode.mark("written", 1.0)
        self._episodes += added
        _mark_graph_matches(links, self._episodes)

    def ranked(self, episodic_days: float) -> list[Candidate]:
        """Best first, and without those that have no reason to be shown."""
        cues, pool, matches = self._query.cues, self._pool, self._pool.matches
        mark_ages(cues, self._episodes, episodic_days)
        texts = [*self._episodes, *pool.chunks]
        facts = rank_facts(cues, fact_matches(cues, pool.facts, matches.facts, matches.scale, self._coverage), texts)
        summaries = rank_summaries(cues, pool.summaries, matches.summaries, self._coverage)
        # A text whose sentences are all withheld has only led to its facts.
        everything = (*facts, *(each for each in texts if each.text), *summaries, *self._query.referent.candidates())
        return best_first(each for each in everything if any(each.signals[name].reason for name in each.values))

    def _mark_episodes(self) -> None:
        cues, episodes = self._query.cues, self._pool.episodes
        mark_places(episodes, self._coverage)
        mark_speakers(cues, self._query.entities, self._user_id, episodes)
        mark_substance(episodes)
        mark_times(cues, episodes)
        mark_updates(cues, episodes)

    def _mark_chunks(self) -> None:
        named = self._pool.library_meanings
        for chunk in self._pool.chunks:
            # A chunk is in no conversation, so it is its own context, and can be ranked against turns.
            chunk.mark("session", chunk.match)
            chunk.mark("coverage", self._coverage.of([chunk]))
            chunk.mark("written", 1.0)
            chunk.mark("bibliography", float(chunk.block_kind == "reference"))
            for entity_id, is_own in chunk.mentioned.items():
                name, certainty = named[entity_id]
                chunk.mark("library_entity", certainty * (1.0 if is_own else MENTIONED_ELSEWHERE), name)
            if paper := named.get(chunk.paper_id or ""):
                chunk.mark("library_paper", paper.certainty, paper.name)


def _mark_graph_matches(matches: Iterable[GraphMatch], episodes: Iterable[EpisodeCandidate]) -> None:
    by_node = best_by_node(episodes)
    for match in matches:
        if episode := by_node.get(match.node_id):
            episode.mark(match.signal, match.value, match.detail)
