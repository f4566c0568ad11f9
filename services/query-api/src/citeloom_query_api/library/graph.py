"""Nodes and edges as the API shows them."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import required
from citeloom_query_api.library.documents.records import read_properties
from citeloom_query_api.library.entities import find_by_id
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.library.visibility import hidden_sources, visible_rows

QUERIES = queries_beside(__file__)
# Sorts after every character that an id holds.
AFTER_EVERY_ID = "~"
NodeType = Literal[
    "Document", "Chunk", "Mention", "Entity", "Header", "Reference", "Citation", "Paper", "Result", "Claim", "Statement"
]
NODE_TYPES: tuple[NodeType, ...] = get_args(NodeType)
ID_PREFIXES: dict[NodeType, str] = {kind: f"{kind.lower()}_" for kind in NODE_TYPES} | {"Document": "doc_"}
_EVIDENCE = ("source_id", "page", "start", "end", "box", "origin", "unsupported")
_WORK = ("title", "authors", "year", "venue", "doi", "arxiv_id")
# The pipeline's bookkeeping is left out, so that it can change without breaking a caller.
SHOWN: dict[NodeType, tuple[str, ...]] = {
    "Document": ("filename", "title", "year", "pages", "status", "paper_id"),
    "Chunk": (*_EVIDENCE, "kind", "text", "heading", "position", "source_name", "source_file"),
    "Mention": (*_EVIDENCE, "kind", "name", "expansion", "quote", "uses"),
    "Entity": ("name", "kind", "type", "aliases", "sources", "paper_id"),
    "Header": (*_EVIDENCE, *_WORK, "date", "text"),
    "Reference": (*_EVIDENCE, *_WORK, "url", "label", "position", "text"),
    "Citation": (*_EVIDENCE, "text", "marker", "section"),
    "Paper": (*_WORK, "date", "in_library", "document_ids"),
    "Result": (*_EVIDENCE, "quote", "label", "value", "spread", "split", "subset", "setting", "confidence", "held"),
    "Claim": (*_EVIDENCE, "text", "type"),
    "Statement": (*_EVIDENCE, "text", "predicate"),
}


class Node(BaseModel):
    id: str
    type: NodeType
    properties: dict[str, Any]

    @classmethod
    def of(cls, row: Row) -> "Node":
        kind = next(kind for kind in NODE_TYPES if kind in row["labels"])
        stored = row["properties"]
        return cls(id=stored["id"], type=kind, properties={name: stored.get(name) for name in SHOWN[kind]})


class Edge(BaseModel):
    source: str
    type: str
    target: str
    properties: dict[str, Any]


async def list_nodes(
    workspace: Workspace, paging: Paging, node_type: NodeType | None, document_id: str | None = None
) -> Page[Node]:
    parameters = {"labels": [node_type] if node_type else list(NODE_TYPES), **paging.parameters}
    if document_id is not None:
        await read_properties(workspace.graph, document_id)
        rows = await workspace.graph.rows(QUERIES["list_nodes_of_document"], document_id=document_id, **parameters)
    else:
        prefix = ID_PREFIXES[node_type] if node_type else ""
        bounds = {"first_id": prefix, "last_id": prefix + AFTER_EVERY_ID}
        rows = await visible_rows(workspace, QUERIES["list_nodes"], **bounds, **parameters)
    return paging.page(rows, Node.of)


async def read_node(workspace: Workspace, node_id: str) -> Node:
    hidden = await hidden_sources(workspace)
    entity = await find_by_id(workspace.graph, node_id)
    node_id = entity.id if entity else await find_paper_id(workspace, node_id) or node_id
    row = await workspace.graph.first(QUERIES["read_node"], id=node_id, labels=list(NODE_TYPES), hidden=hidden)
    return Node.of(required(row, "node"))


async def edges_among(
    workspace: Workspace, node_types: list[NodeType], paging: Paging, edge_type: str | None = None
) -> Page[Edge]:
    rows = await visible_rows(workspace, QUERIES["list_edges"], type=edge_type, labels=node_types, **paging.parameters)
    return paging.page(rows, Edge.model_validate)


async def edges_of_node(workspace: Workspace, node_id: str, paging: Paging, edge_type: str | None) -> Page[Edge]:
    node = await read_node(workspace, node_id)
    wanted = {"id": node.id, "type": edge_type, "labels": list(NODE_TYPES)}
    rows = await visible_rows(workspace, QUERIES["list_edges_of_node"], **wanted, **paging.parameters)
    return paging.page(rows, Edge.model_validate)
