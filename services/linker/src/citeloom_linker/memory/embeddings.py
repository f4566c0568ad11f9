"""Embeds a user's names and facts, under no lock."""

import asyncio
from collections.abc import Sequence
from functools import partial

from citeloom_common.embedding.indexing import LazyEmbedder, index_texts
from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.episodes import Batch, first_generation, memory_dates_from
from citeloom_common.records.projection import assertion_spec, entity_spec
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import Hit
from citeloom_common.vectors.store import MemoryPart
from citeloom_common.worker.stage import Work
from citeloom_domain.grouping import batches
from citeloom_domain.resolution.memory import MOST_CANDIDATES, MemoryName
from citeloom_linker.memory.matches import EMBEDDING, read_comparisons

QUERIES = queries_beside(__file__)
# With the default model, "bike" and "bicycle" have a cosine of 0.91, "sofa" and "couch" 0.84, "dog" and "puppy" 0.81.
SYNONYM_FROM, NEAR_FROM = 0.88, 0.82
CALIBRATED_MODEL = Settings.model_fields["embedding_model"].default
NAMES_PER_EMBEDDING = 64
WRITTEN_PARTS: tuple[MemoryPart, ...] = ("things", "facts")
# A dirty key's kind: the id of an episode whose assertions may have changed. No lock is held for that.
WORDING = "wording"


async def index_names(batch: Batch, embedder: LazyEmbedder) -> bool:
    """Embeds common nouns, and records those that are near each other as candidates for a match.

    Returns whether that has marked anything in turn.
    """
    work = batch.work
    mark_ids, ids = await dirty.read_marks(work, EMBEDDING)
    if not mark_ids:
        return False
    wanted = [each.name for each in await read_comparisons(work.workspace.graph, ids) if each.wants_vector]
    if unwanted := sorted(ids - {name.id for name in wanted}):
        await work.workspace.vectors.of_user(batch.user, "things").delete(source_ids=unwanted)
    rows: list[Row] = [{"id": each, "has_vector": False, "near": []} for each in unwanted]
    async with batch.indexing(ids, ["things"]):
        for names in batches(wanted, NAMES_PER_EMBEDDING):
            rows += await _embed_names(batch, embedder, names)
        return await batch.write(partial(_record_names, work, mark_ids, rows))


async def _embed_names(batch: Batch, embedder: LazyEmbedder, names: Sequence[MemoryName]) -> list[Row]:
    # With each job's own generation, two jobs that use one name at once would give it two points.
    generation = await first_generation(batch.work.workspace.graph, batch.user, batch.work.event.generation)
    if generation is None:
        raise Superseded("The user's memory is being erased.")
    specs = [entity_spec(each.id, generation, each.name) for each in names]
    fingerprint, embedded = await embedder.embed([spec.text for spec in specs])
    vectors = batch.work.workspace.vectors.of_user(batch.user, "things")
    points = [spec.point(vectors, dense) for spec, dense in zip(specs, embedded, strict=True)]
    # Written before the search, so that of two jobs that run at once, one finds the other's.
    await vectors.upsert(fingerprint, points)
    found = await asyncio.gather(*(vectors.search(point.dense, MOST_CANDIDATES + 1) for point in points))
    return [
        {"id": name.id, "has_vector": True, "near": _near(name, hits, embedder.model)}
        for name, hits in zip(names, found, strict=True)
    ]


def _near(name: MemoryName, hits: list[Hit], model: str) -> list[list[str]]:
    """Another model's cosines have another scale, so they can raise a question but never settle it."""
    return [
        [hit.payload.source_id, "synonym" if hit.score >= SYNONYM_FROM and model == CALIBRATED_MODEL else "meaning"]
        for hit in hits
        if hit.score >= NEAR_FROM and hit.payload.source_id != name.id
    ]


async def _record_names(work: Work, mark_ids: list[str], rows: list[Row], transaction: Transaction) -> bool:
    await dirty.clear_marks(transaction, mark_ids)
    await transaction.rows(QUERIES["record_embeddings"], rows=rows)
    # A name may have been erased, or used again, while no lock was held.
    comparisons = await read_comparisons(transaction, (row["id"] for row in rows))
    wanted = {each.name.id for each in comparisons if each.wants_vector}
    outdated = (row["id"] for row in rows if row["has_vector"] != (row["id"] in wanted))
    comparable = (each.name.id for each in comparisons if each.near or each.row["matches"])
    marks = [*dirty.dirty_keys(EMBEDDING, outdated), *dirty.dirty_keys(dirty.MEMORY_ENTITY, comparable)]
    await dirty.mark_dirty(transaction, work.source_id, marks)
    return bool(marks)


async def delete_late_vectors(work: Work) -> None:
    """Those that a job wrote while its user's memory was being erased."""
    batch, generation = Batch(work), work.event.generation
    if not await memory_dates_from(work.workspace.graph, batch.user, generation):
        await batch.delete_vectors(None, up_to_generation=generation, parts=WRITTEN_PARTS)


async def index_facts(batch: Batch, embedder: LazyEmbedder) -> None:
    """Indexes what episodes assert, in the facts' own words, so that "lives in" finds "I have moved to".

    A point belongs to an assertion and not to its fact, so it is erased with its episode, and stays when a fact ends.
    """
    work = batch.work
    mark_ids, ids = await dirty.read_marks(work, WORDING)
    if not mark_ids:
        return
    vectors = work.workspace.vectors.of_user(batch.user, "facts")
    rows = await work.workspace.graph.rows(QUERIES["read_statements"], ids=sorted(ids))
    specs = [assertion_spec(row["id"], work.event.generation, each) for row in rows for each in row["assertions"]]
    async with batch.indexing(ids, ["facts"]):
        if specs:
            fingerprint, ready = await embedder.ready()
            await index_texts(ready, vectors, fingerprint, specs)
        await vectors.delete(source_ids=sorted(ids), up_to_generation=work.event.generation - 1)
        kept = await batch.write(partial(_record_facts, mark_ids, sorted(ids)))
    # An erasure that came meanwhile may have deleted its vectors before these were written.
    if gone := ids - kept:
        await vectors.delete(source_ids=sorted(gone), up_to_generation=work.event.generation)


async def _record_facts(mark_ids: list[str], ids: list[str], transaction: Transaction) -> set[str]:
    await dirty.clear_marks(transaction, mark_ids)
    return set((await transaction.one(QUERIES["record_indexed"], ids=ids))["ids"])
