"""Replaces the edges that each paper's evidence gives."""

import json
from collections.abc import Iterator

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.results import read_results
from citeloom_common.records.verdicts import read_verdicts
from citeloom_domain.research.results import ResolvedResult
from citeloom_domain.text.names import coauthor_pairs
from citeloom_linker.links.citations import VERDICT_KIND, citation_edges
from citeloom_linker.links.evidence import Edge, PaperEvidence
from citeloom_linker.links.numbers import number_edges

QUERIES = queries_beside(__file__)
EDGE_OF_ROLE = {
    "proposes": "PROPOSES",
    "introduces": "INTRODUCES",
    "uses": "USES",
    "evaluates_on": "EVALUATES_ON",
    "tasks": "ADDRESSES",
}


async def relink_edges(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """A paper that is gone or is a stub has no evidence, and so only loses its edges."""
    rows = await transaction.rows(QUERIES["read_paper_evidence"], ids=paper_ids)
    papers = [PaperEvidence.model_validate(row["paper"]) for row in rows]
    cleared = await transaction.rows(QUERIES["clear_edges"], ids=paper_ids, kept=[each.id for each in papers])
    marks = [key for row in cleared for key in row["keys"]]
    for paper in papers:
        results = await read_results(transaction, paper_ids=[paper.id])
        edges = _rows(await _edges(transaction, paper, [result for result in results if not result.is_superseded]))
        keys = [
            *dirty.dirty_keys(dirty.REVIEW, [paper.id, *paper.corrected_ids]),
            *dirty.dirty_keys(dirty.NUMBERS, {result.family_key for result in results}),
        ]
        await transaction.rows(
            QUERIES["write_edges"], id=paper.id, edges=edges, dirty_keys=keys, quotations_json=_quotations(edges)
        )
        marks += keys
    return marks


async def _edges(transaction: Transaction, paper: PaperEvidence, own: list[ResolvedResult]) -> list[Edge]:
    cited_ids = sorted({reference.paper_id for reference in paper.references if reference.in_library} - {paper.id})
    borrowed = [result for result in own if result.origin != "proposed" or paper.is_erratum]
    cited = []
    if borrowed and cited_ids:
        families = {result.family_key for result in borrowed}
        cited = await read_results(transaction, paper_ids=cited_ids, family_keys=families, like=borrowed)
    unsure = (each.id for reference in paper.references for each in reference.sentences if each.intent == "background")
    return [
        *byline_edges(paper),
        *contribution_edges(paper),
        *citation_edges(paper, own, await read_verdicts(transaction, VERDICT_KIND, unsure)),
        *number_edges(own, cited, paper),
    ]


def _quotations(edges: list[Row]) -> str:
    """For each of the paper's results, the one that it quotes. It is read with the materialised results."""
    repeats = (edge for edge in edges if edge["type"] == "QUOTED_FROM" and not edge["properties"]["differs"])
    return json.dumps({edge["start"]: edge["end"] for edge in repeats}, sort_keys=True)


def _rows(edges: list[Edge]) -> list[Row]:
    """Two spellings may be one entity, so an edge may come twice, or join a node to itself."""
    first = {edge[:3]: edge for edge in reversed(edges) if edge.start != edge.end}
    return [edge._asdict() | {"properties": edge.properties or {}} for edge in first.values()]


def byline_edges(paper: PaperEvidence) -> Iterator[Edge]:
    """Who wrote it, and where."""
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
    """What it offers and uses, and what its methods extend."""
    entities = paper.entity_ids
    for name in paper.names:
        yield from (Edge(paper.id, EDGE_OF_ROLE[role], name.entity_id) for role in name.roles if role in EDGE_OF_ROLE)
        for parent in (parent for parent in name.parents if parent["mention_id"] in entities):
            shown = {"quote": parent["text"]} | {field: parent[field] for field in ("page", "box", "origin")}
            yield Edge(name.entity_id, "EXTENDS", entities[parent["mention_id"]], shown)
