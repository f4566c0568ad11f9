"""The extractor's part of the model pass for episodes: one call for each that the gate has let through."""

import asyncio
from functools import partial

from citeloom_common import dirty
from citeloom_common.bus.events import Topic
from citeloom_common.dirty import mark_dirty
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.llm.errors import BadReply
from citeloom_common.llm.models import Errand, Models
from citeloom_common.memory.batches import Batch, Episode
from citeloom_common.parsed import Notice
from citeloom_common.research.origins import llm_origin
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Work
from citeloom_extractor.memory import inferring
from citeloom_extractor.memory.episodes import QUERIES, Outcome, read_episodes, teller_of, text_of
from citeloom_extractor.memory.rows import WRITE_ASSERTIONS, assertion_rows

# What a small model's window holds. The rules have read all of a longer text.
CHARACTERS_SENT = 8000
MAX_FACTS = 50


class ModelEpisodeExtractorStage(ModelStage):
    topics = (Topic.EPISODES_SETTLED,)

    async def consult(self, work: Work) -> list[Notice]:
        if self.models is None:
            return []
        batch, failures = Batch(work), []
        episodes = [episode for episode in await batch.episodes() if episode.kind != "json"]
        # One that has lost a sentence is only being indexed again, and is not paid for twice.
        episodes = [each for each in episodes if not (each.original_text and each.is_read_by_model)]
        for episode, outcome in zip(episodes, await asyncio.to_thread(read_episodes, episodes), strict=True):
            try:
                if outcome.skip is None:
                    await _reread(self.models, batch, episode, outcome)
            except BadReply as error:
                failures.append(error.message)
        message = f"The model gave no usable reply for {len(failures)} of this batch's episodes."
        return [Notice(code="model_unread", message=f"{message} {failures[0]}", partial=True)] if failures else []


async def _reread(models: Models, batch: Batch, episode: Episode, by_rules: Outcome) -> None:
    text, work = text_of(episode), batch.work
    # Nothing is sent out, or paid for, once it has been erased.
    if not await batch.holds(episode):
        return
    data = {"writer": text.speaker, "title": text.title, "text": text.text.strip()[:CHARACTERS_SENT]}
    reply = await models.complete(inferring.PROMPT, data, Errand(work.workspace, work.stage, episode.id))
    found = [inferring.grounded(fact, text) for fact in reply.value.facts[:MAX_FACTS]]
    new = [each for each in found if each and not inferring.is_known(each, by_rules.reading.assertions)]
    teller = teller_of(episode, batch.user)._replace(authority="model", origin=llm_origin(reply.model, reply.prompt))
    await batch.write(partial(_record, batch, episode, assertion_rows(teller, new), found.count(None)))


async def _record(batch: Batch, episode: Episode, rows: list[Row], dropped: int, transaction: Transaction) -> None:
    if not await batch.holds(episode, transaction):
        return
    await transaction.rows(QUERIES["record_readings"], readings=[{"id": episode.id, "model_facts_dropped": dropped}])
    if rows:
        await transaction.rows(WRITE_ASSERTIONS, rows=rows)
        await mark_dirty(transaction, batch.work.source_id, [dirty.dirty_key(dirty.TELLER, episode.id)])
