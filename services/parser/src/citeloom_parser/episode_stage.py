"""The parser's stage for episodes: index their text. An episode is stored whole, so its passages are only extents."""

from collections import defaultdict

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.dense import Embedder
from citeloom_common.embedding.fingerprint import verify_embedder
from citeloom_common.embedding.indexing import index_texts
from citeloom_common.records.episodes import Batch, memory_dates_from
from citeloom_common.records.projection import episode_specs
from citeloom_common.vectors.store import VectorStore
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.parsed import Notice
from citeloom_parser.associations.concepts import Tagger
from citeloom_parser.associations.sources import associate_episodes


class EpisodeParserStage(Stage):
    topics = (Topic.EPISODES_ADDED,)

    def __init__(self, embedder: Embedder, vectors: VectorStore, tagger: Tagger) -> None:
        self._embedder = embedder
        self._vectors = vectors
        self._tagger = tagger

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
        await associate_episodes(batch, self._tagger, fingerprint, episodes, embedded)

    async def clean_up(self, work: Work) -> None:
        """Deletes vectors only if the user's memory was erased, since a job is also deleted when it finishes."""
        batch, generation = Batch(work), work.event.generation
        if not await memory_dates_from(work.workspace.graph, batch.user, generation):
            await batch.delete_vectors(None, up_to_generation=generation)
