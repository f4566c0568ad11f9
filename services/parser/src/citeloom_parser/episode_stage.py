"""The parser's stage for episodes: index their text. An episode is stored whole, so its passages are only extents."""

import asyncio
from collections import defaultdict
from functools import partial

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.dense import Embedder, verify_embedder
from citeloom_common.embedding.indexing import index_texts
from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.episodes import Batch, memory_dates_from
from citeloom_common.records.projection import episode_specs
from citeloom_common.vectors.store import VectorStore
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.parsed import Notice
from citeloom_parser.concepts import ConceptIndexer, TaggedText, tag_episodes

QUERIES = queries_beside(__file__)


class EpisodeParserStage(Stage):
    topics = (Topic.EPISODES_ADDED,)

    def __init__(self, embedder: Embedder, vectors: VectorStore, concepts: ConceptIndexer) -> None:
        self._embedder = embedder
        self._vectors = vectors
        self._concepts = concepts

    async def check(self) -> None:
        await self._vectors.backend.ping()

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        episodes = await batch.episodes()
        async with batch.indexing(episode.id for episode in episodes):
            await self._index(batch, episodes)
            # An erasure that came meanwhile may have deleted its vectors before these were written.
            gone = set((await work.source())["episode_ids"]) - {episode.id for episode in await batch.episodes()}
        if gone:
            await batch.delete_vectors(sorted(gone), up_to_generation=work.event.generation)
        return []

    async def _index(self, batch: Batch, episodes: list[Episode]) -> None:
        fingerprint = await verify_embedder(self._embedder, self._vectors)
        await self._vectors.open_for_writing(fingerprint)
        vectors = batch.work.workspace.vectors.of_user(batch.user, "episodes")
        specs = [spec for episode in episodes for spec in episode_specs(episode)]
        embedded = defaultdict(list)
        for point in await index_texts(self._embedder, vectors, fingerprint, specs):
            embedded[point.payload.source_id].append(point.dense)
        texts = await asyncio.to_thread(tag_episodes, [each for each in episodes if each.id in embedded])
        if texts:
            with_vectors = [(text, embedded[text.id]) for text in texts]
            await self._concepts.index(batch.work.workspace, batch.user, fingerprint, with_vectors)
            await batch.write(partial(_write_key_phrases, batch, texts))

    async def clean_up(self, work: Work) -> None:
        """Deletes vectors only if the user's memory was erased, since a job is also deleted when it finishes."""
        batch, generation = Batch(work), work.event.generation
        if not await memory_dates_from(work.workspace.graph, batch.user, generation):
            await batch.delete_vectors(None, up_to_generation=generation)


async def _write_key_phrases(batch: Batch, texts: list[TaggedText], transaction: Transaction) -> None:
    rows = [{"id": text.id, "generation": text.generation, "properties": text.properties(batch.user)} for text in texts]
    await transaction.rows(QUERIES["write_key_phrases"], rows=rows)
    await dirty.mark_dirty(
        transaction, batch.work.source_id, dirty.dirty_keys(dirty.TEXTS, (text.id for text in texts))
    )
