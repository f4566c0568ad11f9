"""How two papers are related."""

from collections.abc import Iterator

from citeloom_domain.research.results import EntityRef
from citeloom_query_api.answering.ask.lookups.citation_check import stale_findings
from citeloom_query_api.answering.ask.lookups.citations import citing_findings, read_citations
from citeloom_query_api.answering.ask.lookups.disputes import link_findings
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    at_name,
    at_title,
    listed,
    no_paper,
)
from citeloom_query_api.answering.ask.lookups.lineage import at_step, described_alike
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses.citation_check import read_profile, stale_citations
from citeloom_query_api.library.analyses.relation import Citing, Relation, read_relation
from citeloom_query_api.retrieval.names.subjects import LibraryPaper

# The most telling comes first. Quoted numbers say only what the citation does.
LINK_ORDER = ("contradicts", "corrects", "reproduces", "beaten", "misquotes", "qualifies", "supports")


async def relation(question: Question, context: LookupContext) -> Draft:
    first, second = question.all("work")[:2]
    if not (first.paper and second.paper):
        return no_paper((second if first.paper else first).name)
    papers = first.paper, second.paper
    if first.paper == second.paper:
        text = f"{first.name} and {second.name} come from the same paper, “{first.paper.title}”."
        return Draft([Finding(text, [at_title(first.paper)])], verdict=True)
    found = await read_relation(context.workspace, first.paper.id, second.paper.id)
    links = sorted(
        (each for each in found.links if each.type in LINK_ORDER), key=lambda each: LINK_ORDER.index(each.type)
    )
    findings = [
        *[finding for each in found.citations for finding in await _citation(each, context)],
        *_kinship(found, papers, context),
        *_shared("share the author" + "s" * (len(found.shared_authors) > 1), found.shared_authors, papers),
        *_shared("both work with", found.shared_datasets, papers),
        *await link_findings(links, context),
        *_shared("both use", [each for each in found.shared_methods if not _is_own(each, papers)], papers),
    ]
    if not findings:
        return Draft(verdict=False, notes=[f"Nothing in the graph joins {first.name} and {second.name}."])
    # Whether two papers agree is for the reader to judge from their claims.
    asks_for_a_link = not any(stem in question.rest.lower() for stem in ("agree", "contradict", "share", "conflict"))
    notes = [] if found.citations else ["Neither cites the other."]
    return Draft(findings, verdict=True if asks_for_a_link else None, notes=notes)


async def _citation(citing: Citing, context: LookupContext) -> list[Finding]:
    """With what an erratum has since changed."""
    rows = [
        row for row in await read_citations(citing.cited_id, context, incoming=True) if row["id"] == citing.citing_id
    ]
    profile = await read_profile(context.workspace, citing.citing_id)
    stale = await stale_citations(context.workspace, profile, context.hidden) if profile else []
    own = [each for each in stale if each.paper_id == citing.cited_id]
    return [
        *citing_findings(rows, context.name_of(citing.cited_id), context),
        *stale_findings(context.name_of(citing.citing_id), own, context),
    ]


def _kinship(found: Relation, papers: tuple[LibraryPaper, ...], context: LookupContext) -> Iterator[Finding]:
    if steps := found.lineage:
        chain = ", which builds on ".join(step.parent.name for step in steps)
        yield Finding(f"{steps[0].child.name} builds on {chain}.", list(map(at_step, steps)))
    elif not found.citations and (path := [paper for each in found.citation_path if (paper := context.paper(each.id))]):
        yield Finding(f"{path[0]} cites {', which cites '.join(map(str, path[1:]))}.", list(map(at_title, path)))
    for each in found.look_alikes:
        pointers = [at_name(papers[0], each.first.id), at_name(papers[1], each.second.id)]
        yield Finding(described_alike(each.first.name, each.second.name, each.terms), pointers)


def _shared(verb: str, entities: list[EntityRef], papers: tuple[LibraryPaper, ...]) -> Iterator[Finding]:
    if entities:
        pointers = [at_name(paper, entity.id) for entity in entities[:MAX_LISTED] for paper in papers]
        yield Finding(f"The two papers {verb} {listed(entity.name for entity in entities)}.", pointers)


def _is_own(method: EntityRef, papers: tuple[LibraryPaper, ...]) -> bool:
    return any(own.id == method.id for paper in papers for own in paper.owns)
