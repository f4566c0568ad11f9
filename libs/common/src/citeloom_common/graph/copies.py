"""Copies of a source's words outside its evidence, such as a model's reply or a saved answer.

A copy has a `DRAWS_ON` edge to each source that it may quote, and is deleted when any of them is erased.
"""

from collections.abc import Iterable

from citeloom_common.graph.store import Transaction, queries_beside

QUERIES = queries_beside(__file__)


async def keep_copy(transaction: Transaction, copy_id: str, source_ids: Iterable[str]) -> bool:
    """Tie a node, written in this transaction, to its sources. If one of them is gone, the node is deleted instead."""
    row = await transaction.one(QUERIES["keep_copy"], id=copy_id, source_ids=sorted(set(source_ids)))
    return bool(row["kept"])
