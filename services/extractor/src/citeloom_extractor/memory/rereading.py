"""The extractor's part of the model pass for episodes."""

from citeloom_common.bus.events import Topic
from citeloom_common.parsed import Notice
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Work


class ModelEpisodeExtractorStage(ModelStage):
    topics = (Topic.EPISODES_SETTLED,)

    async def consult(self, work: Work) -> list[Notice]:
        return []
