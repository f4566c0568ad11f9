"""Routes for reading the graph."""

from fastapi import APIRouter

from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library import graph
from citeloom_query_api.library.graph import NODE_TYPES, Edge, Node, NodeType

router = APIRouter(prefix="/graph", tags=["graph"])


@router.get("/nodes")
async def list_nodes(
    handle: Readable,
    paging: Paged,
    type: NodeType | None = None,  # noqa: A002
    document_id: str | None = None,
) -> Page[Node]:
    """With `document_id`: that document, its evidence, and the entities and papers that it names."""
    return await graph.list_nodes(handle, paging, type, document_id)


@router.get("/nodes/{node_id}")
async def get_node(handle: Readable, node_id: str) -> Node:
    """The id of an entity or a paper that has been merged gives the node that it became."""
    return await graph.read_node(handle, node_id)


@router.get("/edges")
async def list_edges(
    handle: Readable,
    paging: Paged,
    type: str | None = None,  # noqa: A002
    node_id: str | None = None,
) -> Page[Edge]:
    """With `node_id`: the edges into and out of that node."""
    if node_id is None:
        return await graph.edges_among(handle, list(NODE_TYPES), paging, type)
    return await graph.edges_of_node(handle, node_id, paging, type)
