"""Questions about the user's own sessions: what they saved, mean to read, and have not seen yet."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from citeloom_domain.text.dates import since_when
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.answers import About
from citeloom_query_api.answering.ask.lookups.disputes import link_findings
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_title,
    counted,
    listed,
    quoted,
)
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.answering.sessions import news, store
from citeloom_query_api.answering.sessions.items import insight_of, reading_of
from citeloom_query_api.answering.sessions.links import Links, links_of
from citeloom_query_api.answering.sessions.model import Arrival, Insight, SessionKey, sessions_prefix
from citeloom_query_api.library.analyses.disagreements import read_links
from citeloom_query_api.library.visibility import left_out_of
from citeloom_query_api.retrieval.names.subjects import Subject

# For someone who has no earlier visit, and names no time.
DEFAULT_LOOK_BACK = timedelta(days=7)


def _ids(subject: Subject) -> set[str]:
    """A method and its paper stand for each other."""
    paper = subject.paper
    return {subject.id, *([paper.id, *(own.id for own in paper.owns)] if paper else [])}


def _is_about(question: Question, about: list[About], text: str) -> bool:
    words = set(terms(text))
    is_named = (
        _ids(each) & {link.id for link in about} or set(terms(each.name)) <= words for each in question.subjects
    )
    return any(is_named) if question.subjects else not question.topic or bool(words & set(question.topic))


async def saved(question: Question, context: LookupContext) -> Draft:
    rows = await store.read_items(context.graph, sessions_prefix(context.user_id), "Insight", newest_first=True)
    links = await links_of(context.workspace, rows)
    insights = [
        each
        for each in (insight_of(row, links) for row in rows)
        if _is_about(question, each.about, " ".join([each.text or "", *(fact.text for fact in each.facts)]))
    ]
    findings = [finding for insight in insights for finding in _insight_findings(insight)]
    listing = await reading_list(question, context) if question.subjects else Draft()
    findings += listing.findings
    notes = (
        [] if findings else [f"You have saved nothing{' about that' if question.subjects or question.topic else ''}."]
    )
    return Draft(findings, bool(findings), notes, draws_on=[*(each.id for each in insights), *listing.draws_on])


def _insight_findings(insight: Insight) -> Iterator[Finding]:
    day = insight.created_at.date()
    if insight.text:
        yield Finding(f"On {day} you noted: {quoted(insight.text)}", [], is_users=True)
    for fact in insight.facts:
        pointers = [Pointer(document_id=each.document_id, page=each.page, quote=each.quote) for each in fact.evidence]
        yield Finding(f"On {day} you saved: {fact.text}", pointers)


async def reading_list(question: Question, context: LookupContext) -> Draft:
    rows = await store.read_items(context.graph, sessions_prefix(context.user_id), "Reading")
    links, draft = await links_of(context.workspace, rows), Draft()
    for entry in sorted((reading_of(row, links) for row in rows), key=lambda entry: entry.read):
        if entry.title and _is_about(question, links.about([entry.paper_id]), f"{entry.title} {entry.note or ''}"):
            state = "is on your reading list" + (", and marked as read" if entry.read else "")
            note = f", with the note {quoted(entry.note)}" if entry.note else ""
            pointers = list(map(at_title, context.papers([entry.paper_id])))
            draft.findings.append(Finding(f"“{entry.title}” {state}{note}.", pointers, is_users=True))
            draft.draws_on.append(entry.id)
    draft.verdict = bool(draft.findings)
    draft.notes = [] if draft.findings else [f"Your reading list {'has nothing on that' if rows else 'is empty'}."]
    return draft


async def what_is_new(question: Question, context: LookupContext) -> Draft:
    try:
        since = since_when(question.rest, datetime.now(UTC)) or await _last_visit(context)
    except (ValueError, OverflowError) as error:
        return Draft(notes=[f"That date cannot be read: {error}. Write it as 2031-04-30."])
    named = {each for subject in question.subjects for each in _ids(subject)}
    sessions = (
        SessionKey(context.user_id, context.session_id).node_id
        if context.session_id
        else sessions_prefix(context.user_id)
    )
    about = (
        await Links.resolve(context.workspace, named) if named else await news.interests(context.workspace, sessions)
    )
    arrivals = [each for each in await news.read_news(context.workspace, since, about) if each.concerns or not named]
    arrivals = [each for each in arrivals if each.document_id not in left_out_of(context.workspace)]
    when = f"since {since.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    if not arrivals:
        return Draft(verdict=False, notes=[f"Nothing{' about that' if named else ''} has been added {when}."])
    shown = arrivals[:MAX_LISTED]
    total = f"{counted(len(arrivals), 'document')} {'has' if len(arrivals) == 1 else 'have'} been added {when}."
    paper_ids = [each.paper_id for each in shown if each.paper_id]
    disputes = await read_links(context.workspace, ["contradicts", "corrects", "qualifies"], paper_ids)
    findings = [_arrival(each, context) for each in shown]
    lead = Finding(total, [finding.pointers[0] for finding in findings])
    return Draft([lead, *findings, *await link_findings(disputes, context)], verdict=True)


async def _last_visit(context: LookupContext) -> datetime:
    """A session that this question begins follows on from the user's latest."""
    sessions = await store.read_sessions(context.graph, context.user_id)
    if own := [session for session in sessions if session.id == context.session_id]:
        return own[0].last_visit
    return sessions[0].active_at if sessions else datetime.now(UTC) - DEFAULT_LOOK_BACK


def _arrival(arrival: Arrival, context: LookupContext) -> Finding:
    paper = context.paper(arrival.paper_id)
    concerns = [each for each in arrival.concerns if each.id != arrival.paper_id][:MAX_LISTED]
    names = listed(each.name if each.kind != "paper" else f"“{each.name}”" for each in concerns)
    pointers = [Pointer(document_id=arrival.document_id, entity_id=each.id) for each in concerns]
    start = (
        at_title(paper) if paper and paper.document_id == arrival.document_id else Pointer(None, arrival.document_id)
    )
    return Finding(f"“{arrival.title}” is new" + (f", and speaks of {names}." if names else "."), [start, *pointers])
