"""The pool of candidates for a recall: the index's matches, and what the graph adds to them."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citeloom_common.embedding.sparse import weighted_query
from citeloom_domain.memory import keys
from citeloom_query_api.retrieval.candidates import (
    ChunkCandidate,
    EpisodeCandidate,
    FactCandidate,
    GraphMatch,
    SummaryCandidate,
)
from citeloom_query_api.retrieval.names.finder import find_names
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.words import opening_of
from citeloom_query_api.retrieval.query.parser import ParsedQuery
from citeloom_query_api.retrieval.retrievers.chunks import retrieve_chunks
from citeloom_query_api.retrieval.retrievers.episodes import retrieve_episodes
from citeloom_query_api.retrieval.retrievers.facts import read_facts
from citeloom_query_api.retrieval.retrievers.index import Depth, IndexPart, Matches, Scale, search_index
from citeloom_query_api.retrieval.retrievers.summaries import retrieve_summaries
from citeloom_query_api.retrieval.retrievers.titles import named_episodes
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.signals import RECALL_SIGNALS

EPISODES = Depth(50, 80)
CHUNKS = Depth(30, 30)
FACTS = Depth(3, 3)
SUMMARIES, SUMMARIES_IF_GLOBAL = Depth(0, 2), Depth(16, 16)
# The keyword weight of "bought", where the query has "buy".
OTHER_FORM = 0.6
# At least this many of the matching episodes are read.
EPISODES_READ = 50
# The facts that this many of the best episodes, and of the best chunks, state are read too.
TEXTS_WITH_FACTS = 3
# The texts that state this many of the best facts are read too.
FACTS_FOLLOWED = 2
# Each span of the query costs several seeks among the library's names, so only its start is looked up.
WORDS_LOOKED_UP = 60


@dataclass(frozen=True)
class PoolMatches:
    episodes: Matches
    chunks: Matches
    facts: Matches
    summaries: Matches

    @cached_property
    def scale(self) -> Scale:
        return Scale.of(self.episodes, self.chunks)


class LibraryMeaning(NamedTuple):
    name: str
    certainty: float


@dataclass(frozen=True)
class Pool:
    matches: PoolMatches
    episodes: list[EpisodeCandidate]
    chunks: list[ChunkCandidate]
    facts: list[FactCandidate]
    summaries: list[SummaryCandidate]
    graph_matches: list[GraphMatch]
    # The library's entities and papers that the query names, by id.
    library_meanings: dict[str, LibraryMeaning]


async def retrieve_pool(scope: RetrievalScope, query: ParsedQuery, k: int) -> Pool:
    """Three round trips: the index, what it matched, and the texts that only those lead to."""
    graph, matches = scope.workspace.graph, await _search(scope, query, k)
    episode_matches, chunk_matches = map(matches.scale.strongest_first, (matches.episodes, matches.chunks))
    best_texts = [
        *(match.payload.source_id for match in episode_matches[:TEXTS_WITH_FACTS]),
        *(match.payload.chunk_id for match in chunk_matches[:TEXTS_WITH_FACTS]),
    ]
    graph_matches = [*named_episodes(query.entities), *query.referent.graph_matches()]
    best, named = episode_matches[: max(EPISODES_READ, k)], {each.node_id for each in graph_matches}
    episodes, facts, summaries, meanings = await asyncio.gather(
        retrieve_episodes(scope, matches.episodes, best, named, query.cues.periods),
        read_facts(graph, scope.owners, matches.facts.by_id, dict.fromkeys(best_texts)),
        retrieve_summaries(graph, _summary_owners(scope, query), query.cues, matches.summaries, matches.scale),
        _library_meanings(scope, query, matches.chunks),
    )
    followed = list(_followed(facts, matches.facts))
    episode_ids = {node_id for fact in followed if not fact.document_id for node_id in fact.stated_in}
    chunk_ids = {node_id for fact in followed if fact.document_id for node_id in fact.stated_in}
    further, chunks = await asyncio.gather(
        retrieve_episodes(scope, matches.episodes, node_ids=episode_ids - {each.node_id for each in episodes}),
        retrieve_chunks(scope, RECALL_SIGNALS, matches.chunks.points, chunk_ids, meanings),
    )
    return Pool(matches, [*episodes, *further], chunks, facts, summaries, graph_matches, meanings)


async def _search(scope: RetrievalScope, query: ParsedQuery, k: int) -> PoolMatches:
    wanted, summary_depth = query.cues.wanted, SUMMARIES_IF_GLOBAL if query.cues.global_query else SUMMARIES
    weights = {term: OTHER_FORM for _, *forms in wanted for term in forms} | {own: 1.0 for own, *_ in wanted}
    parts = [
        IndexPart(EPISODES.at_least(k), scope.user, "episodes"),
        IndexPart(CHUNKS.at_least(k)),
        IndexPart(FACTS, scope.user, "facts"),
        *(IndexPart(summary_depth, owner, "summaries") for owner in _summary_owners(scope, query)),
    ]
    episodes, chunks, facts, *summaries = await search_index(scope, parts, weighted_query(weights), query.embeddings)
    kept = [match for match in episodes.points if match.payload.source_id not in scope.left_out]
    all_summaries = Matches([match for each in summaries for match in each.points])
    return PoolMatches(Matches(kept, episodes.floor), chunks, facts, all_summaries)


def _summary_owners(scope: RetrievalScope, query: ParsedQuery) -> list[str]:
    """A global query may ask about the library alone, or about the user's conversations alone."""
    if (asked := query.cues.global_query) is None:
        return scope.owners
    return [owner for owner in scope.owners if (asked.wants_library if owner == keys.LIBRARY else asked.wants_memory)]


async def _library_meanings(scope: RetrievalScope, query: ParsedQuery, chunks: Matches) -> dict[str, LibraryMeaning]:
    """Those that the query names as the library does, and those that it names as the user does, by `SAME_AS`."""
    if not chunks.points:
        return {}
    (names,) = await find_names(LibraryIndex(scope.workspace), opening_of(query.text, WORDS_LOOKED_UP))
    least_sure_first = sorted(query.entities, key=lambda each: each.certainty)
    by_memory = {id_: LibraryMeaning(each.name, each.certainty) for each in least_sure_first for id_ in each.same_as}
    return by_memory | {each.id: LibraryMeaning(each.name, 1.0) for name in names for each in name.meanings}


def _followed(facts: Sequence[FactCandidate], matches: Matches) -> Iterator[FactCandidate]:
    """The facts that match best, and all that may replace each other."""
    strongest = {match.payload.chunk_id for match in Scale.of(matches).strongest_first(matches)[:FACTS_FOLLOWED]}
    rivals = Counter(fact.slot for fact in facts)
    return (fact for fact in facts if rivals[fact.slot] > 1 or strongest.intersection(fact.assertion_ids))
