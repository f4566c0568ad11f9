"""Recomputing what is derived, key by key. Uploads, reprocessing and deletion all end here."""

from collections import defaultdict
from collections.abc import Awaitable, Callable

from citeloom_common.evidence import split_dirty_key
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_common.names import NAME_KEYS
from citeloom_common.paper_keys import PAPER_KEYS
from citeloom_common.worker.stage import Work
from citeloom_linker.entities.linking import relink_names
from citeloom_linker.papers.linking import relink_papers

QUERIES = queries_beside(__file__)
# Keeps each hold on the library's lock short.
KEYS_PER_TRANSACTION = 200
# For each kind of key, what rebuilds its part of the graph from the evidence as it is now.
RECOMPUTE: dict[str, Callable[[Transaction, list[str]], Awaitable[None]]] = {
    NAME_KEYS: relink_names,
    PAPER_KEYS: relink_papers,
}


async def recompute_dirty_keys(work: Work) -> None:
    """Clear the marks that this source left. A key that cannot be computed holds up no other source."""

    async def recompute_batch(transaction: Transaction) -> bool:
        await transaction.rows(QUERIES["lock_library"])
        row = await transaction.first(QUERIES["take_dirty_keys"], source_id=work.source_id, limit=KEYS_PER_TRANSACTION)
        by_kind = defaultdict(list)
        for kind, value in map(split_dirty_key, row["taken"] if row else []):
            by_kind[kind].append(value)
        for kind, values in by_kind.items():
            await RECOMPUTE[kind](transaction, values)
        return row is not None

    while await work.write(recompute_batch):
        pass
