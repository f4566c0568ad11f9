"""The critic's stage for episodes."""

from citeloom_common.bus.events import Topic
from citeloom_common.records import dirty
from citeloom_common.records.dirty import Recompute
from citeloom_common.records.episodes import Batch
from citeloom_common.records.schedule import note_change
from citeloom_common.worker.stage import Stage, Work
from citeloom_critic.facts.versions import record_facts
from citeloom_domain.parsed import Notice

MEMORY_KINDS = {dirty.SLOT: Recompute(record_facts, 200)}


class EpisodeCriticStage(Stage):
    """Calls no LLM, so no LLM can end a fact. It runs a second time on the assertions that an LLM has added."""

    topics = (Topic.EPISODES_LINKED, Topic.EPISODES_RELINKED)

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await batch.recompute(MEMORY_KINDS)
        await note_change(work, batch.user)
        return []
