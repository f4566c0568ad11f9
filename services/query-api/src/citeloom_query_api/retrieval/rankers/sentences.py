"""Ranks the sentences of some passages by how well each answers a question."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import regex

from citeloom_common.embedding.lengths import normalised
from citeloom_common.jobs.job import Cause
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.retrieval.candidates import ChunkCandidate, SentenceCandidate
from citeloom_query_api.retrieval.names.words import content_terms
from citeloom_query_api.retrieval.signals import SENTENCE_SIGNALS

# The model is the slow part, so shared words choose the sentences that it sees.
SENTENCES_RERANKED = 20
MAX_SENTENCES, FIGURES_SHOWN = 4, 2
SHORTEST_SENTENCE_WORDS, LONGEST_SENTENCE = 4, 500
LONGEST_HEADING_WORDS = 15
# A further sentence is shown if it scores this share of the best.
LEAST_SHARE = 0.65
# A sentence with less of the question's words and less similarity than these is no answer, however it ranks.
LEAST_WORDS, LEAST_MEANING = 0.5, 0.3
NOT_PROSE = ("reference", "front", "figure")
_ASKS_FOR_SHARE = regex.compile(r"(?i)\b(?:share|percent(?:age)?|fraction|proportion)\b")
_ASKS_FOR_NUMBER = regex.compile(r"(?i)\bhow (?:many|much|long|large|big|often)\b|\b(?:size|number|count|rate)\b")
_STATEMENT_END = regex.compile(r"[.!。][\d\s\"”’)\]]*$")
_SHARE = regex.compile(r"\d ?(?:%|per ?cent)")
# Not a share, a year, a citation, the number of a table, or a part of a name.
_NUMBER = regex.compile(
    r"(?<![\w\[.-]|(?:Table|Figure|Section) )(?!(?:19|20)\d\d\b)\d[\d,.]*+(?![\]%]|-(?!\p{L}+llion))"
    r"|\b(?:hundred|thousand|million)"
)


class SentenceQuery(NamedTuple):
    text: str
    # The text without the names of its subjects, and the documents that those come from.
    rest: str
    own_document_ids: frozenset[str]


def sentences_of(chunks: Iterable[ChunkCandidate]) -> list[SentenceCandidate]:
    """Each once, though two versions of a paper may both have it."""
    found: dict[str, ChunkCandidate] = {}
    for chunk in (chunk for chunk in chunks if chunk.block_kind not in NOT_PROSE):
        for start, end in split_sentences(chunk.stored_text):
            text = chunk.stored_text[start:end]
            for piece in text.splitlines() if chunk.block_kind == "table" or len(text) > LONGEST_SENTENCE else [text]:
                if len(terms(piece)) >= SHORTEST_SENTENCE_WORDS and piece != chunk.document_title:
                    found.setdefault(piece, chunk)
    return [_sentence(text[:LONGEST_SENTENCE], chunk) for text, chunk in found.items()]


def _sentence(text: str, chunk: ChunkCandidate) -> SentenceCandidate:
    return SentenceCandidate(
        "chunk",
        chunk.id,
        chunk.node_id,
        text,
        chunk.source_ids,
        document_id=chunk.document_id,
        page=chunk.page,
        title=chunk.title,
        signals=SENTENCE_SIGNALS,
        chunk=chunk,
    )


async def best_sentences(
    encoder: QueryEncoder, query: SentenceQuery, sentences: Sequence[SentenceCandidate]
) -> list[SentenceCandidate]:
    """The few that answer the question, if any do."""
    _mark_words(query, sentences)
    shortlist = sorted(sentences, key=lambda each: -each.score)[:SENTENCES_RERANKED]
    await _rerank(encoder, query, shortlist)
    ranked = sorted(shortlist, key=lambda each: -each.score)
    fitting = [each for each in ranked if each.value("words") >= LEAST_WORDS or each.value("meaning") >= LEAST_MEANING]
    best = [each for each in fitting if each.score >= LEAST_SHARE * fitting[0].score]
    return _with_figures(best, ranked)[:MAX_SENTENCES]


def _mark_words(query: SentenceQuery, sentences: Sequence[SentenceCandidate]) -> None:
    asked, named = set(content_terms(query.text)), set(terms(query.text)) - set(terms(query.rest))
    own = query.own_document_ids
    # In the paper that is asked about, "we" and "our model" stand for its name.
    held = [each.term_set | (named if each.document_id in own else set()) for each in sentences]
    uses = Counter(term for each in held for term in each & asked)
    rarity = {term: math.log(1 + len(sentences) / (1 + uses[term])) for term in asked}
    figure = _SHARE if _ASKS_FOR_SHARE.search(query.text) else _ASKS_FOR_NUMBER.search(query.text) and _NUMBER

    def share(found: Iterable[str]) -> float:
        return sum(rarity[term] for term in asked.intersection(found)) / (sum(rarity.values()) or 1)

    for sentence, its_terms in zip(sentences, held, strict=True):
        chunk = sentence.chunk
        sentence.mark("words", share(its_terms))
        sentence.mark("context", share(chunk.term_set.union(terms(chunk.document_title or "")) - its_terms))
        sentence.mark("passage", chunk.score)
        sentence.mark("own_paper", float(sentence.document_id in own))
        sentence.mark("figure", float(bool(figure and figure.search(sentence.text))))
        sentence.mark("no_statement", float(not _is_statement(sentence)))


async def _rerank(encoder: QueryEncoder, query: SentenceQuery, shortlist: Sequence[SentenceCandidate]) -> None:
    """Marks the signals that need a model. Without one, the order by words stands."""
    vectors = await encoder.encode_all([query.text, *(each.text for each in shortlist)])
    if not isinstance(vectors, Cause):
        question, *rows = normalised(np.array(vectors))
        for sentence, row in zip(shortlist, rows, strict=True):
            sentence.mark("meaning", float(row @ question))


def _with_figures(best: list[SentenceCandidate], ranked: list[SentenceCandidate]) -> list[SentenceCandidate]:
    """The sentence that has the number often has few of the question's words, but is in the paper that does."""
    if not best:
        return []
    same_paper = (each for each in ranked if each.document_id == best[0].document_id)
    figures = [each for each in same_paper if each.value("figure") and not each.value("no_statement")][:FIGURES_SHOWN]
    return list({each.text: each for each in (best[0], *figures, *best)}.values())


def _is_statement(sentence: SentenceCandidate) -> bool:
    """A long one may have lost its full stop to the end of a page."""
    is_ended = _STATEMENT_END.search(sentence.text) or len(sentence.text.split()) > LONGEST_HEADING_WORDS
    return bool(is_ended) and sentence.chunk.block_kind != "table" and not sentence.text.endswith("?")
