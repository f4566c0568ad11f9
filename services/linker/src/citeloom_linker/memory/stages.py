"""The linker's stages for episodes."""

from citeloom_common import dirty
from citeloom_common.bus.events import Topic
from citeloom_common.dirty import Recompute
from citeloom_common.memory.batches import Batch
from citeloom_common.parsed import Notice
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_linker.memory.linking import link_tellers, review_things

MEMORY_KINDS = {
    dirty.TELLER: Recompute(link_tellers, 64),
    dirty.THING: Recompute(review_things, 500),
}


class EpisodeLinkerStage(Stage):
    topics = (Topic.EPISODES_READ,)

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await batch.recompute(MEMORY_KINDS)
        if erased_ids := (await work.source()).get("erased_ids"):
            # An edited episode has its new vectors already, under this job's generation.
            vectors = work.workspace.vectors.of_user(batch.user, "episodes")
            await vectors.delete(source_ids=erased_ids, up_to_generation=work.event.generation - 1)
        return []


class ModelEpisodeLinkerStage(ModelStage):
    topics = (Topic.EPISODES_REREAD,)

    async def consult(self, work: Work) -> list[Notice]:
        await Batch(work).recompute(MEMORY_KINDS)
        return []
