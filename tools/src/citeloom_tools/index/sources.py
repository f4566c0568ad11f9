"""What the index should hold, read from Neo4j alone, a batch of sources at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from citeloom_common.embedding.indexing import PointSpec
from citeloom_common.graph.store import Graph, queries_beside
from citeloom_common.records import projection
from citeloom_common.records.episodes import EPISODE_PARTS
from citeloom_common.vectors.store import MemoryPart
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.summaries import Summary

QUERIES = queries_beside(__file__)
# None is the library's chunks.
Part = MemoryPart | None


@dataclass(frozen=True)
class SourceKind:
    """The sources whose ids share a prefix, and the parts of the index that hold their points."""

    prefix: str
    # The first part holds the passages that its concepts are blended with.
    parts: tuple[Part, ...]
    per_batch: int
    read: Callable[[Graph, str, Sequence[str]], Awaitable[list[PointSpec]]]


@dataclass(frozen=True)
class SourceBatch:
    """A batch of one kind and one owner."""

    kind: SourceKind
    owner: str
    ids: list[str]

    async def specs(self, graph: Graph) -> list[PointSpec]:
        return await self.kind.read(graph, self.owner, self.ids)


async def sources_of(graph: Graph) -> AsyncIterator[SourceBatch]:
    for kind in KINDS:
        after, before = kind.prefix, f"{kind.prefix}~"
        while rows := await graph.read(QUERIES["list_sources"], after=after, before=before, limit=kind.per_batch):
            ids = [row["id"] for row in rows]
            for owner, own in groupby(ids, _owner_of):
                yield SourceBatch(kind, owner, list(own))
            after = ids[-1]


def _owner_of(source_id: str) -> str:
    return keys.LIBRARY if source_id.startswith(DOCUMENTS.prefix) else keys.owner_of(source_id)


async def _documents(graph: Graph, _: str, ids: Sequence[str]) -> list[PointSpec]:
    specs = []
    for row in await graph.read(QUERIES["read_documents"], ids=ids):
        year = await projection.indexed_year(graph, row["id"], row["year"])
        chunks = [projection.chunk_spec(row["id"], chunk["generation"], chunk, year) for chunk in row["chunks"]]
        specs += chunks + _concepts(zip(chunks, (chunk["tags"] for chunk in row["chunks"]), strict=True))
    return specs


async def _episodes(graph: Graph, owner: str, ids: Sequence[str]) -> list[PointSpec]:
    specs = []
    for row in await graph.read(QUERIES["read_episodes"], owner_id=keys.owner_id(owner), ids=ids):
        episode = Episode.model_validate(row["episode"])
        passages = projection.episode_specs(episode)
        specs += passages + _concepts((passage, row["tags"]) for passage in passages)
        specs += [projection.assertion_spec(episode.id, episode.generation, each) for each in row["assertions"]]
    return specs


def _concepts(tagged: Iterable[tuple[PointSpec, list[list[str]]]]) -> list[PointSpec]:
    parents = defaultdict(list)
    for passage, tags in tagged:
        for concept_id, phrase in tags:
            parents[passage.source_id, passage.generation, concept_id, phrase].append(passage.chunk_id)
    return [projection.concept_spec(*concept, parent_ids) for concept, parent_ids in parents.items()]


async def _entities(graph: Graph, owner: str, ids: Sequence[str]) -> list[PointSpec]:
    rows = await graph.read(QUERIES["read_entities"], owner_id=keys.owner_id(owner), ids=ids)
    return [projection.entity_spec(row["id"], row["generation"], row["name"]) for row in rows]


async def _summaries(graph: Graph, _: str, ids: Sequence[str]) -> list[PointSpec]:
    return [projection.summary_spec(Summary.of(row)) for row in await graph.read(QUERIES["read_summaries"], ids=ids)]


DOCUMENTS = SourceKind("doc_", (None, "concepts"), 2, _documents)
KINDS = (
    DOCUMENTS,
    SourceKind("episode_", EPISODE_PARTS, 100, _episodes),
    SourceKind("thing_", ("things",), 500, _entities),
    SourceKind("summary_", ("summaries",), 100, _summaries),
)
