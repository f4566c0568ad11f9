"""The narrow interface that every vector backend implements, and reading a collection through it in pages."""

import uuid
from collections.abc import AsyncIterator, Iterable
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict

from citeloom_domain.ids import digest

DENSE = "dense"
SPARSE = "sparse"
KEYWORD_FIELDS = ("workspace", "source_id")
INTEGER_FIELDS = ("generation", "year")

PAYLOADS_PER_PAGE = 1024
PAGE_BYTES = 700_000
# As JSON. The rest of a point is its payload and the keywords of the longest passage.
BYTES_PER_DIMENSION = 24
OTHER_BYTES_PER_POINT = 12_000


class SparseVector(BaseModel):
    indices: list[int]
    values: list[float]


class Payload(BaseModel):
    """Ids and filters only. The text stays in Neo4j, against which every hit is checked."""

    workspace: str
    source_id: str
    chunk_id: str
    generation: int
    year: int | None = None
    # A digest of the text, on a point that was rebuilt from the record. The stages keep their own points current.
    wording: str | None = None

    @property
    def point_id(self) -> str:
        # With the generation in it, a late write from an old run cannot replace a current point.
        return str(uuid.uuid5(uuid.NAMESPACE_OID, digest(self.workspace, self.chunk_id, self.generation)))


class Point(BaseModel):
    payload: Payload
    dense: list[float]
    sparse: SparseVector


class Probe(BaseModel):
    """Asks what is close to a vector, in sources other than its own."""

    source_id: str
    dense: list[float]


class Hit(BaseModel):
    payload: Payload
    score: float


class Selection(BaseModel):
    """Points of one workspace. Bounds are inclusive."""

    # A misspelt filter must not widen a deletion.
    model_config = ConfigDict(extra="forbid")

    workspace: str
    source_ids: list[str] | None = None
    year_from: int | None = None
    year_to: int | None = None
    up_to_generation: int | None = None

    def matches(self) -> dict[str, list[str]]:
        fields = {"workspace": [self.workspace], "source_id": self.source_ids}
        return {field: values for field, values in fields.items() if values is not None}

    def ranges(self) -> dict[str, tuple[int | None, int | None]]:
        fields = {"year": (self.year_from, self.year_to), "generation": (None, self.up_to_generation)}
        return {field: bounds for field, bounds in fields.items() if bounds != (None, None)}


class Search(BaseModel):
    selection: Selection
    vector: list[float] | SparseVector
    limit: int


class PointPage(BaseModel):
    """Part of a collection: payloads, or else whole points."""

    payloads: list[Payload] = []
    points: list[Point] = []
    # Where the next page begins, if there is one.
    following: str | None = None


def page_of(records: Iterable[Any], following: object, *, whole: bool) -> PointPage:
    """From the records of either of Qdrant's libraries, which have the same fields."""
    page = PointPage(following=None if following is None else str(following))
    for record in records:
        payload = Payload.model_validate(record.payload)
        if whole:
            # A text with no words has no sparse vector.
            stored = record.vector.get(SPARSE)
            sparse = SparseVector(indices=stored.indices if stored else [], values=stored.values if stored else [])
            page.points.append(Point(payload=payload, dense=record.vector[DENSE], sparse=sparse))
        else:
            page.payloads.append(payload)
    return page


class VectorBackend(Protocol):
    """Keyword scores weigh a word by its rarity in the selection's workspace alone.

    A collection that does not exist reads as empty. An outage is raised as StoreDown.
    """

    async def create(self, collection: str, dimensions: int) -> None: ...

    async def upsert(self, collection: str, points: list[Point]) -> None: ...

    async def search(
        self, collection: str, selection: Selection, vector: list[float] | SparseVector, limit: int
    ) -> list[Hit]: ...

    async def search_all(self, collection: str, searches: list[Search]) -> list[list[Hit]]:
        """The hits of each, for the price of one request."""

    async def neighbours(
        self, collection: str, selection: Selection, probes: list[Probe], limit: int, min_score: float
    ) -> list[list[Hit]]:
        """The hits of each probe, best first."""

    async def count(self, collection: str, selection: Selection) -> int: ...

    async def delete(self, collection: str, selection: Selection) -> None: ...

    async def scroll(
        self, collection: str, selection: Selection | None, start: str | None, limit: int, *, whole: bool
    ) -> PointPage:
        """With no selection, every workspace's. Dense vectors come back with a length of 1."""

    async def remove(self, collection: str, payloads: list[Payload]) -> None: ...

    async def drop(self, collection: str) -> None: ...

    async def ping(self) -> None: ...

    async def close(self) -> None: ...


async def read_payloads(
    backend: VectorBackend, collection: str, selection: Selection | None
) -> AsyncIterator[list[Payload]]:
    async for page in _pages(backend, collection, selection, PAYLOADS_PER_PAGE, whole=False):
        yield page.payloads


async def read_points(
    backend: VectorBackend, collection: str, selection: Selection, dimensions: int
) -> AsyncIterator[list[Point]]:
    limit = max(1, PAGE_BYTES // (dimensions * BYTES_PER_DIMENSION + OTHER_BYTES_PER_POINT))
    async for page in _pages(backend, collection, selection, limit, whole=True):
        yield page.points


async def _pages(
    backend: VectorBackend, collection: str, selection: Selection | None, limit: int, *, whole: bool
) -> AsyncIterator[PointPage]:
    start = None
    while True:
        page = await backend.scroll(collection, selection, start, limit, whole=whole)
        yield page
        if (start := page.following) is None:
            return
