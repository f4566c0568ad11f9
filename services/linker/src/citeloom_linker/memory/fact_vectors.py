"""Indexes what episodes assert, in the facts' own words, so that "lives in" finds "I have moved to".

A point belongs to an assertion and not to its fact, so it is erased with its episode, and stays when a fact ends.
"""

from functools import partial

from citeloom_common.embedding.indexing import LazyEmbedder, index_texts
from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.records.dirty import clear_marks, read_marks
from citeloom_common.records.episodes import Batch
from citeloom_common.records.projection import assertion_spec

QUERIES = queries_beside(__file__)
# A dirty key's kind: the id of an episode whose assertions may have changed. No lock is held for that.
WORDING = "wording"


async def index_facts(batch: Batch, embedder: LazyEmbedder) -> None:
    work = batch.work
    mark_ids, ids = await read_marks(work, WORDING)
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
        kept = await batch.write(partial(_record, mark_ids, sorted(ids)))
    # An erasure that came meanwhile may have deleted its vectors before these were written.
    if gone := ids - kept:
        await vectors.delete(source_ids=sorted(gone), up_to_generation=work.event.generation)


async def _record(mark_ids: list[str], ids: list[str], transaction: Transaction) -> set[str]:
    await clear_marks(transaction, mark_ids)
    return set((await transaction.one(QUERIES["record_indexed"], ids=ids))["ids"])
