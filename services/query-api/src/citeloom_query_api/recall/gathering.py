"""Finding the candidates: the index's matches, and what the graph ties to the best of them."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citeloom_common.memory import keys
from citeloom_common.memory.passages import extent_of
from citeloom_common.stores import Workspace
from citeloom_common.vectors.store import Vectors
from citeloom_query_api.recall import searching
from citeloom_query_api.recall.candidates import Chunk, Episode, Fact
from citeloom_query_api.recall.cues import Cues
from citeloom_query_api.recall.facts import read_facts
from citeloom_query_api.recall.matching import Scale
from citeloom_query_api.recall.model import RecallRequest
from citeloom_query_api.recall.names import Named
from citeloom_query_api.recall.reading import read_chunks, read_episodes
from citeloom_query_api.recall.searching import Depth, Match, Matches, find_matches, keyword_vector
from citeloom_query_api.recall.titles import named_steps
from citeloom_query_api.recall.walking import Step, walk

# Of the best matches: how many are read at least, and how many are walked from.
READ, WALKED = 60, 5


@dataclass(frozen=True)
class Quest:
    """A request, and what has been made of its query."""

    workspace: Workspace
    request: RecallRequest
    cues: Cues
    named: list[Named]
    meanings: list[list[float]]
    has_memory: bool
    # Episodes that the caller has already.
    left_out: frozenset[str]

    @property
    def user(self) -> str:
        return keys.user_key(self.request.user_id)


@dataclass(frozen=True)
class Found:
    episodes: Matches
    chunks: Matches
    facts: Matches
    concepts: Matches
    library_concepts: Matches

    @property
    def scale(self) -> Scale:
        return Scale(self.episodes, self.chunks)


@dataclass(frozen=True)
class Pool:
    # By their ids in the index, where it has found them.
    episodes: dict[str, Episode]
    chunks: dict[str, Chunk]
    facts: list[Fact]
    steps: list[Step]


async def search_index(quest: Quest) -> Found:
    library, keywords = quest.workspace.vectors, keyword_vector(quest.cues)

    async def search(index: Vectors, depth: Depth, is_wanted: bool, at_least: int = 0) -> Matches:
        return await find_matches(index, depth, keywords, quest.meanings, at_least) if is_wanted else Matches()

    async def search_library() -> tuple[Matches, Matches]:
        chunks = await search(library, searching.CHUNKS, quest.request.documents, quest.request.k)
        return chunks, await search(library.of_user(keys.LIBRARY, "concepts"), searching.CONCEPTS, bool(chunks.by_id))

    episodes, facts, concepts, (chunks, library_concepts) = await asyncio.gather(
        search(library.of_user(quest.user, "episodes"), searching.EPISODES, quest.has_memory, quest.request.k),
        search(library.of_user(quest.user, "facts"), searching.FACTS, quest.has_memory),
        search(library.of_user(quest.user, "concepts"), searching.CONCEPTS, quest.has_memory),
        search_library(),
    )
    kept = {key: match for key, match in episodes.by_id.items() if match.payload.source_id not in quest.left_out}
    return Found(episodes._replace(by_id=kept), chunks, facts, concepts, library_concepts)


async def gather_pool(quest: Quest, found: Found) -> Pool:
    graph, scale = quest.workspace.graph, found.scale
    best = _best_first(found.episodes, scale)[: max(READ, quest.request.k)]
    seeds = {match.payload.source_id: scale.strength(match) for match in reversed(best[:WALKED])}
    seeds |= {match.payload.chunk_id: scale.strength(match) for match in _best_first(found.chunks, scale)[:WALKED]}
    users = [*([quest.user] * quest.has_memory), *([keys.LIBRARY] * quest.request.documents)]
    walked, facts = await asyncio.gather(walk(graph, seeds), read_facts(graph, users, found.facts.by_id, seeds))
    steps = [*walked, *named_steps(quest.named), *_concept_steps(found.concepts)]
    tellers = [(node_id, fact.document_id is not None) for fact in facts for node_id in fact.teller_ids]
    reached = [*((step.node_id, step.is_chunk) for step in steps), *tellers]
    chunk_ids = {node_id for node_id, is_chunk in reached if is_chunk and quest.request.documents}
    episodes, chunks = await asyncio.gather(
        _read_episodes(quest, found, best, {node_id for node_id, is_chunk in reached if not is_chunk}),
        read_chunks(graph, quest.request.query, found.chunks.by_id, chunk_ids),
    )
    return Pool(episodes, chunks, facts, steps)


def _best_first(matches: Matches, scale: Scale) -> list[Match]:
    return sorted(matches.by_id.values(), key=lambda match: (-scale.strength(match), match.payload.chunk_id))


def _concept_steps(concepts: Matches) -> Iterator[Step]:
    scale = Scale(concepts)
    for match in concepts.by_id.values():
        yield Step(match.payload.source_id, False, "concept", scale.meaning(match))


async def _read_episodes(quest: Quest, found: Found, best: Sequence[Match], reached: set[str]) -> dict[str, Episode]:
    if not quest.has_memory:
        return {}
    read = await read_episodes(quest.workspace.graph, quest.user, best, reached, quest.cues.periods)
    return {key: each for key, each in under_their_matches(read, found).items() if each.node_id not in quest.left_out}


def under_their_matches(episodes: dict[str, Episode], found: Found) -> dict[str, Episode]:
    """An episode that the graph led to may be one of the weaker matches too, if that is its first passage."""
    known = {
        source_id: key
        for key, match in found.episodes.by_id.items()
        if (source_id := match.payload.source_id) in episodes and extent_of(key)[0] < len(episodes[source_id].text)
    }
    return {known.get(key, key): episode for key, episode in episodes.items()}
