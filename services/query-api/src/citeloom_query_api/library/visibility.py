"""Which sources a request must not see."""

from citeloom_common.graph.queries import queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.library.catalogue.labels import left_out_of

QUERIES = queries_beside(__file__)


async def hidden_sources(workspace: Workspace) -> list[str]:
    """Those that are being erased, and those that the caller's filter leaves out, each with its paper."""
    return [*(await workspace.graph.one(QUERIES["sources_being_erased"]))["ids"], *sorted(left_out_of(workspace))]
