"""The index's part in recall: by keywords and by meaning, over episodes, facts, concepts, summaries and chunks."""

from collections.abc import Sequence
from typing import NamedTuple

from citeloom_common.embedding.sparse import weighted_query
from citeloom_common.vectors.index import Hit, Payload, Search, SparseVector
from citeloom_common.vectors.store import Vectors
from citeloom_query_api.retrieval.query.cues import Cues

# For "bought", where the query has "buy".
OTHER_FORM = 0.6


class Depth(NamedTuple):
    keywords: int
    meaning: int

    def at_least(self, count: int) -> "Depth":
        return Depth(max(self.keywords, count), max(self.meaning, count))


NONE = Depth(0, 0)
EPISODES = Depth(50, 80)
CHUNKS = Depth(30, 30)
FACTS = Depth(3, 3)
SUMMARIES, SUMMARIES_FOR_WHOLE = Depth(0, 2), Depth(16, 16)
CONCEPTS = Depth(0, 4)


class Match(NamedTuple):
    payload: Payload
    # Against the best of its kind, which has 1.
    keywords: float = 0.0
    cosine: float = 0.0


class Matches(NamedTuple):
    by_id: dict[str, Match]
    # The cosine at which the search stopped, or 0 if it reached everything.
    floor: float = 0.0

    @property
    def best_cosine(self) -> float:
        return max((match.cosine for match in self.by_id.values()), default=0.0)


def keyword_vector(cues: Cues) -> SparseVector:
    others = {term: OTHER_FORM for _, *forms in cues.wanted for term in forms}
    return weighted_query(others | {own: 1.0 for own, *_ in cues.wanted})


async def find_matches(
    library: Vectors, wanted: Sequence[tuple[Vectors, Depth]], keywords: SparseVector, meanings: Sequence[list[float]]
) -> list[Matches]:
    """For each part of the index that is wanted. A depth of 0 leaves a search out."""
    asked = [
        [index.searching(keywords, depth.keywords), *(index.searching(each, depth.meaning) for each in meanings)]
        for index, depth in wanted
    ]
    found = iter(await library.search_all([search for part in asked for search in part if _is_needed(search)]))
    hits = [[next(found) if _is_needed(search) else [] for search in part] for part in asked]
    return [_matches(sparse, dense, depth.meaning) for (sparse, *dense), (_, depth) in zip(hits, wanted, strict=True)]


def _is_needed(search: Search) -> bool:
    return search.limit > 0 and bool(
        search.vector.indices if isinstance(search.vector, SparseVector) else search.vector
    )


def _matches(sparse: list[Hit], dense: list[list[Hit]], limit: int) -> Matches:
    """A text is as close as it is to the closest of the meanings."""
    sparse = [hit for hit in sparse if hit.score > 0]
    found = {hit.payload.chunk_id: Match(hit.payload, hit.score / sparse[0].score) for hit in _oldest_first(sparse)}
    for hit in _oldest_first([hit for hits in dense for hit in hits]):
        known = found.get(hit.payload.chunk_id, Match(hit.payload))
        newest = max(known.payload, hit.payload, key=lambda payload: payload.generation)
        found[hit.payload.chunk_id] = Match(newest, known.keywords, max(known.cosine, hit.score))
    return Matches(found, max(0.0, min((hits[-1].score for hits in dense if len(hits) == limit > 0), default=0.0)))


def _oldest_first(hits: list[Hit]) -> list[Hit]:
    """A text that is being replaced has two points for a while, and the later must stand."""
    return sorted(hits, key=lambda hit: hit.payload.generation)
