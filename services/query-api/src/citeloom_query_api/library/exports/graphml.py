"""The library's graph as GraphML."""

import io
import json
from collections.abc import Iterable
from typing import Any

import regex

from citeloom_query_api.library.graph import Edge, Node

# XML 1.0 has no way to write these.
_NOT_IN_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LABEL_FIELDS = ("name", "title", "filename", "quote", "text")
LONGEST_LABEL = 120


def as_graphml(nodes: Iterable[Node], edges: Iterable[Edge]) -> bytes:
    """`label` is what Gephi and Cytoscape show."""
    # It takes longer to import than the rest of the API's routes, and few servers are ever asked for this.
    import networkx

    graph = networkx.MultiDiGraph()
    for node in nodes:
        label = next((node.properties[name] for name in LABEL_FIELDS if node.properties.get(name)), node.id)
        properties = node.properties | {"node_type": node.type, "label": label[:LONGEST_LABEL]}
        graph.add_node(node.id, **_attributes(properties))
    # A node may have been added or erased between the reads of the nodes and of the edges.
    for number, edge in enumerate(edge for edge in edges if edge.source in graph and edge.target in graph):
        attributes = _attributes(edge.properties | {"label": edge.type})
        # The key becomes the edge's id, which must be unique in the whole file.
        graph.add_edges_from([(edge.source, edge.target, f"e{number}", attributes)])
    file = io.BytesIO()
    networkx.write_graphml(graph, file, infer_numeric_types=True)
    return file.getvalue()


def _attributes(properties: dict[str, Any]) -> dict[str, Any]:
    return {name: _scalar(value) for name, value in properties.items() if value not in (None, [])}


def _scalar(value: Any) -> bool | int | float | str:
    """GraphML has no lists, so those are written as JSON."""
    if isinstance(value, bool | int | float):
        return value
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)
