"""The route that loads a gold graph."""

import asyncio

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_domain.grouping import batches
from citeloom_domain.research.gold import Gold
from citeloom_domain.research.gold_file import InvalidGold, read_gold
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.workspaces import next_generation
from citeloom_query_api.http.access.callers import Writable
from citeloom_query_api.http.body_limit import read_body
from citeloom_query_api.library.gold.builder import GoldGraph
from citeloom_query_api.library.gold.papers import draw_papers
from citeloom_query_api.library.gold.statements import draw_claims, draw_links, draw_results

QUERIES = queries_beside(__file__)
MAX_GOLD_MB = 10
ROWS_PER_STATEMENT = 1000
# Less than a client's usual patience.
LOAD_SECONDS = 100.0
_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}
router = APIRouter(tags=["gold"])


class Loaded(BaseModel):
    sections: dict[str, int] = Field(description="How many items each section of the file has.")
    nodes: int
    edges: int


# The body is read here and not by the framework, so that the key is checked first and any Unicode encoding will do.
@router.put("/gold", status_code=201, openapi_extra=_BODY)
async def load_gold(request: Request, handle: Writable) -> Loaded:
    """Write a gold graph into an empty workspace, all of it or none. The workspace can then only be read or erased."""
    try:
        gold = await asyncio.to_thread(
            read_gold, await read_body(request, MAX_GOLD_MB, "gold_too_large", "A gold graph")
        )
    except InvalidGold as error:
        raise Problem(422, error.code, error.message) from None
    drawing = await asyncio.to_thread(draw, gold)
    await handle.graph.atomically(lambda transaction: _write(transaction, drawing), seconds=LOAD_SECONDS)
    sections = {name: len(items) for name, items in gold if gold.has(name)}
    return Loaded(sections=sections, nodes=len(drawing.nodes), edges=len(drawing.edges))


def draw(gold: Gold) -> GoldGraph:
    drawing = GoldGraph(gold)
    for add in (draw_papers, draw_results, draw_claims, draw_links):
        add(drawing, gold)
    return drawing


async def _write(transaction: Transaction, drawing: GoldGraph) -> None:
    # This locks the workspace, so no upload arrives between the check and the commit.
    await next_generation(transaction)
    if (await transaction.one(QUERIES["holds_anything"]))["found"]:
        raise Problem(409, "workspace_not_empty", "A gold graph can be loaded only into an empty workspace.")
    for name, rows in (("write_gold_nodes", drawing.nodes.values()), ("write_gold_edges", drawing.edges.values())):
        for batch in batches(list(rows), ROWS_PER_STATEMENT):
            await transaction.rows(QUERIES[name], rows=batch)
    await transaction.rows(QUERIES["mark_gold"])
