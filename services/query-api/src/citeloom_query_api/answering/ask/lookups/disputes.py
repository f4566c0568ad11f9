"""Where papers disagree, what has been corrected, and what has been run again."""

from collections.abc import Iterable
from typing import get_args

import regex

from citeloom_common.records.results import read_results
from citeloom_domain.research.results import ResolvedResult
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.ask.lookups.citations import citing_findings, read_citations
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_FINDINGS,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_title,
    lacking,
    listed,
    no_paper,
    quoted,
)
from citeloom_query_api.answering.ask.lookups.rankings import number
from citeloom_query_api.answering.questions.parser import Question, topic_of
from citeloom_query_api.library.analyses.citation_check import QUERIES as CHECK_QUERIES
from citeloom_query_api.library.analyses.disagreements import Disagreement, Link, read_links
from citeloom_query_api.retrieval.names.library import MAX_WORDS_SOUGHT
from citeloom_query_api.retrieval.names.subjects import Subject

NUMBER_VERBS = {"reproduces": "reruns", "corrects": "corrects", "quotes": "quotes"}
MAX_PAIRS_OF_NUMBERS = 3
# The evidence has all of it.
LONGEST_CLAIM = 200
_ABOUT = regex.compile(r"(?i)\b(?:about|regarding|concerning|whether)\b(?P<matter>[^.?!]*)")


async def link_findings(links: Iterable[Link], context: LookupContext) -> list[Finding]:
    """The links of one claim, or of one paper's numbers, to one other paper make one sentence."""
    groups: dict[tuple[str, ...], list[Link]] = {}
    for link in links:
        source = link.source.paper.id if link.type in NUMBER_VERBS else link.source.id
        groups.setdefault((link.type, source, link.target.paper.id), []).append(link)
    shown = list(groups.values())[:MAX_FINDINGS]
    paper_ids = {
        end.paper.id for first, *_ in shown if first.type in NUMBER_VERBS for end in (first.source, first.target)
    }
    results = (
        {result.id: result for result in await read_results(context.graph, paper_ids=sorted(paper_ids))}
        if paper_ids
        else {}
    )
    return [_finding(group, results, context) for group in shown]


def _finding(links: list[Link], results: dict[str, ResolvedResult], context: LookupContext) -> Finding:
    first = links[0]
    newer, older = context.name_of(first.source.paper.id), context.name_of(first.target.paper.id)
    if first.type in NUMBER_VERBS:
        pairs = [
            (link, results[link.source.id], results[link.target.id])
            for link in links
            if {link.source.id, link.target.id} <= results.keys()
        ]
        pairs = sorted(pairs, key=lambda each: -abs(each[1].value - each[2].value))[:MAX_PAIRS_OF_NUMBERS]
        links = [link for link, _, _ in pairs] or links[:1]
        numbers = "; ".join(_pair(new, old) for _, new, old in pairs)
        text = f"{newer} {NUMBER_VERBS[first.type]} {older}{': ' if numbers else ''}{numbers}."
    elif first.type in ("beaten", "misquotes"):
        links = links[:MAX_PAIRS_OF_NUMBERS]
        opening = (
            f"{newer} claims the state of the art, but" if first.type == "beaten" else f"{newer} misquotes {older}:"
        )
        text = " ".join([opening, *(link.basis or "" for link in links)])
    else:
        links = links[:1]
        claims = (
            f"{quoted(first.source.text, LONGEST_CLAIM)} The earlier claim: {quoted(first.target.text, LONGEST_CLAIM)}"
        )
        text = f"{newer} {first.type} {older}: {claims} {first.basis or ''}"
    return Finding(text.strip(), [Pointer(end.id) for link in links for end in (link.source, link.target)])


def _pair(new: ResolvedResult, old: ResolvedResult) -> str:
    setting = f" ({new.setting})" if new.setting else ""
    return f"{number(new)} for {new.method.name}{setting} on {new.measure}, where {number(old)} was published"


def _concerns(link: Link, subject: Subject) -> bool:
    """A paper is concerned if it is on either side, and anything else if the words name it."""
    if subject.paper and subject.kind != "dataset":
        return subject.paper.id in (link.source.paper.id, link.target.paper.id)
    return set(terms(subject.name)) <= _terms_of(link)


def _terms_of(link: Link) -> set[str]:
    return set(terms(f"{link.source.text} {link.target.text} {link.basis or ''}"))


async def _matter(question: Question, context: LookupContext) -> set[str]:
    """The terms after "about". One that the library never uses is a manner of speaking."""
    match = _ABOUT.search(question.rest)
    text = match["matter"] if match else ""
    metrics = (term for use in context.vocabulary.metrics(text) for term in terms(use.metric.name))
    return {term for term in [*topic_of(text), *metrics][:MAX_WORDS_SOUGHT] if await context.library.has_word(term)}


async def disagreements(question: Question, context: LookupContext) -> Draft:
    links = await read_links(context.workspace, list(get_args(Disagreement)))
    links = [link for link in links if all(_concerns(link, subject) for subject in question.subjects)]
    if matter := await _matter(question, context):
        links = [link for link in links if 2 * len(matter & _terms_of(link)) >= len(matter)]
    if not links and (matter or any(subject.paper is None for subject in question.subjects)):
        return lacking("No disagreement about that was found among the library's main claims and numbers.", False)
    topic = set(question.topic)
    # One word of a freely worded question may be in some claim by chance, so the rest orders and does not filter.
    links.sort(key=lambda link: not topic or not topic <= _terms_of(link))
    about = f" about {listed(subject.name for subject in question.subjects)}" if question.subjects else ""
    notes = [] if links else [f"No disagreement{about} was found among the library's main claims and numbers."]
    if links and not any(link.type == "contradicts" for link in links):
        notes.append("None of these is an outright contradiction between two claims.")
    return Draft(await link_findings(links, context), verdict=bool(links), notes=notes)


async def corrections(question: Question, context: LookupContext) -> Draft:
    subject = question.any("work")
    if subject and not subject.paper:
        return no_paper(subject.name)
    ids = [subject.paper.id] if subject and subject.paper else list(context.library.papers)
    rows = await context.graph.rows(CHECK_QUERIES["corrections_of_papers"], ids=ids, hidden=context.hidden)
    findings = []
    for row in rows:
        if erratum := context.paper(row["correction_id"]):
            year = f" in {erratum.year}" if erratum.year else ""
            findings.append(
                Finding(f"An erratum to {context.name_of(row['paper_id'])} appeared{year}.", [at_title(erratum)])
            )
            findings += await link_findings(await read_links(context.workspace, ["corrects"], [erratum.id]), context)
    note = f"The library holds no erratum{f' to {subject.name}' if subject else ''}."
    return Draft(findings, verdict=bool(findings), notes=[] if findings else [note])


async def reproductions(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    if not subject.paper:
        return no_paper(subject.name)
    citers = await read_citations(subject.paper.id, context, incoming=True)
    links = await read_links(context.workspace, ["reproduces", "contradicts"], [row["id"] for row in citers])
    findings = [
        *citing_findings([row for row in citers if row["intent"] == "reproduces"], subject.name, context),
        *await link_findings((link for link in links if link.target.paper.id == subject.paper.id), context),
    ]
    if not findings:
        return Draft(verdict=False, notes=[f"No paper in the library sets out to reproduce {subject.name}."])
    # "Is it reproducible?" is answered no by a run that contradicts it, and "has it been reproduced?" is not.
    is_disputed = any(link.type == "contradicts" and link.target.paper.id == subject.paper.id for link in links)
    return Draft(findings, verdict=None if is_disputed else True)
