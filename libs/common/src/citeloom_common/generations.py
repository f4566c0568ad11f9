"""A workspace's rising number, which orders its changes."""

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction

QUERIES = queries_beside(__file__)


async def take_generation(transaction: Transaction) -> Row | None:
    """With the workspace's lock, and its `erasing` and `is_gold`. None if there is no such workspace."""
    return await transaction.first(QUERIES["next_generation"])
