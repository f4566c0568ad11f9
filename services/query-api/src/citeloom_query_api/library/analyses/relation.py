"""How two papers are related."""

from typing import get_args

from pydantic import BaseModel, Field

from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.ontology import CitationIntent
from citeloom_domain.research.results import EntityRef
from citeloom_query_api.base.problems import invalid, required
from citeloom_query_api.library.analyses.disagreements import Link, read_links
from citeloom_query_api.library.analyses.lineage import MAX_DEPTH, LineageStep, chain_to, walk
from citeloom_query_api.library.papers.model import PaperName
from citeloom_query_api.library.papers.records import require_paper_id

QUERIES = queries_beside(__file__)


class Quote(BaseModel):
    document_id: str
    page: int
    text: str


class Citing(BaseModel):
    citing_id: str
    cited_id: str
    intent: CitationIntent
    decided_by: str | None
    basis: str | None
    contexts: list[Quote]


class SimilarMethods(BaseModel, title="LookAlike"):
    first: EntityRef
    second: EntityRef
    score: float | None
    terms: list[str] | None


class Relation(BaseModel):
    first: PaperName
    second: PaperName
    citations: list[Citing]
    citation_path: list[PaperName] = Field(description="A shortest chain of citations from one to the other.")
    lineage: list[LineageStep] = Field(description="A chain of extensions from one's method to the other's.")
    look_alikes: list[SimilarMethods]
    links: list[Link] = Field(description="Between their claims and results.")
    shared_authors: list[EntityRef]
    shared_datasets: list[EntityRef]
    shared_methods: list[EntityRef]
    shared_references: list[PaperName]
    cited_together_by: list[PaperName]


async def read_relation(workspace: Workspace, paper_id: str, other_id: str) -> Relation:
    first, second = [await require_paper_id(workspace, each) for each in (paper_id, other_id)]
    if first == second:
        raise invalid("Both ids name one paper.")
    row = required(await workspace.graph.first(QUERIES["relate_papers"], first=first, second=second), "paper")
    links = await read_links(workspace, list(get_args(Link.model_fields["type"].annotation)), [first, second])
    ours, theirs = row["first_methods"], row["second_methods"]
    return Relation(
        **row,
        citation_path=await _citation_path(workspace, first, second) or await _citation_path(workspace, second, first),
        lineage=await _descent(workspace, ours, theirs) or await _descent(workspace, theirs, ours),
        links=[link for link in links if {link.source.paper.id, link.target.paper.id} == {first, second}],
    )


async def _citation_path(workspace: Workspace, first: str, second: str) -> list[PaperName]:
    row = await workspace.graph.first(QUERIES["citation_path"], first=first, second=second)
    return [PaperName.model_validate(paper) for paper in row["papers"]] if row else []


async def _descent(workspace: Workspace, children: list[str], ancestors: list[str]) -> list[LineageStep]:
    return chain_to(await walk(workspace, children, MAX_DEPTH, down=False), ancestors) if ancestors else []
