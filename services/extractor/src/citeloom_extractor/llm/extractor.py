"""Extraction from one source by an LLM. Replies are cached, so a second run pays only for the missing ones."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_common.errors import BadReply
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.worker.stage import Work
from citeloom_domain.parsed import Notice, ParsedDocument
from citeloom_domain.research.ontology import llm_origin
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.llm import prose, tables
from citeloom_extractor.llm.prose import ProseExtraction
from citeloom_extractor.llm.table_questions import table_questions
from citeloom_extractor.llm.tables import TableExtraction

FAILURES_NAMED = 20


class FailedRequest(NamedTuple):
    what: str
    page: int
    cause: str


@dataclass
class LlmExtractions:
    prose: list[ProseExtraction] = field(default_factory=list)
    tables: list[TableExtraction] = field(default_factory=list)


@dataclass
class LlmExtractor:
    """A bad reply loses only its own chunks. Any other LLM failure ends the attempt."""

    models: Models
    work: Work
    parsed: ParsedDocument

    async def read(self, vocabulary: Vocabulary | None) -> tuple[LlmExtractions, list[Notice]]:
        extractions = LlmExtractions()
        failures: list[FailedRequest] = []
        waiting = deque(prose.prose_batches(self.parsed))
        while waiting:
            batch = waiting.popleft()
            try:
                extractions.prose.append(await self._read_prose(batch))
            except BadReply as error:
                if error.code == "context_too_long" and (half := len(batch) // 2):
                    waiting.extendleft((batch[half:], batch[:half]))
                    continue
                failures += [FailedRequest(f"Chunk {index + 1}", self._page(index), error.message) for index in batch]
        paper, findings = await asyncio.to_thread(read_findings, self.parsed, vocabulary)
        for question in await asyncio.to_thread(table_questions, paper, findings):
            try:
                extractions.tables.append(await self._read_table(question))
            except BadReply as error:
                failures.append(FailedRequest("A table", question.page, error.message))
        return extractions, ([_unread(failures)] if failures else []) + paper.left_out.notices()

    async def _read_prose(self, batch: list[int]) -> ProseExtraction:
        reply = await self.models.complete(
            prose.PROMPT, prose.prose_data(self.parsed, batch), await self._call_context()
        )
        return ProseExtraction(batch, reply.value, llm_origin(reply.model, reply.prompt))

    async def _read_table(self, question: tables.TableQuestion) -> TableExtraction:
        reply = await self.models.complete(
            tables.PROMPT, question.data, await self._call_context(), check=question.check
        )
        return TableExtraction(question, reply.value, llm_origin(reply.model, reply.prompt))

    async def _call_context(self) -> CallContext:
        """Nothing more is spent on a source that has been deleted or restarted."""
        await self.work.require_wanted()
        return CallContext(self.work.workspace, self.work.stage, self.work.source_id)

    def _page(self, index: int) -> int:
        passage = self.parsed.passages[index]
        return self.parsed.locate(passage.start, passage.end).page


def _unread(failures: list[FailedRequest]) -> Notice:
    listed = " ".join(f"{each.what}, page {each.page}: {each.cause}" for each in failures[:FAILURES_NAMED])
    return Notice(
        code="model_unread",
        message=f"The model gave no usable reply for {len(failures)} of the chunks and tables. {listed}",
        pages=sorted({each.page for each in failures}),
        partial=True,
    )
