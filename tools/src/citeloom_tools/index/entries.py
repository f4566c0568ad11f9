"""What the index should hold, read from Neo4j alone. Each kind of source mirrors the stage that indexes it."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from citeloom_common.consolidation.summaries import Summary
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_common.memory.batches import EPISODE_PARTS, Episode
from citeloom_common.vectors.index import Payload
from citeloom_common.vectors.store import MemoryPart
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.memory.corrections import corrected
from citeloom_domain.memory.passages import passage_id
from citeloom_domain.memory.spelling import spelling_of
from citeloom_parser.searchable import chunk_text, episode_passages, indexed_year

QUERIES = queries_beside(__file__)
# None is the library's chunks.
Part = MemoryPart | None
# These may carry the generation of whichever job wrote them, which the record does not keep.
ANY_GENERATION = ("facts", "things")


@dataclass(frozen=True)
class Entry:
    """A point without its vectors."""

    part: Part
    source_id: str
    chunk_id: str
    generation: int
    text: str
    keywords: str | None = None
    year: int | None = None
    # For a concept, the passages whose vectors are blended into its own.
    parent_ids: tuple[str, ...] = ()

    @cached_property
    def wording(self) -> str:
        return digest(self.text, self.keywords, self.year, *self.parent_ids)

    def is_met_by(self, held: Payload) -> bool:
        is_current = self.part in ANY_GENERATION or held.generation == self.generation
        return is_current and held.wording in (None, self.wording)


@dataclass(frozen=True)
class Kind:
    """Sources whose ids start alike."""

    prefix: str
    # The first holds the passages that its concepts are blended with.
    parts: tuple[Part, ...]
    per_batch: int
    read: Callable[[Graph, str, Sequence[str]], Awaitable[list[Entry]]]


@dataclass(frozen=True)
class Sources:
    """A batch of one kind and one owner."""

    kind: Kind
    owner: str
    ids: list[str]

    async def entries(self, graph: Graph) -> list[Entry]:
        return await self.kind.read(graph, self.owner, self.ids)


async def sources_of(graph: Graph) -> AsyncIterator[Sources]:
    for kind in KINDS:
        after, before = kind.prefix, f"{kind.prefix}~"
        while rows := await graph.read(QUERIES["list_sources"], after=after, before=before, limit=kind.per_batch):
            ids = [row["id"] for row in rows]
            for owner, own in groupby(ids, _owner_of):
                yield Sources(kind, owner, list(own))
            after = ids[-1]


def _owner_of(source_id: str) -> str:
    return keys.LIBRARY if source_id.startswith(DOCUMENTS.prefix) else keys.owner_of(source_id)


async def _documents(graph: Graph, _: str, ids: Sequence[str]) -> list[Entry]:
    entries = []
    for row in await graph.read(QUERIES["read_documents"], ids=ids):
        year = await indexed_year(graph, row["id"], row["year"])
        chunks = [Entry(None, row["id"], c["id"], c["generation"], chunk_text(c), year=year) for c in row["chunks"]]
        entries += chunks + _concepts(zip(chunks, (chunk["tags"] for chunk in row["chunks"]), strict=True))
    return entries


async def _episodes(graph: Graph, owner: str, ids: Sequence[str]) -> list[Entry]:
    entries = []
    for row in await graph.read(QUERIES["read_episodes"], owner_id=keys.owner_id(owner), ids=ids):
        episode = Episode.model_validate(row["episode"])
        passages = [
            Entry("episodes", episode.id, passage_id(episode.id, extent), episode.generation, text)
            for _, extent, text in episode_passages(episode)
        ]
        entries += passages + _concepts((passage, row["tags"]) for passage in passages)
        for stored in row["assertions"]:
            assertion, _ = corrected(stored["assertion_json"], stored["correction_json"])
            entries.append(Entry("facts", episode.id, stored["id"], episode.generation, assertion.text))
    return entries


def _concepts(tagged: Iterable[tuple[Entry, list[list[str]]]]) -> list[Entry]:
    parents = defaultdict(list)
    for passage, tags in tagged:
        for concept_id, phrase in tags:
            parents[passage.source_id, passage.generation, concept_id, phrase].append(passage.chunk_id)
    return [
        Entry("concepts", source_id, f"{concept_id}:{source_id}", generation, phrase, parent_ids=tuple(sorted(ids)))
        for (source_id, generation, concept_id, phrase), ids in parents.items()
    ]


async def _things(graph: Graph, owner: str, ids: Sequence[str]) -> list[Entry]:
    return [
        Entry("things", row["id"], row["id"], row["generation"], spelling_of(row["name"]).core, keywords=row["name"])
        for row in await graph.read(QUERIES["read_things"], owner_id=keys.owner_id(owner), ids=ids)
    ]


async def _summaries(graph: Graph, _: str, ids: Sequence[str]) -> list[Entry]:
    summaries = map(Summary.of, await graph.read(QUERIES["read_summaries"], ids=ids))
    return [Entry("summaries", each.id, each.id, 0, each.searchable_text) for each in summaries]


DOCUMENTS = Kind("doc_", (None, "concepts"), 2, _documents)
KINDS = (
    DOCUMENTS,
    Kind("episode_", EPISODE_PARTS, 100, _episodes),
    Kind("thing_", ("things",), 500, _things),
    Kind("summary_", ("summaries",), 100, _summaries),
)
