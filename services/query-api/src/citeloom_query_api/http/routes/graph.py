"""Routes for reading the graph."""

from fastapi import APIRouter

from citeloom_common.graph.queries import queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.documents.records import read_properties
from citeloom_query_api.library.entities import find_by_id
from citeloom_query_api.library.graph import ID_PREFIXES, NODE_TYPES, Edge, Node, NodeType
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
# Sorts after every character that an id holds.
AFTER_EVERY_ID = "~"

router = APIRouter(prefix="/graph", tags=["graph"])


@router.get("/nodes")
async def list_nodes(
    handle: Readable,
    paging: Paged,
    type: NodeType | None = None,  # noqa: A002
    document_id: str | None = None,
) -> Page[Node]:
    """With `document_id`: that document, its evidence, and the entities and papers that it names."""
    parameters = {"labels": [type] if type else list(NODE_TYPES), **paging.parameters}
    if document_id is not None:
        await read_properties(handle, document_id)
        rows = await handle.graph.rows(QUERIES["list_nodes_of_document"], document_id=document_id, **parameters)
    else:
        prefix = ID_PREFIXES[type] if type else ""
        bounds = {"first_id": prefix, "last_id": prefix + AFTER_EVERY_ID}
        rows = await handle.graph.rows(
            QUERIES["list_nodes"], hidden=await hidden_sources(handle), **bounds, **parameters
        )
    return paging.page(rows, Node.of)


@router.get("/nodes/{node_id}")
async def get_node(handle: Readable, node_id: str) -> Node:
    """The id of an entity or a paper that has been merged gives the node that it became."""
    return await _resolve(handle, node_id, await hidden_sources(handle))


@router.get("/edges")
async def list_edges(
    handle: Readable,
    paging: Paged,
    type: str | None = None,  # noqa: A002
    node_id: str | None = None,
) -> Page[Edge]:
    """With `node_id`: the edges into and out of that node."""
    if node_id is None:
        return await edges_among(handle, list(NODE_TYPES), paging, type)
    hidden = await hidden_sources(handle)
    parameters = {"type": type, "hidden": hidden, "labels": list(NODE_TYPES), **paging.parameters}
    node = await _resolve(handle, node_id, hidden)
    rows = await handle.graph.rows(QUERIES["list_edges_of_node"], id=node.id, **parameters)
    return paging.page(rows, Edge.model_validate)


async def edges_among(
    workspace: Workspace, node_types: list[NodeType], paging: Paged, edge_type: str | None = None
) -> Page[Edge]:
    parameters = {"type": edge_type, "hidden": await hidden_sources(workspace), "labels": node_types}
    rows = await workspace.graph.rows(QUERIES["list_edges"], **parameters, **paging.parameters)
    return paging.page(rows, Edge.model_validate)


async def _resolve(workspace: Workspace, node_id: str, hidden: list[str]) -> Node:
    entity = await find_by_id(workspace.graph, node_id)
    node_id = entity.id if entity else await find_paper_id(workspace, node_id) or node_id
    row = await workspace.graph.first(QUERIES["read_node"], id=node_id, labels=list(NODE_TYPES), hidden=hidden)
    if row is None:
        raise not_found("node")
    return Node.of(row)
