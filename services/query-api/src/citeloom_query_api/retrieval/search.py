"""The search pipeline: the library's passages for a query, by keywords and by meaning."""

from typing import NamedTuple

from citeloom_common.embedding.sparse import query_vector
from citeloom_common.jobs.job import Cause
from citeloom_domain.grouping import batches
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.retrieval.candidates import ChunkCandidate, IndexMatch, best_first
from citeloom_query_api.retrieval.model import SearchHit, SearchResult
from citeloom_query_api.retrieval.rankers.text_match import mark_matches
from citeloom_query_api.retrieval.retrievers.chunks import retrieve_chunks
from citeloom_query_api.retrieval.retrievers.index import Depth, IndexPart, Scale, search_index
from citeloom_query_api.retrieval.scope import RetrievalScope
from citeloom_query_api.retrieval.signals import SEARCH_SIGNALS

# Each search goes this much deeper than asked, so that a passage that is good in both can rise.
EXTRA_CANDIDATES = 50


class Passages(NamedTuple):
    # Best first, scored from 0 to 1.
    chunks: list[ChunkCandidate]
    # Why keywords alone were used, if they were.
    warnings: list[Cause]

    def as_result(self) -> SearchResult:
        return SearchResult(items=list(map(_hit, self.chunks)), warnings=self.warnings)


async def search(encoder: QueryEncoder, scope: RetrievalScope, text: str, k: int) -> Passages:
    embedding, depth = await encoder.encode(text), k + EXTRA_CANDIDATES
    embeddings, warnings = ([], [embedding]) if isinstance(embedding, Cause) else ([embedding], [])
    (matches,) = await search_index(scope, [IndexPart(Depth(depth, depth))], query_vector(text), embeddings)
    scale, chunks = Scale(0.0, matches.best_cosine), list[ChunkCandidate]()
    # The graph usually confirms all of the first k, so the rest are not read.
    for batch in batches(sorted(matches.points, key=lambda each: (-_score(each, scale), each.payload.chunk_id)), k):
        chunks += (each for each in await retrieve_chunks(scope, SEARCH_SIGNALS, batch) if each.text.strip())
        if len(chunks) >= k:
            break
    mark_matches(chunks, scale)
    return Passages(best_first(chunks)[:k], warnings)


def _score(match: IndexMatch, scale: Scale) -> float:
    return SEARCH_SIGNALS["keywords"].weight * match.keywords + SEARCH_SIGNALS["meaning"].weight * scale.meaning(match)


def _hit(chunk: ChunkCandidate) -> SearchHit:
    renamed = {"chunk_id": chunk.id, "kind": chunk.block_kind, "text": chunk.stored_text, "title": chunk.document_title}
    return SearchHit.model_validate(vars(chunk) | renamed)
