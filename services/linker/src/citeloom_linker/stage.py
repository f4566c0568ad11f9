"""The linker stage: recompute all that this source's evidence bears on."""

from citeloom_common.bus.events import Topic
from citeloom_common.graph.queries import queries_beside
from citeloom_common.parsed import Notice
from citeloom_common.worker.stage import Stage, Work
from citeloom_linker.dirty import recompute_dirty_keys

QUERIES = queries_beside(__file__)


class LinkerStage(Stage):
    topics = (Topic.ENTITIES_EXTRACTED,)

    async def run(self, work: Work) -> list[Notice]:
        await recompute_dirty_keys(work)
        await work.write_query(QUERIES["record_paper"])
        return []
