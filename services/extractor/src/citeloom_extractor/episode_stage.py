"""The extractor's stages for episodes: the rules first, then the LLM on each episode that they did not skip."""

import asyncio
from collections.abc import Iterator
from functools import partial

from citeloom_common.bus.events import Topic
from citeloom_common.errors import BadReply
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.llm.models import CallContext, Models
from citeloom_common.records import dirty
from citeloom_common.records.episodes import Batch
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.parsed import Extent, Notice
from citeloom_domain.research.ontology import llm_origin
from citeloom_domain.text.sentences import sentences_around, split_sentences, trim
from citeloom_extractor.memory import llm_facts
from citeloom_extractor.memory.episodes import EpisodeExtraction, extract_batch, extract_episodes, source_of, text_of
from citeloom_extractor.memory.revisions import revise_episodes
from citeloom_extractor.memory.rows import RECORD_EXTRACTIONS, WRITE_ASSERTIONS, assertion_rows

# Fits a small model's context window. A longer text is sent in parts.
CHARACTERS_SENT = 8000
# Each later part is prefixed with this much of the text's start, which may say that the rest is quoted or imagined.
OPENING_CHARACTERS = 500


class EpisodeExtractorStage(Stage):
    topics = (Topic.EPISODES_INDEXED,)

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await extract_batch(batch)
        await revise_episodes(batch)
        return []


class ModelEpisodeExtractorStage(ModelStage):
    topics = (Topic.EPISODES_SETTLED,)

    async def consult(self, work: Work) -> list[Notice]:
        if self.models is None:
            return []
        batch, failures = Batch(work), []
        episodes = [episode for episode in await batch.episodes() if episode.kind != "json"]
        # An episode that only had a sentence withheld is being reindexed, and is not sent to the LLM again.
        episodes = [each for each in episodes if not (each.original_text and each.is_read_by_model)]
        for episode, outcome in zip(episodes, await asyncio.to_thread(extract_episodes, episodes), strict=True):
            try:
                if outcome.skip is None:
                    await _extract_with_llm(self.models, batch, episode, outcome)
            except BadReply as error:
                failures.append(error.message)
        message = f"The model gave no usable reply for {len(failures)} of this batch's episodes."
        return [Notice(code="model_unread", message=f"{message} {failures[0]}", partial=True)] if failures else []


async def _extract_with_llm(
    models: Models, batch: Batch, episode: Episode, by_rules: EpisodeExtraction, room: int = CHARACTERS_SENT
) -> None:
    """A bad reply loses only its own part. It is raised after the other parts have been extracted."""
    text, work = text_of(episode), batch.work
    dropped, failure = 0, None
    for extent, words in parts_sent(text.text, room):
        # An erased episode must not be sent to the LLM.
        if not await batch.holds(episode):
            return
        data = {"writer": text.speaker, "title": text.title, "text": words}
        try:
            reply = await models.complete(llm_facts.PROMPT, data, CallContext(work.workspace, work.stage, episode.id))
        except BadReply as error:
            if error.code == "context_too_long" and (half := len(words) // 2) >= 2 * OPENING_CHARACTERS:
                await _extract_with_llm(models, batch, episode, by_rules, half)
                return
            failure = failure or error
            continue
        found = [llm_facts.grounded(fact, text, extent) or llm_facts.grounded(fact, text) for fact in reply.value.facts]
        new = [each for each in found if each and not llm_facts.is_known(each, by_rules.extraction.assertions)]
        dropped += found.count(None)
        origin = llm_origin(reply.model, reply.prompt)
        rows = assertion_rows(source_of(episode, batch.user)._replace(authority="model", origin=origin), new)
        await batch.write(partial(_record, batch, episode, rows, dropped))
    if failure:
        raise failure


def parts_sent(text: str, room: int = CHARACTERS_SENT) -> Iterator[tuple[Extent, str]]:
    """Each part's extent, and the words of its request. A part ends with a sentence wherever one fits."""
    start, end = trim(text, 0, len(text))
    ends = [sentence_end for _, sentence_end in split_sentences(text, start, end)]
    opening = text[start : _cut(ends, start, end, OPENING_CHARACTERS)] + "\n…\n"
    lead = ""
    while start < end:
        cut = _cut(ends, start, end, room - len(lead))
        # A sentence that had to be cut is still judged whole, since its start may hold an "if".
        yield sentences_around(text, (start, cut), (0, len(text))) or (start, cut), lead + text[start:cut].strip()
        start, lead = trim(text, cut, end)[0], opening


def _cut(sentence_ends: list[int], start: int, end: int, room: int) -> int:
    if end - start <= room:
        return end
    return max((each for each in sentence_ends if start < each <= start + room), default=start + room)


async def _record(batch: Batch, episode: Episode, rows: list[Row], dropped: int, transaction: Transaction) -> None:
    if not await batch.holds(episode, transaction):
        return
    await transaction.rows(RECORD_EXTRACTIONS, extractions=[{"id": episode.id, "model_facts_dropped": dropped}])
    if rows:
        await transaction.rows(WRITE_ASSERTIONS, rows=rows)
        await dirty.mark_dirty(transaction, batch.work.source_id, [dirty.dirty_key(dirty.MEMORY_SOURCE, episode.id)])
