"""What must be derived again when a paper changes."""

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.research.paper_keys import paper_id

QUERIES = queries_beside(__file__)


async def spread_change(transaction: Transaction, keys: list[str]) -> list[str]:
    """A change to a document affects its paper, and the names that the paper owns or is cited beside."""
    rows = await transaction.rows(QUERIES["read_dependents"], keys=keys)
    # A paper that is gone may have left edges between the entities that remain.
    return [*dirty.dirty_keys(dirty.RESULTS, map(paper_id, keys)), *_marks(rows)]


async def after_moves(transaction: Transaction, moved_keys: list[str], citing_keys: list[str]) -> list[str]:
    """The keys to mark when some records have been pointed at another paper."""
    if not moved_keys:
        return []
    return _marks(await transaction.rows(QUERIES["read_citers"], moved_keys=moved_keys, citing_keys=citing_keys))


def _marks(rows: list[Row]) -> list[str]:
    return [dirty.dirty_key(row["kind"], row["key"]) for row in rows]
