"""Finding the candidates: the index's matches, and what the graph ties to the best of them."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from citeloom_common.jobs.job import Cause
from citeloom_common.stores import Workspace
from citeloom_common.vectors.store import MemoryPart, Vectors
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import extent_of
from citeloom_query_api.retrieval.candidates import ChunkCandidate, EpisodeCandidate, FactCandidate, SummaryCandidate
from citeloom_query_api.retrieval.model import RecallRequest
from citeloom_query_api.retrieval.names.memory import Named
from citeloom_query_api.retrieval.query.cues import Cues, Span
from citeloom_query_api.retrieval.query.referents import Referent
from citeloom_query_api.retrieval.rankers.facts import read_facts
from citeloom_query_api.retrieval.rankers.text_match import Scale
from citeloom_query_api.retrieval.retrievers import index
from citeloom_query_api.retrieval.retrievers.episodes import read_chunks, read_episodes
from citeloom_query_api.retrieval.retrievers.index import Depth, Match, Matches, find_matches, keyword_vector
from citeloom_query_api.retrieval.retrievers.summaries import is_overview, read_summaries, wanted_ids
from citeloom_query_api.retrieval.retrievers.titles import named_steps
from citeloom_query_api.retrieval.retrievers.walk import Step, strongly_tied, walk

# Of the best matches: how many are read at least, and how many are walked from.
READ, WALKED = 50, 3
FACTS_FOLLOWED = 2


@dataclass(frozen=True)
class ParsedQuery:
    """A request, and what has been made of its query."""

    workspace: Workspace
    request: RecallRequest
    cues: Cues
    named: list[Named]
    referent: Referent
    meanings: list[list[float]]
    has_memory: bool
    # Episodes that the caller has already.
    left_out: frozenset[str]
    episodic_days: float
    warnings: list[Cause]

    @property
    def user(self) -> str:
        return keys.user_key(self.request.user_id)

    @property
    def owners(self) -> list[str]:
        return [*([self.user] * self.has_memory), *([keys.LIBRARY] * self.request.documents)]

    @property
    def summary_owners(self) -> list[str]:
        """The themes of "my library" are not those of our talks."""
        breadth = self.cues.breadth
        wanted = {self.user: breadth.wants_memory, keys.LIBRARY: breadth.wants_library} if breadth else {}
        return [owner for owner in self.owners if wanted.get(owner, True)]


@dataclass(frozen=True)
class Found:
    episodes: Matches
    chunks: Matches
    facts: Matches
    concepts: Matches
    library_concepts: Matches
    summaries: Matches

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.episodes, self.chunks)


@dataclass(frozen=True)
class Pool:
    # By their ids in the index, where it has found them.
    episodes: dict[str, EpisodeCandidate]
    chunks: dict[str, ChunkCandidate]
    facts: list[FactCandidate]
    summaries: list[SummaryCandidate]
    steps: list[Step]


async def search_index(quest: ParsedQuery) -> Found:
    library, keywords = quest.workspace.vectors, keyword_vector(quest.cues)
    for_summaries = index.SUMMARIES_FOR_WHOLE if quest.cues.breadth else index.SUMMARIES

    def part(owner: str, name: MemoryPart | None, depth: Depth) -> tuple[Vectors, Depth]:
        is_wanted = owner in (quest.summary_owners if name == "summaries" else quest.owners)
        return library.of_user(owner, name) if name else library, depth if is_wanted else index.NONE

    first = [
        part(quest.user, "episodes", index.EPISODES.at_least(quest.request.k)),
        part(quest.user, "facts", index.FACTS),
        part(quest.user, "concepts", index.CONCEPTS),
        part(quest.user, "summaries", for_summaries),
        part(keys.LIBRARY, None, index.CHUNKS.at_least(quest.request.k)),
    ]
    episodes, facts, concepts, summaries, chunks = await find_matches(library, first, keywords, quest.meanings)
    library_concepts = library_summaries = Matches({})
    if chunks.by_id:
        second = [part(keys.LIBRARY, "concepts", index.CONCEPTS), part(keys.LIBRARY, "summaries", for_summaries)]
        library_concepts, library_summaries = await find_matches(library, second, keywords, quest.meanings)
    kept = {key: match for key, match in episodes.by_id.items() if match.payload.source_id not in quest.left_out}
    all_summaries = Matches(summaries.by_id | library_summaries.by_id)
    return Found(episodes._replace(by_id=kept), chunks, facts, concepts, library_concepts, all_summaries)


async def gather_pool(quest: ParsedQuery, found: Found) -> Pool:
    """The index's matches are read while the graph is walked. What only the walk reaches is read afterwards."""
    graph, scale = quest.workspace.graph, found.scale
    best = _best_first(found.episodes, scale)[: max(READ, quest.request.k)]
    seeds = {match.payload.source_id: scale.strength(match) for match in reversed(best[:WALKED])}
    seeds |= {match.payload.chunk_id: scale.strength(match) for match in _best_first(found.chunks, scale)[:WALKED]}
    named = [*named_steps(quest.named), *quest.referent.steps()]
    episodes, walked, facts, summaries = await asyncio.gather(
        read_own(quest, found, best, {step.node_id for step in named}, quest.cues.periods),
        walk(graph, seeds),
        read_facts(graph, quest.owners, found.facts.by_id, seeds),
        _read_summaries(quest, found),
    )
    steps = [*walked, *_concept_steps(found.concepts)]
    reached = {*strongly_tied(steps), *_tellers(facts, found.facts)}
    unread = {node_id for node_id, is_chunk in reached if not is_chunk} - {each.node_id for each in episodes.values()}
    chunk_ids = {node_id for node_id, is_chunk in reached if is_chunk and quest.request.documents}
    further, chunks = await asyncio.gather(
        read_own(quest, found, node_ids=unread), read_chunks(graph, quest.request.query, found.chunks.by_id, chunk_ids)
    )
    return Pool(episodes | further, chunks, facts, summaries, [*named, *steps])


def _tellers(facts: Sequence[FactCandidate], matches: Matches) -> Iterator[tuple[str, bool]]:
    """The texts of the facts that match best, and of all that may replace each other. With whether each is a chunk."""
    strongest = {match.payload.chunk_id for match in _best_first(matches, Scale(matches))[:FACTS_FOLLOWED]}
    rivals = Counter(fact.slot for fact in facts)
    for fact in facts:
        if rivals[fact.slot] > 1 or strongest.intersection(fact.assertion_ids):
            yield from ((node_id, fact.document_id is not None) for node_id in fact.teller_ids)


async def _read_summaries(quest: ParsedQuery, found: Found) -> list[SummaryCandidate]:
    breadth, graph = quest.cues.breadth, quest.workspace.graph
    ids = wanted_ids(breadth, found.summaries, found.scale)
    return await read_summaries(graph, quest.summary_owners, ids, quest.cues.spans, overview=is_overview(breadth))


def _best_first(matches: Matches, scale: Scale) -> list[Match]:
    return sorted(matches.by_id.values(), key=lambda match: (-scale.strength(match), match.payload.chunk_id))


def _concept_steps(concepts: Matches) -> Iterator[Step]:
    scale = Scale(concepts)
    for match in concepts.by_id.values():
        yield Step(match.payload.source_id, False, "concept", scale.meaning(match))


async def read_own(
    quest: ParsedQuery,
    found: Found,
    matches: Sequence[Match] = (),
    node_ids: Collection[str] = (),
    periods: Sequence[Span] = (),
) -> dict[str, EpisodeCandidate]:
    """The user's episodes, but for those that are left out."""
    if not (quest.has_memory and (matches or node_ids or periods)):
        return {}
    read = await read_episodes(quest.workspace.graph, quest.user, matches, node_ids, periods)
    return {key: each for key, each in _under_their_matches(read, found).items() if each.node_id not in quest.left_out}


def _under_their_matches(episodes: dict[str, EpisodeCandidate], found: Found) -> dict[str, EpisodeCandidate]:
    """An episode that the graph led to may be one of the weaker matches too, if that is its first passage."""
    known = {
        source_id: key
        for key, match in found.episodes.by_id.items()
        if (source_id := match.payload.source_id) in episodes and extent_of(key)[0] < len(episodes[source_id].text)
    }
    return {known.get(key, key): episode for key, episode in episodes.items()}
