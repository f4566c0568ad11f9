"""The index's part in recall: by keywords and by meaning, over episodes, facts, concepts and chunks."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from citeloom_common.embedding.sparse import weighted_query
from citeloom_common.vectors.index import Hit, Payload, SparseVector
from citeloom_common.vectors.store import Vectors
from citeloom_query_api.recall.cues import Cues

# For "bought", where the query has "buy".
OTHER_FORM = 0.6


class Depth(NamedTuple):
    keywords: int
    meaning: int


EPISODES = Depth(60, 100)
CHUNKS = Depth(30, 30)
FACTS = Depth(8, 8)
CONCEPTS = Depth(0, 8)


class Match(NamedTuple):
    payload: Payload
    # Against the best of its kind, which has 1.
    keywords: float = 0.0
    cosine: float = 0.0


class Matches(NamedTuple):
    by_id: dict[str, Match] = {}  # noqa: RUF012
    # The cosine at which the search stopped, or 0 if it reached everything.
    floor: float = 0.0

    @property
    def best_cosine(self) -> float:
        return max((match.cosine for match in self.by_id.values()), default=0.0)


def keyword_vector(cues: Cues) -> SparseVector:
    others = {term: OTHER_FORM for _, *forms in cues.wanted for term in forms}
    return weighted_query(others | {own: 1.0 for own, *_ in cues.wanted})


async def find_matches(
    index: Vectors, depth: Depth, keywords: SparseVector, meanings: Sequence[list[float]], at_least: int = 0
) -> Matches:
    """A text is as close as it is to the closest of the meanings."""
    limit = max(depth.meaning, at_least)
    sparse, *dense = await asyncio.gather(
        _by_keywords(index, keywords, depth.keywords and max(depth.keywords, at_least)),
        *(index.search(meaning, limit) for meaning in meanings),
    )
    found = {hit.payload.chunk_id: Match(hit.payload, hit.score / sparse[0].score) for hit in _oldest_first(sparse)}
    for hit in _oldest_first([hit for hits in dense for hit in hits]):
        known = found.get(hit.payload.chunk_id, Match(hit.payload))
        newest = max(known.payload, hit.payload, key=lambda payload: payload.generation)
        found[hit.payload.chunk_id] = Match(newest, known.keywords, max(known.cosine, hit.score))
    return Matches(found, max(0.0, min((hits[-1].score for hits in dense if len(hits) == limit), default=0.0)))


async def _by_keywords(index: Vectors, keywords: SparseVector, limit: int) -> list[Hit]:
    return [hit for hit in await index.search(keywords, limit) if hit.score > 0] if limit and keywords.indices else []


def _oldest_first(hits: list[Hit]) -> list[Hit]:
    """A text that is being replaced has two points for a while, and the later must stand."""
    return sorted(hits, key=lambda hit: hit.payload.generation)
