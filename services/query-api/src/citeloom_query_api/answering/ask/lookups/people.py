"""Authors: who joins the teams, who stands apart, and who wrote what and where."""

from collections import Counter

from citeloom_common.graph.store import queries_beside
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    at_name,
    at_title,
    counted,
    lacking,
    listed,
    no_paper,
)
from citeloom_query_api.answering.ask.lookups.papers import origin
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses.people import find_bridges, find_groups, read_affiliations

QUERIES = queries_beside(__file__)

MAX_BRIDGES = 4
MAX_GROUPS = 6
MAX_PER_LINE = 4


async def bridges(_: Question, context: LookupContext) -> Draft:
    findings = []
    for bridge in (await find_bridges(context.workspace))[:MAX_BRIDGES]:
        papers = context.papers(bridge.paper_ids)
        role = "is the only link between some of" if bridge.is_only_link else "joins"
        text = (
            f"{bridge.author.name} {role} the teams of {listed(papers, MAX_PER_LINE)}, "
            f"with a betweenness of {bridge.betweenness:.2g}."
        )
        findings.append(Finding(text, [at_name(paper, bridge.author.id) for paper in papers[:MAX_LISTED]]))
    meaning = "Betweenness is the share of the shortest paths between co-authors that pass through a person."
    return Draft(findings, notes=[meaning if findings else "No author joins two teams of the library."])


async def groups(_: Question, context: LookupContext) -> Draft:
    found, findings = await find_groups(context.workspace), []
    for group in found[:MAX_GROUPS]:
        papers = context.papers(group.paper_ids)
        if group.isolated:
            names = listed((author.name for author in group.authors), MAX_PER_LINE)
            text = f"{names}, who wrote {listed(papers, MAX_PER_LINE)}, have no co-author in any other group."
        else:
            text = f"The largest group has {counted(len(group.authors), 'author')}, who wrote {listed(papers)}."
        findings.append(Finding(text, list(map(at_title, papers[:MAX_LISTED]))))
    notes = [f"There are {len(found)} groups in all."] if len(found) > MAX_GROUPS else []
    return Draft(findings, verdict=len(found) > 1, notes=notes if found else ["No paper's authors have been read."])


async def affiliations(question: Question, context: LookupContext) -> Draft:
    author, findings = question.one("person"), []
    for each in (await read_affiliations(context.workspace, author.id)).affiliations:
        years = dict.fromkeys(filter(None, (each.first_year, each.last_year)))
        when = f" {'from' if len(years) > 1 else 'in'} {' to '.join(map(str, years))}" if years else ""
        pointers = [at_name(paper, each.institution.id) for paper in context.papers(paper.id for paper in each.papers)]
        findings.append(Finding(f"{author.name} was at {each.institution.name}{when}.", pointers))
    return Draft(findings) if findings else lacking(f"No affiliation of {author.name} was read from a byline.")


async def publications(question: Question, context: LookupContext) -> Draft:
    author = question.one("person")
    rows = await context.graph.rows(QUERIES["papers_of_author"], id=author.id)
    papers = context.papers(row["id"] for row in rows)
    if not papers:
        return lacking(f"{author.name} is an author of no paper in the library.")
    findings = [
        Finding(f"{author.name} wrote {paper.in_full}.", [at_name(paper, author.id)])
        for paper in sorted(papers, key=lambda paper: -(paper.year or 0))
    ]
    others = Counter(name for row in rows if context.paper(row["id"]) for name in row["others"])
    if others:
        text = f"Their co-authors are {listed(name for name, _ in others.most_common())}."
        findings.insert(MAX_LISTED, Finding(text, [at_name(paper, author.id) for paper in papers[:MAX_LISTED]]))
    return Draft(findings)


async def authors(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    if not (paper := subject.paper):
        return no_paper(subject.name)
    row = await context.graph.one(QUERIES["byline_of_paper"], id=paper.id)
    findings = [origin(subject)]
    for text, entities in (("It was written by", row["authors"]), ("They were at", row["institutions"])):
        if entities:
            pointers = [at_name(paper, entity["id"]) for entity in entities[: 2 * MAX_LISTED]]
            findings.append(
                Finding(f"{text} {listed((entity['name'] for entity in entities), 2 * MAX_LISTED)}.", pointers)
            )
    if row["venue"]:
        findings.append(Finding(f"It appeared in {row['venue']}.", [at_title(paper)]))
    return Draft(findings)
