"""Answers from the text: the sentences of the best passages that fit the question best."""

import math
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import regex

from citeloom_common.embedding.lengths import normalised
from citeloom_common.jobs.job import Cause
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.ask.lookups.draft import Draft, Finding, LookupContext, Pointer, quoted
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.retrieval.names.subjects import Subject
from citeloom_query_api.retrieval.names.words import SEARCH, content_terms
from citeloom_query_api.retrieval.search import SearchHit, SearchRequest, search

PASSAGES = 8
# Embedding is the slow part, so shared words choose the sentences that get it.
SENTENCES_EMBEDDED = 20
MAX_SENTENCES, FIGURES_SHOWN = 4, 2
SHORTEST_SENTENCE_WORDS, LONGEST_SENTENCE = 4, 500
WORDS_WEIGHT, MEANING_WEIGHT, PASSAGE_WEIGHT = 0.45, 0.45, 0.15
# For a sentence of the paper that the question names, and for a number where it asks how many.
OWN_PAPER_BONUS, NUMBER_BONUS = 0.15, 0.2
# For a heading, a table's row or a question, which share the words and state nothing.
NO_STATEMENT_COST = 0.15
LONGEST_HEADING_WORDS = 15
# A sentence leaves unsaid what its passage and its paper's title have said. Such a word counts for this share.
CONTEXT_SHARE = 0.4
# A further sentence is shown if it scores this share of the best.
LEAST_SHARE = 0.65
# A sentence with less of the question's words and less likeness than these is no answer, however it ranks.
LEAST_WORDS, LEAST_MEANING = 0.5, 0.3
NOT_PROSE = ("reference", "front", "figure")
_ASKS_FOR_SHARE = regex.compile(r"(?i)\b(?:share|percent(?:age)?|fraction|proportion)\b")
_ASKS_FOR_NUMBER = regex.compile(r"(?i)\bhow (?:many|much|long|large|big|often)\b|\b(?:size|number|count|rate)\b")
_STATEMENT_END = regex.compile(r"[.!。][\d\s\"”’)\]]*$")
# Papers use these words too, of their tables.
_FRAMING = regex.compile(r"(?i)\baccording to\b")
_SHARE = regex.compile(r"\d ?(?:%|per ?cent)")
# Not a share, a year, a citation, the number of a table, or a part of a name.
_NUMBER = regex.compile(
    r"(?<![\w\[.-]|(?:Table|Figure|Section) )(?!(?:19|20)\d\d\b)\d[\d,.]*+(?![\]%]|-(?!\p{L}+llion))"
    r"|\b(?:hundred|thousand|million)"
)


class Sentence(NamedTuple):
    text: str
    hit: SearchHit
    # Its share of the question's words, each weighed by its rarity.
    words: float = 0.0
    meaning: float = 0.0
    bonus: float = 0.0

    @property
    def score(self) -> float:
        return WORDS_WEIGHT * self.words + MEANING_WEIGHT * self.meaning + PASSAGE_WEIGHT * self.hit.score + self.bonus


async def sentences(question: Question, desk: LookupContext) -> Draft:
    if content_terms(text := _FRAMING.sub("in", question.text)):
        question = replace(question, text=text, rest=_FRAMING.sub("in", question.rest))
    own = {subject.paper.document_id for subject in question.subjects if subject.paper}
    found = await search(desk.workspace, desk.encoder, SearchRequest(query=question.text, k=PASSAGES))
    hits = {hit.chunk_id: hit for hit in found.items}
    if own and content_terms(question.rest):
        # A paper seldom repeats its own name beside the detail that is asked for.
        request = SearchRequest(query=question.rest, k=PASSAGES, document_ids=sorted(own))
        hits |= {hit.chunk_id: hit for hit in (await search(desk.workspace, desk.encoder, request)).items}
    candidates = _split(list(hits.values()))
    if question.intent != SEARCH and question.any("work") and question.any("dataset"):
        # A sentence about only one of them cannot tell of a result that the tables lack.
        candidates = [each for each in candidates if all(_speaks_of(each, subject) for subject in question.subjects)]
    candidates = sorted(_by_words(candidates, question, own), key=lambda each: -each.score)
    ranked = await _by_meaning(candidates[:SENTENCES_EMBEDDED], question, desk)
    fitting = [each for each in ranked if each.words >= LEAST_WORDS or each.meaning >= LEAST_MEANING]
    best = [each for each in fitting if each.score >= LEAST_SHARE * fitting[0].score]
    best = _with_figures(best, ranked, question)[:MAX_SENTENCES]
    notes = [] if best else ["No passage of the library answers this."]
    return Draft([_finding(each, desk) for each in best], notes=notes, warnings=found.warnings)


def _split(hits: list[SearchHit]) -> list[Sentence]:
    """Each once, though two versions of a paper may both have it."""
    found: dict[str, Sentence] = {}
    for hit in (hit for hit in hits if hit.kind not in NOT_PROSE):
        for start, end in split_sentences(hit.text):
            text = hit.text[start:end]
            for piece in text.splitlines() if hit.kind == "table" or len(text) > LONGEST_SENTENCE else [text]:
                if len(terms(piece)) >= SHORTEST_SENTENCE_WORDS and piece != hit.title:
                    found.setdefault(piece, Sentence(piece[:LONGEST_SENTENCE], hit))
    return list(found.values())


def _has_asked_figure(sentence: Sentence, question: Question) -> bool:
    figure = _SHARE if _ASKS_FOR_SHARE.search(question.text) else _ASKS_FOR_NUMBER.search(question.text) and _NUMBER
    return bool(figure and figure.search(sentence.text))


def _with_figures(best: list[Sentence], ranked: list[Sentence], question: Question) -> list[Sentence]:
    """The sentence that has the number often has few of the question's words, but is in the paper that does."""
    if not best:
        return []
    same_paper = (each for each in ranked if each.hit.document_id == best[0].hit.document_id and _is_statement(each))
    figures = [each for each in same_paper if _has_asked_figure(each, question)][:FIGURES_SHOWN]
    return list({each.text: each for each in (best[0], *figures, *best)}.values())


def _is_statement(sentence: Sentence) -> bool:
    """A long one may have lost its full stop to the end of a page."""
    is_ended = _STATEMENT_END.search(sentence.text) or len(sentence.text.split()) > LONGEST_HEADING_WORDS
    return bool(is_ended) and sentence.hit.kind != "table" and not sentence.text.endswith("?")


def _speaks_of(sentence: Sentence, subject: Subject) -> bool:
    """Prose shortens a long name, so half of it will do."""
    name = set(terms(subject.name))
    is_own = subject.paper is not None and subject.paper.document_id == sentence.hit.document_id
    return is_own or 2 * len(name & set(terms(sentence.text))) >= len(name)


def _by_words(candidates: list[Sentence], question: Question, own: set[str]) -> list[Sentence]:
    asked, named = set(content_terms(question.text)), set(terms(question.text)) - set(terms(question.rest))
    # In the paper that is asked about, "we" and "our model" stand for its name.
    held = [set(terms(each.text)) | (named if each.hit.document_id in own else set()) for each in candidates]
    uses = Counter(term for each in held for term in each & asked)
    rarity = {term: math.log(1 + len(candidates) / (1 + uses[term])) for term in asked}

    def share(found: set[str]) -> float:
        return sum(rarity[term] for term in asked & found) / (sum(rarity.values()) or 1)

    return [
        each._replace(
            words=share(its_terms),
            bonus=OWN_PAPER_BONUS * (each.hit.document_id in own)
            + NUMBER_BONUS * _has_asked_figure(each, question)
            + WORDS_WEIGHT * CONTEXT_SHARE * share(set(terms(f"{each.hit.title} {each.hit.text}")) - its_terms)
            - NO_STATEMENT_COST * (not _is_statement(each)),
        )
        for each, its_terms in zip(candidates, held, strict=True)
    ]


async def _by_meaning(candidates: list[Sentence], question: Question, desk: LookupContext) -> list[Sentence]:
    vectors = await desk.encoder.encode_all([question.text, *(each.text for each in candidates)])
    if isinstance(vectors, Cause):
        return candidates
    rows = normalised(np.array(vectors))
    ranked = [each._replace(meaning=float(row @ rows[0])) for each, row in zip(candidates, rows[1:], strict=True)]
    return sorted(ranked, key=lambda each: -each.score)


def _finding(sentence: Sentence, desk: LookupContext) -> Finding:
    hit = sentence.hit
    paper = next((paper for paper in desk.shelf.papers.values() if paper.document_id == hit.document_id), None)
    pointer = Pointer(document_id=hit.document_id, page=hit.page, quote=sentence.text)
    return Finding(f"{paper or hit.title or hit.filename}: {quoted(sentence.text)}", [pointer])
