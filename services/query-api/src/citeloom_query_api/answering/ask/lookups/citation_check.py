"""What a paper should have cited, and which of its citations an erratum has overtaken."""

from collections.abc import Iterator

from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_title,
    listed,
    no_paper,
)
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses import citation_check as check
from citeloom_query_api.retrieval.names.subjects import LibraryPaper

MAX_REASONS = 3
CAVEAT = "A stronger number may come from another regime, such as a larger model or more training data."


async def citation_check(question: Question, context: LookupContext) -> Draft:
    subject = question.one("work")
    profile = await check.read_profile(context.workspace, subject.paper.id) if subject.paper else None
    if profile is None:
        return no_paper(subject.name)
    found = await check.check_citations(context.workspace, profile, check.DEFAULT_MIN_SCORE)
    stale = list(stale_findings(subject.name, found.stale, context))
    missing = [(paper, each) for each in found.missing if (paper := context.paper(each.paper_id))]
    if not missing:
        note = f"No earlier paper of the library is plainly missing from the references of {subject.name}."
        return Draft(stale, verdict=bool(stale), notes=[note])
    text = f"{subject.name} does not cite {listed(paper for paper, _ in missing)}, and probably should."
    lead = Finding(text, [at_title(paper) for paper, _ in missing[:MAX_LISTED]])
    by_numbers = any(reason.kind == "stronger_result" for _, each in missing for reason in each.reasons)
    return Draft([lead, *stale, *(_missing(*each) for each in missing)], True, [CAVEAT] if by_numbers else [])


def _missing(paper: LibraryPaper, missing: check.Missing) -> Finding:
    reasons = sorted(missing.reasons, key=lambda reason: -check.WEIGHTS[reason.kind][0])[:MAX_REASONS]
    pointers = [at_title(paper), *(Pointer(reason.result_id) for reason in reasons if reason.result_id)]
    return Finding(f"{paper}: {' '.join(reason.text for reason in reasons)}", pointers)


def stale_findings(name: str, found: list[check.Stale], context: LookupContext) -> Iterator[Finding]:
    for stale in found:
        if erratum := context.paper(stale.correction_id):
            numbers = listed(f"{each.old:g} for {each.method}, corrected to {each.new:g}" for each in stale.quoted)
            fault = f"It repeats {numbers}." if numbers else "It does not cite that."
            pointers = [at_title(erratum), *(Pointer(each.result_id) for each in stale.quoted)]
            yield Finding(f"{name} cites {context.name_of(stale.paper_id)}, which has an erratum. {fault}", pointers)
