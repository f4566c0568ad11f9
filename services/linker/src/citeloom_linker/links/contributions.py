"""What a paper offers and works with, and what its methods are built on."""

from collections.abc import Iterator

from citeloom_linker.links.evidence import Account, Edge

EDGES = {
    "proposes": "PROPOSES",
    "introduces": "INTRODUCES",
    "uses": "USES",
    "evaluates_on": "EVALUATES_ON",
    "tasks": "ADDRESSES",
}


def contribution_edges(account: Account) -> Iterator[Edge]:
    entities = account.entity_ids
    for name in account.names:
        yield from (Edge(account.id, EDGES[role], name.entity_id) for role in name.roles if role in EDGES)
        for parent in (parent for parent in name.parents if parent["mention_id"] in entities):
            shown = {"quote": parent["text"]} | {field: parent[field] for field in ("page", "box", "origin")}
            yield Edge(name.entity_id, "EXTENDS", entities[parent["mention_id"]], shown)
