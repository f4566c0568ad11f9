"""Scoring the candidates by every signal. `signals.py` has the weights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from citeloom_query_api.retrieval.candidates import Candidate, ChunkCandidate, EpisodeCandidate, best_by_node
from citeloom_query_api.retrieval.rankers.conversation import mark_alone, mark_places, mark_speakers, mark_substance
from citeloom_query_api.retrieval.rankers.facts import fact_matches, rank_facts
from citeloom_query_api.retrieval.rankers.text_match import Coverage, Scale, keyword_shares, mark_matches, mark_phrases
from citeloom_query_api.retrieval.rankers.times import mark_ages, mark_times, mark_updates
from citeloom_query_api.retrieval.retrievers.pool import Found, ParsedQuery, Pool, read_own
from citeloom_query_api.retrieval.retrievers.summaries import rank_summaries
from citeloom_query_api.retrieval.retrievers.titles import linked_steps
from citeloom_query_api.retrieval.retrievers.walk import Step
from citeloom_query_api.retrieval.signals import SIGNALS


async def rank(quest: ParsedQuery, found: Found, pool: Pool) -> list[Candidate]:
    """Best first, and without those for which nothing speaks."""
    episodes, chunks = list(pool.episodes.values()), list(pool.chunks.values())
    coverage = Coverage(quest.cues, [*episodes, *chunks, *pool.facts, *pool.summaries])
    episode_share, chunk_share = keyword_shares(coverage, episodes, chunks)
    mark_matches(pool.episodes, found.episodes, found.scale, episode_share)
    mark_matches(pool.chunks, found.chunks, found.scale, chunk_share)
    _mark_episodes(quest, episodes, coverage)
    _mark_chunks(found, chunks, coverage)
    mark_phrases(quest.cues, [*episodes, *chunks])
    _mark_steps(pool.steps, [*episodes, *chunks])
    episodes += await _follow_titles(quest, found, episodes)
    mark_ages(quest.cues, episodes, quest.episodic_days)
    texts = [*episodes, *chunks]
    facts = rank_facts(quest.cues, fact_matches(quest.cues, pool.facts, found.facts, found.scale, coverage), texts)
    summaries = rank_summaries(quest.cues, pool.summaries, found.summaries, coverage)
    # A text whose sentences are all withheld has only led to its facts.
    everything = (*facts, *(each for each in texts if each.text), *summaries, *quest.referent.candidates())
    reasoned = [each for each in everything if any(SIGNALS[signal].reason for signal in each.values)]
    return sorted(reasoned, key=lambda each: (-each.score, each.node_id, each.text))


def _mark_episodes(quest: ParsedQuery, episodes: Sequence[EpisodeCandidate], coverage: Coverage) -> None:
    mark_places(episodes, coverage)
    mark_speakers(quest.cues, quest.named, quest.request.user_id, episodes)
    mark_substance(episodes)
    mark_times(quest.cues, episodes)
    mark_updates(quest.cues, episodes)


def _mark_chunks(found: Found, chunks: Sequence[ChunkCandidate], coverage: Coverage) -> None:
    mark_alone(chunks, coverage)
    by_document: dict[str | None, float] = defaultdict(float)
    scale = Scale(found.library_concepts)
    for match in found.library_concepts.by_id.values():
        by_document[match.payload.source_id] = max(by_document[match.payload.source_id], scale.meaning(match))
    for chunk in chunks:
        chunk.mark("written", 1.0)
        chunk.mark("bibliography", float(chunk.block_kind == "reference"))
        chunk.mark("concept", by_document[chunk.document_id])


def _mark_steps(steps: Iterable[Step], candidates: Iterable[Candidate]) -> None:
    by_node = best_by_node(candidates)
    for step in steps:
        if candidate := by_node.get(step.node_id):
            candidate.mark(step.signal, step.value, step.ground)


async def _follow_titles(
    quest: ParsedQuery, found: Found, episodes: Sequence[EpisodeCandidate]
) -> list[EpisodeCandidate]:
    """Returns the episodes that this adds."""
    steps = await linked_steps(quest.workspace.graph, quest.user, quest.cues, episodes)
    unread = {step.node_id for step in steps} - {each.node_id for each in episodes}
    added = await read_own(quest, found, node_ids=unread)
    mark_matches(added, found.episodes, found.scale, 1.0)
    for episode in added.values():
        episode.mark("written", 1.0)
    _mark_steps(steps, [*episodes, *added.values()])
    return list(added.values())
