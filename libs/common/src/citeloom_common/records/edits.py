"""Reading the user's stored edits."""

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Transaction
from citeloom_domain.research.edits import CHANGE, Change

QUERIES = queries_beside(__file__)


async def read_changes(graph: Graph | Transaction, scope: str) -> dict[str, Change]:
    """By the edit's id, oldest first. The scope is a document's id, or LIBRARY."""
    return {
        row["id"]: CHANGE.validate_json(row["change"]) for row in await graph.rows(QUERIES["read_edits"], scope=scope)
    }
