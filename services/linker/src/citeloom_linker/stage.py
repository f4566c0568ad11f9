"""The linker's stages: recompute all that depends on a document's evidence."""

from citeloom_common.bus.events import Topic
from citeloom_common.records import dirty
from citeloom_common.records.dirty import Recompute, recompute_dirty_keys
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.parsed import Notice
from citeloom_linker.associations.texts import associate_texts
from citeloom_linker.entities.merges import MERGES, mark_aliases, merge_questions
from citeloom_linker.entities.names import link_exact_mentions, relink_names
from citeloom_linker.entities.similar_methods import relink_similar_methods
from citeloom_linker.exact_matches import link_exact_matches
from citeloom_linker.links.edges import relink_edges
from citeloom_linker.links.intent_questions import INTENTS, intent_questions
from citeloom_linker.links.results import materialise_results
from citeloom_linker.memory.same_as import follow_library_names
from citeloom_linker.memory.stages import MEMORY_KINDS
from citeloom_linker.papers.records import link_exact_references, relink_papers, spread_change

# Each kind reads what those before it have decided.
KINDS = {
    dirty.PAPER: Recompute(relink_papers, 300),
    dirty.WORK: Recompute(spread_change, 50),
    dirty.ALIASES: Recompute(mark_aliases, 50),
    dirty.NAME: Recompute(relink_names, 300),
    dirty.SIMILARITY: Recompute(relink_similar_methods, 10),
    dirty.RESULTS: Recompute(materialise_results, 5),
    dirty.LINKS: Recompute(relink_edges, 5),
    **MEMORY_KINDS,
}
FAST_PATHS = (link_exact_references, link_exact_mentions)


async def relink_library(work: Work) -> None:
    """Derive all that follows from the marks of a document, an edit or an erasure."""
    await recompute_dirty_keys(work, KINDS)
    await follow_library_names(work)
    await associate_texts(work, LIBRARY)


class LinkerStage(Stage):
    topics = (Topic.ENTITIES_EXTRACTED,)

    async def run(self, work: Work) -> list[Notice]:
        await link_exact_matches(work, FAST_PATHS)
        await relink_library(work)
        return []


class ModelLinkerStage(ModelStage):
    """Links what the model has read, and asks it what the rules leave unclear."""

    topics = (Topic.READINGS_STORED,)

    async def consult(self, work: Work) -> list[Notice]:
        await relink_library(work)
        if self.models is None:
            return []
        notices = []
        # A merge can prove a citation's intent, and so spare a question.
        for inquiry, find_questions in ((MERGES, merge_questions), (INTENTS, intent_questions)):
            notices += await inquiry.ask(self.models, work, await find_questions(work.workspace.graph, work.source_id))
            await relink_library(work)
        return notices
