"""The linker's stages for episodes."""

from citeloom_common.bus.events import Topic
from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.llm.models import Models
from citeloom_common.records import dirty
from citeloom_common.records.dirty import Recompute
from citeloom_common.records.episodes import Batch
from citeloom_common.settings import Settings
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.parsed import Notice
from citeloom_linker.associations.texts import associate_texts
from citeloom_linker.memory.embeddings import delete_late_vectors, index_facts, index_names
from citeloom_linker.memory.erasure import delete_summary_vectors
from citeloom_linker.memory.matches import MATCHES, match_questions, rematch_names
from citeloom_linker.memory.mentions import ASSERTION, ASSERTIONS_PER_TRANSACTION, link_assertions, link_sources
from citeloom_linker.memory.same_as import SAME_AS, link_to_library

MEMORY_KINDS = {
    dirty.MEMORY_SOURCE: Recompute(link_sources, 64),
    ASSERTION: Recompute(link_assertions, ASSERTIONS_PER_TRANSACTION),
    dirty.MEMORY_ENTITY: Recompute(rematch_names, 500),
    SAME_AS: Recompute(link_to_library, 1000),
}


async def _link(batch: Batch, embedder: LazyEmbedder) -> None:
    await batch.recompute(MEMORY_KINDS)
    while await index_names(batch, embedder):
        await batch.recompute(MEMORY_KINDS)
    await index_facts(batch, embedder)


class EpisodeLinkerStage(Stage):
    topics = (Topic.EPISODES_READ,)

    def __init__(self, embedder: LazyEmbedder) -> None:
        self._embedder = embedder

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await _link(batch, self._embedder)
        await associate_texts(work, batch.user)
        if erased_ids := (await work.source()).get("erased_ids"):
            work.workspace.disk.note_erasure()
            # An edited episode has its new vectors already, under this job's generation.
            await batch.delete_vectors(erased_ids, up_to_generation=work.event.generation - 1)
            await delete_summary_vectors(work, batch.user)
        return []

    async def clean_up(self, work: Work) -> None:
        await delete_late_vectors(work)


class ModelEpisodeLinkerStage(ModelStage):
    topics = (Topic.EPISODES_REREAD,)

    def __init__(self, models: Models | None, settings: Settings, embedder: LazyEmbedder) -> None:
        super().__init__(models, settings)
        self._embedder = embedder

    async def consult(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await _link(batch, self._embedder)
        if self.models is None or not (questions := await match_questions(work.workspace.graph, work.source_id)):
            return []
        notices = await MATCHES.ask(self.models, work, questions)
        await _link(batch, self._embedder)
        return notices

    async def clean_up(self, work: Work) -> None:
        await delete_late_vectors(work)
