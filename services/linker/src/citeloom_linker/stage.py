"""The linker stage: recompute all that this source's evidence bears on."""

from citeloom_common import dirty
from citeloom_common.bus.events import Topic
from citeloom_common.dirty import Recompute, recompute_dirty_keys
from citeloom_common.parsed import Notice
from citeloom_common.worker.stage import Stage, Work
from citeloom_linker.entities.linking import relink_names
from citeloom_linker.entities.look_alikes import relink_look_alikes
from citeloom_linker.links.linking import relink_edges
from citeloom_linker.papers.dependents import spread_change
from citeloom_linker.papers.linking import relink_papers

# Each kind reads what those before it have decided.
KINDS = {
    dirty.PAPER: Recompute(relink_papers, 300),
    dirty.WORK: Recompute(spread_change, 50),
    dirty.NAME: Recompute(relink_names, 300),
    dirty.LIKENESS: Recompute(relink_look_alikes, 10),
    dirty.LINKS: Recompute(relink_edges, 5),
}


class LinkerStage(Stage):
    topics = (Topic.ENTITIES_EXTRACTED,)

    async def run(self, work: Work) -> list[Notice]:
        await recompute_dirty_keys(work, KINDS)
        return []
