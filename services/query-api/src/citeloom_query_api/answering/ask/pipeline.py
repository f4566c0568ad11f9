"""Answers one question: understand, plan, run, attach, check, answer, remember."""

import json
from collections.abc import AsyncIterator
from dataclasses import replace

from citeloom_common.errors import CapReached, ModelFailed
from citeloom_common.graph.store import Query, Row
from citeloom_common.jobs.job import Cause
from citeloom_common.llm.models import CallContext
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.stores import Workspace
from citeloom_query_api.answering.answers import About, Answer, AnswerFact, AskRequest, QueryRun, Step
from citeloom_query_api.answering.ask import plain_answer
from citeloom_query_api.answering.ask.evidence import attach
from citeloom_query_api.answering.ask.generator import Rejected, word_answer
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_FINDINGS,
    Draft,
    Lookup,
    LookupContext,
    counted,
    lacking,
    listed,
)
from citeloom_query_api.answering.ask.lookups.themes import THEMES, is_global
from citeloom_query_api.answering.ask.plans import NEEDS, PLANS, asks_otherwise, plan_of
from citeloom_query_api.answering.questions.clarifications import in_words
from citeloom_query_api.answering.questions.classifier import open_classifier
from citeloom_query_api.answering.questions.examples import SEARCH, is_asking_word
from citeloom_query_api.answering.questions.parser import Question, QuestionParser
from citeloom_query_api.answering.sessions.items import previous_question, remember
from citeloom_query_api.answering.sessions.model import SessionKey
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.redaction import redact, redaction_warnings
from citeloom_query_api.library.visibility import left_out_of
from citeloom_query_api.retrieval.names.library import LibraryIndex

STAGE = "ask"
# These statements find no fact, so an answer does not show them.
UNSHOWN_QUERIES = ("sources_being_erased", "read_revision", "resolve_paper", "find_by_id", "name_nodes")
ALL_LEFT_OUT = "What the graph has on that rests on other documents."
NARROWED = "Only the chosen collections and tags were looked at."
FROM_THE_TEXT = "The passages closest to the question say:"


class Inquiry:
    """The facts and queries that one question has gathered."""

    def __init__(self, question: Question, context: LookupContext) -> None:
        self._question = question
        self._graph = context.workspace.graph
        self._context = replace(context, workspace=replace(context.workspace, graph=self._graph.observed(self._record)))
        self.queries: list[QueryRun] = []
        self.facts: list[AnswerFact] = []
        self.drafts: list[Draft] = []

    async def run_round(self, lookup: Lookup) -> AsyncIterator[Step]:
        number, first_query = len(self.drafts) + 1, len(self.queries)
        yield Step(name="plan", round=number, detail=f"Look up the {lookup.__name__.replace('_', ' ')}.")
        draft = await lookup(self._question, self._context)
        self.drafts.append(draft)
        names = listed(query.name for query in self.queries[first_query:]) or "no query"
        yield Step(name="run", round=number, detail=f"Ran {names}, and found {counted(len(draft.findings), 'fact')}.")
        quotes = await self._add_facts(draft, list(range(first_query, len(self.queries))))
        if draft.findings and not self.facts and left_out_of(self._context.workspace):
            self.drafts[-1] = lacking(ALL_LEFT_OUT)
        yield Step(name="attach", round=number, detail=f"Attached {counted(quotes, 'quote')}.")

    async def _add_facts(self, draft: Draft, queries: list[int]) -> int:
        """A finding whose words are gone, since their source was deleted meanwhile, is no fact.

        Nor is one that rests on a document outside the collections and tags that were asked for.
        """
        left_out = left_out_of(self._context.workspace)
        findings = draft.findings[:MAX_FINDINGS]
        found = await attach(self._graph, [pointer for finding in findings for pointer in finding.pointers])
        for finding in findings:
            quotes = [each for pointer in finding.pointers for each in found.get(pointer, ())]
            evidence = {(each.document_id, each.page, each.quote): each for each in quotes}
            if any(each.document_id in left_out for each in quotes):
                continue
            if evidence or finding.is_users or finding.said:
                support: Row = {"evidence": list(evidence.values()), "said": list(finding.said), "queries": queries}
                self.facts.append(AnswerFact(n=len(self.facts) + 1, text=finding.text, **support))
        return sum(map(len, found.values()))

    def _record(self, query: Query, parameters: Row) -> None:
        if query.name not in UNSHOWN_QUERIES:
            self.queries.append(QueryRun(name=query.name, cypher=query.text, params=json.loads(json.dumps(parameters))))


async def ask(context: Context, workspace: Workspace, request: AskRequest) -> AsyncIterator[Step | Answer]:
    """Yields each step as it ends, and the answer last."""
    request = await redact(request, context.settings)
    key = SessionKey(request.user_id, request.session_id) if request.session_id else None
    library = await LibraryIndex.open(workspace, is_asking_word)
    vocabulary = load_vocabulary(context.settings.vocabulary_file)
    previous = await previous_question(workspace, key) if key else None
    parser = QuestionParser(library, vocabulary, context.shared(open_classifier), NEEDS)
    question = await parser.parse(request.question, previous)
    if is_global(question, request.question):
        question = Question(request.question, THEMES, rest=request.question)
    about = [About(id=each.id, name=each.name, kind=each.kind) for each in question.subjects]
    yield Step(name="understand", detail=_understood(question))

    answer = Answer(answer="", intent=question.type, about=about, clarification=question.clarification)
    lookup_context = LookupContext(context, workspace, library, vocabulary, request.user_id, request.session_id)
    inquiry = Inquiry(question, lookup_context)
    if question.clarification:
        answer.answer = in_words(question.clarification)
    else:
        async for step in _gather(inquiry, question):
            yield step
        await _write(answer, question, inquiry, context if request.use_model else None, workspace)
        yield Step(name="answer", detail=f"Worded by {answer.worded_by}." if answer.worded_by else "In plain words.")
    answer.warnings += redaction_warnings(request.question)
    if key:
        draws_on = [each for draft in inquiry.drafts for each in draft.draws_on]
        answer.question_id = await remember(workspace, key, request.question, answer, draws_on)
        yield Step(name="remember", detail="Kept in the session.")
    yield answer


def _understood(question: Question) -> str:
    about = f", about {listed(each.name for each in question.subjects)}" if question.subjects else ""
    return "It needs a clarification." if question.clarification else f"{question.type.replace('_', ' ')}{about}"


async def _gather(inquiry: Inquiry, question: Question) -> AsyncIterator[Step]:
    """The second round searches the text for what the graph does not have."""
    async for step in inquiry.run_round(plan_of(question.type).lookup):
        yield step
    is_lacking = inquiry.drafts[0].is_lacking
    detail = "The graph does not have it." if is_lacking else "Nothing more to look for."
    yield Step(name="check", round=1, detail=detail)
    if is_lacking:
        async for step in inquiry.run_round(PLANS[SEARCH].lookup):
            yield step


async def _write(
    answer: Answer, question: Question, inquiry: Inquiry, context: Context | None, workspace: Workspace
) -> None:
    """`context` is None if no model may be used."""
    first, last = inquiry.drafts[0], inquiry.drafts[-1]
    lead = [*first.notes, *([FROM_THE_TEXT] if first.notes and last.findings else [])] if first is not last else []
    notes = [*(last.notes if not lead else []), *([NARROWED] if left_out_of(workspace) else [])]
    answer.facts, answer.queries = plain_answer.fitting(inquiry.facts, [*lead, *notes]), inquiry.queries
    answer.warnings = list(last.warnings)
    # The text may tell of what no table does, so an absence from the graph is no verdict once a passage is shown.
    found = first.verdict if first is last or not last.findings else None
    always_decides = plan_of(question.type).always_decides
    yes_or_no = found if (question.is_yes_or_no or always_decides) and not asks_otherwise(question) else None
    answer.verdict = found if always_decides else yes_or_no
    lines = [plain_answer.line_of(fact.text, [fact.n]) for fact in answer.facts]
    # The user's own notes are shown as they wrote them.
    if context and context.models and answer.facts and not first.draws_on:
        sources = sorted({each.document_id for fact in answer.facts for each in fact.evidence})
        call_context = CallContext(workspace, STAGE, draws_on=sources, urgent=True)
        room = plain_answer.room_beside([*lead, *notes])
        try:
            lines, answer.worded_by = await word_answer(
                context.models, call_context, question.text, yes_or_no, answer.facts, room
            )
        except (Rejected, ModelFailed, CapReached) as error:
            answer.warnings.append(Cause.of(error))
    left_out = len(inquiry.facts) - len(answer.facts) + max(0, len(first.findings) - MAX_FINDINGS)
    answer.answer = plain_answer.compose(lines, yes_or_no, lead, notes, left_out)
