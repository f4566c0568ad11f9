"""The extractor's stages: record what one source names, cites, reports and claims."""

import asyncio
from collections.abc import Iterator

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.llm.models import Models
from citeloom_common.records.evidence import delete_outdated_evidence, read_changes, write_evidence
from citeloom_common.settings import Settings
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.evidence.source import read_evidence
from citeloom_extractor.llm.extractor import LlmExtractions, LlmExtractor
from citeloom_extractor.memory.documents import record_assertions
from citeloom_extractor.memory.revisions import revise_document, without_withheld

QUERIES = queries_beside(__file__)
CHUNK_LINKS_PER_WRITE = 10_000


class ExtractorStage(Stage):
    topics = (Topic.CHUNKS_PARSED,)

    def __init__(self, vocabulary: Vocabulary | None = None) -> None:
        self._vocabulary = vocabulary

    async def run(self, work: Work) -> list[Notice]:
        return await _record(work, await work.parsed(), self._vocabulary)


class ModelExtractorStage(ModelStage):
    """Records the source again, with the LLM's extractions added to those of the rules."""

    topics = (Topic.RULES_APPLIED,)

    def __init__(self, models: Models | None, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(models, settings)
        self._vocabulary = vocabulary

    async def consult(self, work: Work) -> list[Notice]:
        if self.models is None:
            return []
        parsed = await work.parsed()
        shown = await without_withheld(work, parsed)
        extractions, notices = await LlmExtractor(self.models, work, shown).read(self._vocabulary)
        notices += await _record(work, parsed, self._vocabulary, extractions)
        # Both steps read the tables, and so may report the same limit.
        return list({notice.code: notice for notice in notices}.values())


async def _record(
    work: Work, parsed: ParsedDocument, vocabulary: Vocabulary | None, extractions: LlmExtractions | None = None
) -> list[Notice]:
    changes = await read_changes(work.workspace.graph, work.source_id)
    evidence = await asyncio.to_thread(read_evidence, work.source_id, parsed, vocabulary, changes, extractions)
    for statement, rows in evidence.rows.items():
        for part in _by_chunk_links(rows):
            await write_evidence(work, QUERIES[statement], part)
    notices = await record_assertions(work, parsed, extractions)
    await delete_outdated_evidence(work)
    await revise_document(work, parsed)
    return evidence.notices + notices


def _by_chunk_links(rows: list[Row]) -> Iterator[list[Row]]:
    """Splits rows by their number of chunk links, since one mention in a book may link to every page."""
    part: list[Row] = []
    links = 0
    for row in rows:
        part.append(row)
        links += len(row.get("places", ()))
        if links >= CHUNK_LINKS_PER_WRITE:
            yield part
            part, links = [], 0
    yield part
