"""The extractor stage: record what one source names, cites, reports and claims."""

import asyncio

from citeloom_common.bus.events import Topic
from citeloom_common.evidence import delete_outdated_evidence, write_evidence
from citeloom_common.graph.queries import queries_beside
from citeloom_common.parsed import Notice
from citeloom_common.research.edits import read_changes
from citeloom_common.research.vocabulary import Vocabulary
from citeloom_common.worker.stage import Stage, Work
from citeloom_extractor.evidence.source import read_evidence

QUERIES = queries_beside(__file__)


class ExtractorStage(Stage):
    topics = (Topic.CHUNKS_PARSED,)

    def __init__(self, vocabulary: Vocabulary | None = None) -> None:
        self._vocabulary = vocabulary

    async def run(self, work: Work) -> list[Notice]:
        parsed = await work.parsed()
        changes = await read_changes(work.workspace.graph, work.source_id)
        evidence = await asyncio.to_thread(read_evidence, work.source_id, parsed, self._vocabulary, changes)
        for statement, rows in evidence.rows.items():
            await write_evidence(work, QUERIES[statement], rows)
        await delete_outdated_evidence(work)
        return evidence.notices
