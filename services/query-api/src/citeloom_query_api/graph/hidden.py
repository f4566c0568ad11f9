"""What readers must not see."""

from citeloom_common.graph.queries import queries_beside
from citeloom_common.stores import Workspace

QUERIES = queries_beside(__file__)


async def hidden_sources(workspace: Workspace) -> list[str]:
    return list((await workspace.graph.one(QUERIES["sources_being_erased"]))["ids"])
