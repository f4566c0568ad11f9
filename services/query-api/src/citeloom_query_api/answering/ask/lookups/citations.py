"""Who cites whom and why, and which papers matter most."""

from collections.abc import Iterator

import regex

from citeloom_common.graph.store import Row, queries_beside
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    counted,
    listed,
    no_paper,
)
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.base.paging import first_page
from citeloom_query_api.library.analyses.influence import MIN_WANTED_CITATIONS, find_wanted_papers, rank_papers

QUERIES = queries_beside(__file__)

# The most telling comes first.
PURPOSES = {
    "corrects": "to correct it",
    "reproduces": "to reproduce it",
    "extends": "to build on it",
    "criticizes": "to criticise it",
    "supports": "as agreeing with it",
    "compares_against": "to compare against it",
    "uses_dataset": "for its dataset",
    "uses_method": "for its method",
    "background": "as background",
}
MAX_RANKED = 5
# Between the two names, these put the cited one first: "is cited by", "in the reference list of".
_CITED_FIRST = regex.compile(
    r"(?i)\b(?:by|in|among|(?:by the authors|list|references|bibliography|citations?) (?:of|from))(?: the)?\s*$"
)


async def read_citations(paper_id: str, context: LookupContext, *, incoming: bool) -> list[Row]:
    query = QUERIES["citations_of_paper"]
    return await context.graph.rows(query, id=paper_id, down=incoming, hidden=context.hidden)


def _by_purpose(rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    for intent, purpose in PURPOSES.items():
        if own := [row for row in rows if row["intent"] == intent]:
            yield purpose, own


def _at_citations(rows: list[Row]) -> list[Pointer]:
    return [Pointer(row["node_id"]) for row in rows[:MAX_LISTED]]


def citing_findings(rows: list[Row], name: str, context: LookupContext) -> list[Finding]:
    findings = []
    for purpose, own in _by_purpose(rows):
        papers, verb = listed(context.name_of(row["id"]) for row in own), "cites" if len(own) == 1 else "cite"
        findings.append(Finding(f"{papers} {verb} {name} {purpose}.", _at_citations(own)))
    return findings


async def citers(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    if not subject.paper:
        return no_paper(subject.name)
    rows = await read_citations(subject.paper.id, context, incoming=True)
    if not rows:
        return Draft(verdict=False, notes=[f"No paper in the library cites {subject.name}."])
    total = Finding(f"{subject.name} is cited by {counted(len(rows), 'paper')} of the library.", _at_citations(rows))
    return Draft([total, *citing_findings(rows, subject.name, context)], verdict=True)


async def references(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    if not subject.paper:
        return no_paper(subject.name)
    rows = await read_citations(subject.paper.id, context, incoming=False)
    if not rows:
        return Draft(notes=[f"No reference list was read from {subject.name}."])
    held = [row for row in rows if row["in_library"]]
    total = f"{subject.name} cites {counted(len(rows), 'work')}, of which the library holds {len(held)}."
    return Draft([Finding(total, _at_citations(held or rows)), *cited_findings(held, context)])


def cited_findings(rows: list[Row], context: LookupContext) -> list[Finding]:
    return [
        Finding(
            f"It cites {listed(context.name_of(row['id']) for row in own)} {_plural(purpose, own)}.", _at_citations(own)
        )
        for purpose, own in _by_purpose(rows)
    ]


def _plural(purpose: str, rows: list[Row]) -> str:
    return purpose if len(rows) == 1 else purpose.replace(" its ", " their ").replace(" it", " them")


async def cites(question: Question, context: LookupContext) -> Draft:
    first, second = question.all("work")[:2]
    if _CITED_FIRST.search(question.between_works):
        first, second = second, first
    if not (first.paper and second.paper):
        return no_paper((second if first.paper else first).name)
    for verdict, (citing, cited) in ((True, (first.paper, second.paper)), (False, (second.paper, first.paper))):
        rows = [row for row in await read_citations(cited.id, context, incoming=True) if row["id"] == citing.id]
        if rows:
            notes = [] if verdict else [f"{first.name} does not cite {second.name}."]
            return Draft(citing_findings(rows, str(cited), context), verdict=verdict, notes=notes)
    return Draft(verdict=False, notes=[f"Neither of {first.name} and {second.name} cites the other."])


async def influence(_: Question, context: LookupContext) -> Draft:
    findings = []
    for rank, each in enumerate((await rank_papers(context.workspace, first_page(MAX_RANKED))).items, 1):
        if each.citations and (paper := context.paper(each.paper.id)):
            text = f"{rank}. {paper}, cited by {counted(each.citations, 'paper')} of the library."
            findings.append(Finding(text, _at_citations(await read_citations(paper.id, context, incoming=True))))
    order = "They are ranked by PageRank over the citations among the library's papers."
    return Draft(findings, notes=[order if findings else "No paper of the library cites another."])


async def wanted(_: Question, context: LookupContext) -> Draft:
    findings = []
    for paper in (await find_wanted_papers(context.workspace, MIN_WANTED_CITATIONS))[:MAX_LISTED]:
        title = f"“{paper.title or 'untitled'}”" + (f" ({paper.year})" if paper.year else "")
        text = f"The library lacks {title}, which {len(paper.cited_by)} of its papers cite."
        findings.append(Finding(text, _at_citations(await read_citations(paper.id, context, incoming=True))))
    return Draft(findings, notes=[] if findings else ["No work outside the library is cited by two of its papers."])
