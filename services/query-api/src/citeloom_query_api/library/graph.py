"""Nodes and edges as the API shows them."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from citeloom_common.graph.store import Row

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
