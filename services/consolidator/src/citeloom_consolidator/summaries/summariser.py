"""The summariser: reads source sentences, and writes or deletes a summary in the graph and the index."""

from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from citeloom_common.errors import Superseded
from citeloom_common.graph.copies import keep_copy
from citeloom_common.graph.store import Query, Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.projection import summary_spec
from citeloom_common.vectors.store import Vectors
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.summaries.abstractive import write_with_llm
from citeloom_consolidator.summaries.extractive import select_sentences
from citeloom_domain.ids import digest
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.summaries import EXTRACTED, Summary, SummaryKind, SummarySentence, SummarySource
from citeloom_domain.memory.withholding import blanked
from citeloom_domain.text.sentences import split_sentences

QUERIES = queries_beside(__file__)
Change = Callable[[Transaction], Awaitable[object]]
# The model is shown this many sentences for each that it may write.
SHOWN_PER_SENTENCE = 3

# Beyond this many, texts are sampled evenly, which bounds the cost of a summary.
MAX_TEXTS = 60
MAX_CHARACTERS = 3000
LONGEST_SENTENCE = 500


@dataclass(frozen=True)
class SummaryRequest:
    # Unique for the owner. A summary of the same name is replaced.
    name: str
    kind: SummaryKind
    title: str
    # Each group gets a sentence in the summary while there is room.
    groups: Sequence[Sequence[SummarySentence]]
    # How many episodes or documents it stands for.
    size: int
    level: int = 0
    most_sentences: int = 4
    # The sources of the title's words. Erasing one of them erases the summary.
    title_source_ids: Collection[str] = ()


async def summarise(context: PassContext, request: SummaryRequest, link: Query, **parameters: Any) -> Summary | None:
    """Returns None if there is nothing to say or a source was erased meanwhile. Unchanged input is not redone.

    `link` adds the caller's own labels and edges, in the transaction that stores the summary. It is given
    `$summary_id` and the `parameters`.
    """
    node_id = summary_id(context.owner, request.name)
    add_links = partial(Transaction.rows, query=link, summary_id=node_id, **parameters)
    stored = next(iter(await context.read(QUERIES["read_summary"], id=node_id)), None)
    shown = select_sentences(request.groups, SHOWN_PER_SENTENCE * request.most_sentences)
    if not shown:
        await delete_summaries(context, [node_id] if stored else [])
        return None
    signature = digest(request.title, request.size, request.level, *(each.model_dump_json() for each in shown))
    if stored and stored["signature"] == signature:
        await context.write(add_links)
        return Summary.of(stored)
    summary = await _compose(context, request, node_id, shown)
    quoted = summary.sentences if summary.written_by == EXTRACTED else shown
    source_ids = {*request.title_source_ids, *(source.source_id for each in quoted for source in each.sources)}
    return summary if await _store(context, summary, signature, source_ids, add_links) else None


async def _compose(
    context: PassContext, request: SummaryRequest, node_id: str, shown: list[SummarySentence]
) -> Summary:
    worded = await write_with_llm(context, request.title, shown, request.most_sentences)
    sentences, written_by = worded or (select_sentences(request.groups, request.most_sentences), EXTRACTED)
    times = [source.said_at for group in request.groups for each in group for source in each.sources if source.said_at]
    return Summary(
        id=node_id,
        kind=request.kind,
        level=request.level,
        title=request.title,
        sentences=sentences,
        size=request.size,
        begins=min(times).astimezone(UTC) if times else None,
        ends=max(times).astimezone(UTC) if times else None,
        written_at=context.now,
        written_by=written_by,
    )


async def _store(
    context: PassContext, summary: Summary, signature: str, source_ids: Collection[str], add_links: Change
) -> bool:
    properties = summary.model_dump(include={"kind", "level", "title", "size", "begins", "ends"}) | {
        "user_key": context.owner,
        "summary_json": summary.model_dump_json(),
        "signature": signature,
        # Erasing a source marks this key, which deletes the summary's vector.
        "dirty_keys": [dirty.dirty_key(dirty.SUMMARY, summary.id)],
    }

    async def write(transaction: Transaction) -> bool:
        await transaction.rows(QUERIES["write_summary"], id=summary.id, properties=properties)
        if is_kept := await keep_copy(transaction, summary.id, source_ids):
            await add_links(transaction)
        return is_kept

    # The vector comes first, so that an erasure either finds it through the node or is seen by `keep_copy`.
    await _index(context, summary)
    try:
        is_kept = await context.write(write)
    except Superseded:
        if not await context.read(QUERIES["read_summary"], id=summary.id):
            await _delete_vectors(context, [summary.id])
        raise
    if not is_kept:
        await _delete_vectors(context, [summary.id])
    context.counts[f"{summary.kind}_summaries"] += is_kept
    return is_kept


def _vectors(context: PassContext) -> Vectors:
    return context.workspace.vectors.of_user(context.owner, "summaries")


async def _index(context: PassContext, summary: Summary) -> None:
    if not context.is_dry:
        spec, vectors = summary_spec(summary), _vectors(context)
        fingerprint, (dense,) = await context.embedder.embed([spec.text])
        await vectors.upsert(fingerprint, [spec.point(vectors, dense)])


async def _delete_vectors(context: PassContext, ids: Sequence[str]) -> None:
    if not context.is_dry:
        await _vectors(context).delete(source_ids=list(ids))


async def delete_summaries(context: PassContext, ids: Sequence[str]) -> None:
    if ids:
        await _delete_vectors(context, ids)
        await context.write_query(QUERIES["delete_summaries"], ids=list(ids))


async def sentences_of(context: PassContext, node_ids: Sequence[str]) -> list[SummarySentence]:
    """The sentences of these episodes or chunks, in the order given."""
    count = min(len(node_ids), MAX_TEXTS)
    ids = [node_ids[place * len(node_ids) // count] for place in range(count)]
    texts = await context.read_value(QUERIES["read_texts"], ids=ids, characters=MAX_CHARACTERS) if ids else []
    return [sentence for text in texts for sentence in _sentences(text)]


def _sentences(row: Row) -> Iterator[SummarySentence]:
    """A sentence that the user has corrected is left out, since a summary could not keep the two together."""
    text = blanked(without_recalled(row["text"]), row["outdated"])
    said_at = row["said_at"] or (row["year"] and datetime(row["year"], 1, 1, tzinfo=UTC)) or None
    for start, end in split_sentences(text):
        quote = text[start : min(end, start + LONGEST_SENTENCE)]
        source = SummarySource.model_validate(row | {"quote": quote, "said_at": said_at})
        yield SummarySentence(text=" ".join(quote.split()) + "…" * (end - start > LONGEST_SENTENCE), sources=[source])
