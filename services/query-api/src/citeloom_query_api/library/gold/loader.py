"""Writes a gold graph into an empty workspace, in one transaction."""

import asyncio

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Transaction, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.grouping import batches
from citeloom_domain.research.gold import Gold
from citeloom_domain.research.gold_file import InvalidGold, read_gold
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.workspaces import next_generation
from citeloom_query_api.library.gold.builder import GoldGraph
from citeloom_query_api.library.gold.papers import add_papers
from citeloom_query_api.library.gold.statements import add_claims, add_links, add_results

QUERIES = queries_beside(__file__)
ROWS_PER_STATEMENT = 1000
# Shorter than a client's usual timeout.
LOAD_SECONDS = 100.0


class Loaded(BaseModel):
    sections: dict[str, int] = Field(description="How many items each section of the file has.")
    nodes: int
    edges: int


async def load_gold(workspace: Workspace, content: bytes) -> Loaded:
    try:
        gold = await asyncio.to_thread(read_gold, content)
    except InvalidGold as error:
        raise Problem(422, error.code, error.message) from None
    graph = await asyncio.to_thread(build_graph, gold)
    await workspace.graph.atomically(lambda transaction: _write(transaction, graph), seconds=LOAD_SECONDS)
    sections = {name: len(items) for name, items in gold if gold.has(name)}
    return Loaded(sections=sections, nodes=len(graph.nodes), edges=len(graph.edges))


def build_graph(gold: Gold) -> GoldGraph:
    graph = GoldGraph(gold)
    for add in (add_papers, add_results, add_claims, add_links):
        add(graph, gold)
    return graph


async def _write(transaction: Transaction, graph: GoldGraph) -> None:
    # This locks the workspace, so no upload arrives between the check and the commit.
    await next_generation(transaction)
    if (await transaction.one(QUERIES["holds_anything"]))["found"]:
        raise Problem(409, "workspace_not_empty", "A gold graph can be loaded only into an empty workspace.")
    for name, rows in (("write_gold_nodes", graph.nodes.values()), ("write_gold_edges", graph.edges.values())):
        for batch in batches(list(rows), ROWS_PER_STATEMENT):
            await transaction.rows(QUERIES[name], rows=batch)
    await transaction.rows(QUERIES["mark_gold"])
