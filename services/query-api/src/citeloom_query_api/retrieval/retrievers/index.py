"""Hybrid search of the vector index, by keywords and by meaning, over any of its parts in one request."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citeloom_common.vectors.index import Hit, Search, SparseVector
from citeloom_common.vectors.store import MemoryPart
from citeloom_domain.memory import keys
from citeloom_query_api.retrieval.candidates import IndexMatch
from citeloom_query_api.retrieval.scope import RetrievalScope


class Depth(NamedTuple):
    """How many hits each kind of search returns. With 0, it is left out."""

    keywords: int
    meaning: int

    def at_least(self, count: int) -> "Depth":
        return Depth(max(self.keywords, count), max(self.meaning, count))


class IndexPart(NamedTuple):
    depth: Depth
    # By default, the library's chunks.
    owner: str | None = keys.LIBRARY
    name: MemoryPart | None = None


@dataclass(frozen=True)
class Matches:
    # A text that is being replaced has two for a while, and the graph says which is current.
    points: Sequence[IndexMatch] = ()
    # The cosine at which the search stopped, or 0 if it reached everything.
    floor: float = 0.0

    @cached_property
    def by_id(self) -> dict[str, IndexMatch]:
        """The newest point of each text."""
        return {each.payload.chunk_id: each for each in sorted(self.points, key=lambda each: each.payload.generation)}

    @property
    def best_cosine(self) -> float:
        return max((match.cosine for match in self.points), default=0.0)


class Scale(NamedTuple):
    """Maps cosines to the range from 0 to 1."""

    floor: float
    best: float

    @classmethod
    def of(cls, first: Matches, *others: Matches) -> "Scale":
        """From where the first search stopped up to the best of all, so that their texts can be compared."""
        return cls(first.floor, max(each.best_cosine for each in (first, *others)))

    def meaning(self, match: IndexMatch) -> float:
        reach = self.best - self.floor
        return min(1.0, max(0.0, match.cosine - self.floor) / reach) if reach > 0 else 0.0

    def strongest_first(self, matches: Matches) -> list[IndexMatch]:
        found = matches.by_id.values()
        return sorted(found, key=lambda each: (-each.keywords - self.meaning(each), each.payload.chunk_id))


async def search_index(
    scope: RetrievalScope, parts: Sequence[IndexPart], keywords: SparseVector, embeddings: Sequence[list[float]]
) -> list[Matches]:
    """For each part. One whose owner is outside the scope has no matches."""
    asked = [_searches(scope, part, keywords, embeddings) for part in parts]
    found = iter(await scope.workspace.vectors.search_all([each for own in asked for each in own if _is_needed(each)]))
    hits = [[next(found) if _is_needed(search) else [] for search in own] for own in asked]
    return [_matches(sparse, dense, part.depth.meaning) for (sparse, *dense), part in zip(hits, parts, strict=True)]


def _searches(
    scope: RetrievalScope, part: IndexPart, keywords: SparseVector, embeddings: Sequence[list[float]]
) -> list[Search]:
    index, only = scope.workspace.vectors.of_part(part.owner, part.name), {} if part.name else scope.chunk_filter
    depth = part.depth if part.owner in scope.owners else Depth(0, 0)
    by_meaning = (index.searching(embedding, depth.meaning, **only) for embedding in embeddings)
    return [index.searching(keywords, depth.keywords, **only), *by_meaning]


def _is_needed(search: Search) -> bool:
    vector = search.vector.indices if isinstance(search.vector, SparseVector) else search.vector
    return search.limit > 0 and bool(vector)


def _matches(sparse: list[Hit], dense: list[list[Hit]], limit: int) -> Matches:
    """With several embeddings, a text has its cosine to the closest."""
    found = {_key(hit): IndexMatch(hit.payload, hit.score / sparse[0].score) for hit in sparse if hit.score > 0}
    for hit in (hit for hits in dense for hit in hits):
        known = found.get(_key(hit), IndexMatch(hit.payload))
        found[_key(hit)] = known._replace(cosine=max(known.cosine, hit.score))
    floor = min((hits[-1].score for hits in dense if len(hits) == limit > 0), default=0.0)
    return Matches(list(found.values()), max(0.0, floor))


def _key(hit: Hit) -> tuple[str, int]:
    return hit.payload.chunk_id, hit.payload.generation
