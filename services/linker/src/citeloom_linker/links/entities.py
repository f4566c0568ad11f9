"""A paper's edges to entities: who wrote it and where, what it offers and uses, and what its methods extend."""

from collections.abc import Iterator

from citeloom_domain.text.names import coauthor_pairs
from citeloom_linker.links.evidence import Edge, PaperEvidence

EDGE_OF_ROLE = {
    "proposes": "PROPOSES",
    "introduces": "INTRODUCES",
    "uses": "USES",
    "evaluates_on": "EVALUATES_ON",
    "tasks": "ADDRESSES",
}


def byline_edges(paper: PaperEvidence) -> Iterator[Edge]:
    entities = paper.entity_ids
    authors = [entities.get(each) for each in paper.author_mention_ids]
    for position, author in enumerate(authors):
        if author is None:
            continue
        yield Edge(author, "WROTE", paper.id, {"position": position})
        for institution in filter(None, map(entities.get, paper.institution_mention_ids[position])):
            yield Edge(author, "AFFILIATED_WITH", institution, {"year": paper.year})
    for first, second in coauthor_pairs(authors):
        yield Edge(first, "COAUTHOR", second)
    if venue := entities.get(paper.venue_mention_id or ""):
        yield Edge(paper.id, "PUBLISHED_IN", venue)


def contribution_edges(paper: PaperEvidence) -> Iterator[Edge]:
    entities = paper.entity_ids
    for name in paper.names:
        yield from (Edge(paper.id, EDGE_OF_ROLE[role], name.entity_id) for role in name.roles if role in EDGE_OF_ROLE)
        for parent in (parent for parent in name.parents if parent["mention_id"] in entities):
            shown = {"quote": parent["text"]} | {field: parent[field] for field in ("page", "box", "origin")}
            yield Edge(name.entity_id, "EXTENDS", entities[parent["mention_id"]], shown)
