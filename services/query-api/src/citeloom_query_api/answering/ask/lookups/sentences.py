"""Answers from the text: the sentences of the best passages that fit the question best."""

from dataclasses import replace

import regex

from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.ask.lookups.draft import Draft, Finding, LookupContext, Pointer, quoted
from citeloom_query_api.answering.questions.examples import SEARCH
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.retrieval.candidates import SentenceCandidate
from citeloom_query_api.retrieval.names.subjects import Subject
from citeloom_query_api.retrieval.names.words import content_terms
from citeloom_query_api.retrieval.rankers.sentences import SentenceQuery, best_sentences, sentences_of
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.search import search

PASSAGES = 8
# Papers use these words too, of their tables.
_FRAMING = regex.compile(r"(?i)\baccording to\b")


async def sentences(question: Question, context: LookupContext) -> Draft:
    if content_terms(text := _FRAMING.sub("in", question.text)):
        question = replace(question, text=text, rest=_FRAMING.sub("in", question.rest))
    own = frozenset(subject.paper.document_id for subject in question.subjects if subject.paper)
    encoder = context.server.encoder
    chunks, warnings = await search(encoder, RetrievalScope(context.workspace), question.text, PASSAGES)
    if own and content_terms(question.rest):
        # A paper seldom repeats its own name beside the detail that is asked for.
        within = await search(encoder, RetrievalScope(context.workspace, document_ids=own), question.rest, PASSAGES)
        chunks += within.chunks
    candidates = sentences_of({chunk.id: chunk for chunk in chunks}.values())
    if question.type != SEARCH and question.any("work") and question.any("dataset"):
        # A sentence about only one of them cannot tell of a result that the tables lack.
        candidates = [each for each in candidates if all(_speaks_of(each, subject) for subject in question.subjects)]
    best = await best_sentences(encoder, SentenceQuery(question.text, question.rest, own), candidates)
    notes = [] if best else ["No passage of the library answers this."]
    return Draft([_finding(each, context) for each in best], notes=notes, warnings=warnings)


def _speaks_of(sentence: SentenceCandidate, subject: Subject) -> bool:
    """Prose shortens a long name, so half of it will do."""
    name = set(terms(subject.name))
    is_own = subject.paper is not None and subject.paper.document_id == sentence.document_id
    return is_own or 2 * len(name & sentence.term_set) >= len(name)


def _finding(sentence: SentenceCandidate, context: LookupContext) -> Finding:
    paper = next(
        (paper for paper in context.library.papers.values() if paper.document_id == sentence.document_id), None
    )
    pointer = Pointer(document_id=sentence.document_id, page=sentence.page, quote=sentence.text)
    return Finding(f"{paper or sentence.title}: {quoted(sentence.text)}", [pointer])
