"""Nodes and edges as the API shows them."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from citeloom_common.graph.store import Row

NodeType = Literal["Document", "Chunk", "Mention", "Entity"]
NODE_TYPES: tuple[NodeType, ...] = get_args(NodeType)
ID_PREFIXES: dict[NodeType, str] = {"Document": "doc_", "Chunk": "chunk_", "Mention": "mention_", "Entity": "entity_"}
_EVIDENCE = ("source_id", "page", "start", "end", "box", "kind", "origin", "unsupported")
# The pipeline's bookkeeping is left out, so that it can change without breaking a caller.
SHOWN: dict[NodeType, tuple[str, ...]] = {
    "Document": ("filename", "title", "year", "pages", "status"),
    "Chunk": (*_EVIDENCE, "text", "heading", "position", "source_name", "source_file"),
    "Mention": (*_EVIDENCE, "name", "expansion", "quote", "uses"),
    "Entity": ("name", "kind", "aliases", "sources"),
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
