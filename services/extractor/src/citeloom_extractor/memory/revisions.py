"""Applies the user's deletions and corrections again to a source that has just been extracted.

A new extraction may find a deleted fact at another place. Released data may also hold only a deleted assertion's id,
without its sentence, which then only a new extraction can find.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from citeloom_common.bus.events import Topic
from citeloom_common.errors import StoreDown, Superseded
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_job, next_generation
from citeloom_common.records.episodes import Batch, describe_batch, lock_memory
from citeloom_common.records.revisions import Revision
from citeloom_common.worker.stage import Work
from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import Assertion, statement_key
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.withholding import blanked, located, stored_quotes
from citeloom_domain.parsed import ParsedDocument
from citeloom_extractor.memory import llm_facts
from citeloom_extractor.memory.echoes import echoed_ids
from citeloom_extractor.memory.episodes import extract_episodes, source_of, text_of
from citeloom_extractor.memory.rows import WRITE_ASSERTIONS, assertion_rows

QUERIES = queries_beside(__file__)


async def revise_episodes(batch: Batch) -> None:
    graph, episodes = batch.work.workspace.graph, {each.id: each for each in await batch.episodes()}
    replies = [each for each in episodes.values() if each.role == "assistant"]
    sources = await graph.rows(QUERIES["read_revised"], ids=list(episodes))
    echoed = await echoed_ids(graph, batch.user, replies)
    if not (sources or echoed):
        return
    missed = [row for each in sources for row in await _missed(batch, episodes[each["id"]], each["forgotten_ids"])]

    async def revise(revision: Revision) -> None:
        held = [each.id for each in await batch.episodes(revision.transaction)]
        await revision.transaction.rows(WRITE_ASSERTIONS, rows=[row for row in missed if row["source_id"] in held])
        revised = await revision.transaction.rows(QUERIES["read_revised"], ids=held)
        await revision.withhold_again(revised)
        await revision.apply(await _revised_ids(revision.transaction, revised))
        await revision.apply(echoed, [each.id for each in replies])

    await _run(batch.work, batch.user, revise)


async def _missed(batch: Batch, episode: Episode, forgotten_ids: list[str]) -> list[Row]:
    """Rows for the deleted assertions that the rules do not extract again.

    Those are the LLM's, and repeats: where a text states something twice, the rules keep only the first.
    """
    replies = await batch.work.workspace.graph.rows(QUERIES["read_model_replies"], id=episode.id)
    source = source_of(episode, batch.user)
    rows = assertion_rows(source._replace(authority="model"), _inferred(episode.as_written(), replies))
    if episode.original_text:
        (outcome,) = await asyncio.to_thread(extract_episodes, [episode])
        rows += assertion_rows(source, outcome.extraction.assertions)
    return [row for row in rows if _is_forgotten(row["properties"], forgotten_ids)]


def _inferred(episode: Episode, replies: Iterable[Row]) -> Iterator[Assertion]:
    for row in replies:
        with suppress(ValidationError):  # A cached reply to another prompt.
            facts = llm_facts.InferredFacts.model_validate_json(row["reply"]).facts
            yield from filter(None, (llm_facts.grounded(fact, text_of(episode)) for fact in facts))


async def revise_document(work: Work, parsed: ParsedDocument) -> None:
    async def revise(revision: Revision) -> None:
        transaction, document_id = revision.transaction, work.source_id
        document = await transaction.one(QUERIES["read_revised"], ids=[document_id])
        await revision.withhold_in_document(document_id, located(stored_quotes(document["withheld_json"]), parsed.text))
        await transaction.rows(QUERIES["unmark_chunks"], id=document_id)
        await revision.apply(await _revised_ids(transaction, [document]))

    if await work.workspace.graph.rows(QUERIES["read_revised"], ids=[work.source_id]):
        await _run(work, keys.LIBRARY, revise)


async def without_withheld(work: Work, parsed: ParsedDocument) -> ParsedDocument:
    """The document with the sentences of deleted facts blanked, for sending to the LLM."""
    row = await work.workspace.graph.first(QUERIES["read_withheld"], id=work.source_id)
    extents = [each.extent for each in stored_quotes(row["withheld_json"] if row else None)]
    return parsed.model_copy(update={"text": blanked(parsed.text, extents)}) if extents else parsed


async def _revised_ids(transaction: Transaction, sources: Sequence[Row]) -> list[str]:
    """The ids of deleted and corrected assertions. Also marks as deleted those that repeat a deleted one."""
    deleted = [a["id"] for each in sources for a in each["assertions"] if _is_forgotten(a, each["forgotten_ids"])]
    await transaction.rows(QUERIES["mark_deleted"], ids=deleted)
    return [*deleted, *(a["id"] for each in sources for a in each["assertions"] if a["correction_json"])]


def _is_forgotten(assertion: Row, forgotten_ids: list[str]) -> bool:
    return assertion["id"] in forgotten_ids or statement_key(assertion["assertion_json"]) in forgotten_ids


async def _run(work: Work, owner: str, revise: Callable[[Revision], Awaitable[None]]) -> None:
    generation = await next_generation(work.workspace.graph)

    async def revising(transaction: Transaction) -> list[Job]:
        jobs: list[Job] = []

        async def add(topic: Topic, dirty_keys: Iterable[str], **properties: Any) -> Job:
            job_id, correlation_id = keys.batch_id(owner, generation, len(jobs)), work.event.correlation_id
            jobs.append(await add_job(transaction, job_id, work.workspace.name, topic, generation, correlation_id))
            await describe_batch(transaction, job_id, dirty_keys, **properties)
            return jobs[-1]

        if not await lock_memory(transaction, owner):
            raise Superseded("The user's memory is being erased.")
        revision = Revision(transaction, owner)
        await revise(revision)
        await revision.finish(add)
        return jobs

    for job in await work.write(revising):
        # If publishing fails, the sweeper sends the job.
        with suppress(StoreDown):
            await work.queue.publish(job.event())
