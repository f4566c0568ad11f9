"""What a paper is about, what it works with, and what the library holds."""

from citeloom_common.graph.store import queries_beside
from citeloom_domain.text.sentences import split_sentences
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_name,
    at_title,
    counted,
    lacking,
    listed,
    no_paper,
    quoted,
)
from citeloom_query_api.answering.ask.lookups.rankings import at_cells, rankings_on
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.subjects import Subject

QUERIES = queries_beside(__file__)

MAX_NAMED = 20
MAX_CLAIMS = 4
# Where an abstract turns from the field to the paper itself.
OWN_WORK = ("we ", "this paper", "this work", "this study")


def origin(subject: Subject) -> Finding:
    """For a subject that has a paper."""
    assert subject.paper is not None
    paper = subject.paper
    if not paper.owns:
        return Finding(f"The library holds {paper.in_full}.", [at_title(paper)])
    own = subject.entity if subject.entity and subject.entity.paper_id else paper.owns[0]
    verb = "introduced" if own.type == "Dataset" else "proposed"
    return Finding(f"{own.name} is {verb} in {paper.in_full}.", [at_title(paper)])


async def overview(question: Question, context: LookupContext) -> Draft:
    subject = question.any("work") or question.any("dataset")
    if subject is None:
        return Draft(is_lacking=True)
    if not (paper := subject.paper):
        return no_paper(subject.name)
    claims = (await context.graph.rows(QUERIES["main_claims"], document_id=paper.document_id))[:MAX_CLAIMS]
    findings = [Finding(f"It finds: {quoted(claim['text'])}", [Pointer(claim["id"])]) for claim in claims]
    if header := await context.graph.first(QUERIES["abstract_of_paper"], header_id=paper.header_id):
        said = [each for each in _self_description(header["abstract"] or "") if all(each != c["text"] for c in claims)]
        findings[:0] = [
            Finding(
                f"It says: {quoted(each)}", [Pointer(document_id=paper.document_id, page=header["page"], quote=each)]
            )
            for each in said
        ]
    return Draft([origin(subject), *findings], is_lacking=not findings)


def _self_description(abstract: str) -> list[str]:
    sentences = [abstract[start:end] for start, end in split_sentences(abstract)]
    first = next((n for n, each in enumerate(sentences) if any(cue in each.lower() for cue in OWN_WORK)), 0)
    return sentences[first : first + 2]


async def datasets(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    if not (paper := subject.paper):
        return no_paper(subject.name)
    rows = await context.graph.rows(QUERIES["datasets_of_paper"], id=paper.id)
    if not rows:
        return lacking(f"No dataset was read from {subject.name}.")
    text = f"{paper} evaluates on {listed((row['name'] for row in rows), MAX_NAMED)}."
    return Draft([Finding(text, [at_name(paper, row["id"]) for row in rows[:MAX_NAMED]])])


async def users(question: Question, context: LookupContext) -> Draft:
    subject = question.any("dataset") or question.any("work")
    if subject is None or subject.entity is None:
        return Draft(is_lacking=True)
    rows = await context.graph.rows(QUERIES["papers_that_use"], family_key=subject.entity.family_key)
    used = {row["paper_id"]: row["entity_id"] for row in rows}
    papers, findings = context.papers(used), []
    if papers:
        text = f"{subject.name} is used by {counted(len(papers), 'paper')}: {listed(papers, MAX_NAMED)}."
        findings.append(Finding(text, [at_name(paper, used[paper.id]) for paper in papers[:MAX_NAMED]]))
    if subject.entity.type == "Dataset":
        ranked = [row for ranking in await rankings_on(subject.entity, question, context) for row in ranking.rows]
        methods = {row.method.name: row for row in reversed(ranked)}
        names = list(dict.fromkeys(row.method.name for row in ranked))
        if names:
            cells = at_cells(*(methods[name] for name in names[:MAX_LISTED]))
            findings.append(Finding(f"The methods with results on it are {listed(names)}.", cells))
    return Draft(findings, verdict=True) if findings else lacking(f"No paper was found to use {subject.name}.", False)


async def contents(_: Question, context: LookupContext) -> Draft:
    """The papers are read again, so that the answer can show its query."""
    papers = list(reversed((await LibraryIndex.open(context.workspace)).papers.values()))
    if not papers:
        return Draft(notes=["The library holds no papers yet."])
    text = f"The library holds {counted(len(papers), 'paper')}. From the newest: {listed(papers, MAX_NAMED)}."
    return Draft([Finding(text, list(map(at_title, papers[:MAX_NAMED])))])
