"""The critic's stages: judge the claims, numbers and facts that a source affects, and check its items' spans."""

import asyncio

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.jobs.ledger import is_follow_up
from citeloom_common.records import dirty
from citeloom_common.records.dirty import Recompute, recompute_dirty_keys
from citeloom_common.records.episodes import Batch
from citeloom_common.records.schedule import note_change
from citeloom_common.worker.model_stage import ModelStage
from citeloom_common.worker.stage import Stage, Work
from citeloom_critic.facts.versions import record_facts
from citeloom_critic.review.llm_questions import RELATIONS, relation_questions
from citeloom_critic.review.numbers import check_numbers
from citeloom_critic.review.pairs import judge_pairs, pick_pairs
from citeloom_critic.spans import ChunkLink, EvidenceSpan, why_unsupported
from citeloom_domain.grouping import batches
from citeloom_domain.memory.keys import LIBRARY
from citeloom_domain.parsed import Notice, ParsedDocument

QUERIES = queries_beside(__file__)
ITEMS_PER_READ = 500
ITEMS_NAMED = 10
MEMORY_KINDS = {dirty.SLOT: Recompute(record_facts, 200)}
KINDS = {
    dirty.REVIEW: Recompute(pick_pairs, 20),
    dirty.PAIR: Recompute(judge_pairs, 30),
    dirty.NUMBERS: Recompute(check_numbers, 20),
    **MEMORY_KINDS,
}


class CriticStage(Stage):
    topics = (Topic.LINKS_RESOLVED,)

    async def run(self, work: Work) -> list[Notice]:
        await recompute_dirty_keys(work, KINDS)
        await note_change(work, LIBRARY)
        if is_follow_up(work.source_id):
            await work.write_query(QUERIES["end_follow_up"])
            return []
        return await _check_spans(work)


class ModelCriticStage(ModelStage):
    """Judges what the LLM has added, and asks it about the claim pairs that the rules could not relate."""

    topics = (Topic.LINKS_JUDGED,)

    async def consult(self, work: Work) -> list[Notice]:
        await recompute_dirty_keys(work, KINDS)
        notices = await _check_spans(work)
        if self.models is not None:
            questions = await relation_questions(work.workspace.graph, work.source_id)
            notices += await RELATIONS.ask(self.models, work, questions)
            await recompute_dirty_keys(work, KINDS)
        await note_change(work, LIBRARY)
        return notices


class EpisodeCriticStage(Stage):
    """Calls no LLM, so no LLM can end a fact. It runs a second time on the assertions that an LLM has added."""

    topics = (Topic.EPISODES_LINKED, Topic.EPISODES_RELINKED)

    async def run(self, work: Work) -> list[Notice]:
        batch = Batch(work)
        await batch.recompute(MEMORY_KINDS)
        await note_change(work, batch.user)
        return []


async def _check_spans(work: Work) -> list[Notice]:
    parsed = await work.parsed()
    graph = work.workspace.graph
    ids = sorted((await graph.one(QUERIES["read_evidence"], source_id=work.source_id))["ids"])
    unsupported: list[Row] = []
    for batch in batches(ids, ITEMS_PER_READ):
        items = (await graph.one(QUERIES["read_spans"], ids=batch))["items"]
        judged = await asyncio.to_thread(_judge, items, parsed)
        changed = [{"id": row["id"], "reason": row["reason"]} for row in judged if row["reason"] != row["unsupported"]]
        if changed:
            await work.write_query(QUERIES["record_verdicts"], verdicts=changed)
        unsupported += [row for row in judged if row["reason"]]
    return [_report(unsupported, len(ids))] if unsupported else []


def _judge(rows: list[Row], parsed: ParsedDocument) -> list[Row]:
    return [row | {"reason": why_unsupported(_item(row), parsed)} for row in rows]


def _item(row: Row) -> EvidenceSpan:
    places = [ChunkLink(*place) for place in row["places"]]
    return EvidenceSpan(row["quote"], row["page"], row["start"], row["end"], row["names"], places)


def _report(unsupported: list[Row], checked: int) -> Notice:
    examples = " ".join(f"{row['id']}: {row['reason']}" for row in unsupported[:ITEMS_NAMED])
    return Notice(
        code="unsupported_evidence",
        message=f"The source does not bear out {len(unsupported)} of {checked} items. {examples}",
        pages=sorted({row["page"] for row in unsupported}),
        partial=True,
    )
