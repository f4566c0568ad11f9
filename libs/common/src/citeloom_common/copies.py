"""Copies of a source's words outside its evidence, such as a model's reply or a saved answer.

A copy has a `DRAWS_ON` edge to each source that it may quote, and is deleted when any of them is erased.
"""

from collections.abc import Iterable

from citeloom_common.dirty import mark_dirty
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction

QUERIES = queries_beside(__file__)

COPIES_PER_BATCH = 500


async def keep_copy(transaction: Transaction, copy_id: str, source_ids: Iterable[str]) -> bool:
    """Tie a node, written in this transaction, to its sources. If one of them is gone, the node is deleted instead."""
    row = await transaction.one(QUERIES["keep_copy"], id=copy_id, source_ids=sorted(set(source_ids)))
    return bool(row["kept"])


async def delete_some_copies(transaction: Transaction, source_id: str) -> bool:
    """Whether there were any. Repeat it until there are none."""
    rows = await transaction.rows(QUERIES["delete_copies"], source_id=source_id, limit=COPIES_PER_BATCH)
    await mark_dirty(transaction, source_id, (key for row in rows for key in row["keys"]))
    return bool(rows)
