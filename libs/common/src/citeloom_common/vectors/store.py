"""The vector index, and its stamp: which model and format filled it."""

import math
import time
import uuid
from collections.abc import AsyncIterator
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from citeloom_common.errors import CannotStart, Contended
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_common.vectors.index import Hit, Payload, Point, Probe, Search, Selection, SparseVector, VectorBackend
from citeloom_common.vectors.scrolling import read_payloads, read_points

QUERIES = queries_beside(__file__)
# Covers the payload's fields and the way that text becomes a sparse vector.
VECTOR_FORMAT = 1
# How long a process may go on with a stamp that a re-embed has replaced.
STAMP_SECONDS = 2.0
MemoryPart = Literal["episodes", "things", "concepts", "facts", "summaries"]
MEMORY_PARTS: tuple[MemoryPart, ...] = get_args(MemoryPart)


class Stamp(BaseModel):
    """Kept in Neo4j. Each stamp has a collection of its own, so two models' vectors cannot mix."""

    model: str
    # The model's vector for a fixed sentence, which shows when it changes under the same name.
    probe: list[float]
    format: int = VECTOR_FORMAT
    collection: str = Field(default_factory=lambda: f"citeloom_{uuid.uuid4().hex[:12]}")
    used: bool = False
    # The collection that a re-embed is filling, or the one that it has left and has yet to drop.
    spare: str | None = None


class VectorStore:
    def __init__(self, backend: VectorBackend, graph: Graph) -> None:
        self.backend = backend
        self._graph = graph
        self._settled: Stamp | None = None
        self._read_at = -math.inf
        # The collection that this process's embedder was last found to match.
        self.verified: str | None = None

    def within(self, workspace: str) -> "Vectors":
        return Vectors(self, workspace)

    async def stamp(self) -> Stamp | None:
        if self._settled and time.monotonic() - self._read_at < STAMP_SECONDS:
            return self._settled
        return await self.read_stamp()

    async def read_stamp(self) -> Stamp | None:
        return self._accept(next(iter(await self._graph.read(QUERIES["read_stamp"])), None))

    async def collection_for(self, *vectors: list[float] | SparseVector) -> str | None:
        """A dense vector meets only those of its own model, even if a re-embed has ended since it was made."""
        if self.verified and not all(isinstance(vector, SparseVector) for vector in vectors):
            return self.verified
        return stamp.collection if (stamp := await self.stamp()) else None

    async def claim(self, wanted: Stamp) -> Stamp:
        """The index's stamp, which is `wanted` if it had none."""
        stamp = await self.read_stamp() or self._accept(
            await self._graph.first(QUERIES["claim_stamp"], stamp=wanted.model_dump())
        )
        assert stamp is not None
        return stamp

    async def replace_unused(self, wanted: Stamp) -> Stamp | None:
        return self._accept(await self._graph.first(QUERIES["replace_unused_stamp"], stamp=wanted.model_dump()))

    async def open_for_writing(self, stamp: Stamp) -> None:
        """Fix the stamp until a re-embed, and make its collection if that is missing."""
        if not stamp.used and not self._accept(
            await self._graph.first(QUERIES["mark_used"], collection=stamp.collection)
        ):
            raise Contended("Another process changed the embedding model.")
        await self.backend.create(stamp.collection, len(stamp.probe))

    def _accept(self, row: Row | None) -> Stamp | None:
        if row is None:
            return None
        if row["stamp"]["format"] > VECTOR_FORMAT:
            raise CannotStart(
                f"The vector index has format {row['stamp']['format']}, and this release knows up to "
                f"{VECTOR_FORMAT}. Nothing was changed. Upgrade Citeloom.",
                code="schema_too_new",
            )
        stamp = Stamp.model_validate(row["stamp"])
        if stamp.used:
            self._settled, self._read_at = stamp, time.monotonic()
        return stamp


class Vectors:
    """One workspace's vectors. Keyword arguments are the fields of a Selection."""

    def __init__(self, store: VectorStore, workspace: str) -> None:
        self._store = store
        self._workspace = workspace

    def of_user(self, user_key: str, part: MemoryPart) -> "Vectors":
        """One user's, which no other search can find, and whose words weigh only against each other."""
        return Vectors(self._store, f"{self._workspace}/{user_key}/{part}")

    def of_part(self, owner: str | None, part: MemoryPart | None) -> "Vectors":
        """With no part, the library's chunks."""
        return self.of_user(owner, part) if owner and part else self

    def payload(self, **fields: Any) -> Payload:
        return Payload(workspace=self._workspace, **fields)

    async def upsert(self, stamp: Stamp, points: list[Point]) -> None:
        if any(point.payload.workspace != self._workspace for point in points):
            raise ValueError("A point belongs to another workspace.")
        await self._store.backend.upsert(stamp.collection, points)

    async def search(self, vector: list[float] | SparseVector, limit: int, **only: Any) -> list[Hit]:
        collection = await self._store.collection_for(vector)
        return await self._store.backend.search(collection, self._select(only), vector, limit) if collection else []

    def searching(self, vector: list[float] | SparseVector, limit: int) -> Search:
        """A search of these vectors, for `search_all`."""
        return Search(selection=self._select({}), vector=vector, limit=limit)

    async def search_all(self, searches: list[Search]) -> list[list[Hit]]:
        """Searches of these vectors and of their users', in one request."""
        if not all(f"{each.selection.workspace}/".startswith(f"{self._workspace}/") for each in searches):
            raise ValueError("A search belongs to another workspace.")
        if not (searches and (collection := await self._store.collection_for(*(each.vector for each in searches)))):
            return [[] for _ in searches]
        return await self._store.backend.search_all(collection, searches)

    async def neighbours(self, probes: list[Probe], limit: int, min_score: float) -> list[list[Hit]]:
        if (collection := await self._store.collection_for(*(probe.dense for probe in probes))) is None:
            return [[] for _ in probes]
        return await self._store.backend.neighbours(collection, self._select({}), probes, limit, min_score)

    async def count(self, **only: Any) -> int:
        stamp = await self._store.stamp()
        return await self._store.backend.count(stamp.collection, self._select(only)) if stamp else 0

    async def delete(self, **only: Any) -> None:
        if stamp := await self._store.stamp():
            for collection in filter(None, (stamp.collection, stamp.spare)):
                await self._store.backend.delete(collection, self._select(only))

    async def payloads(self, stamp: Stamp, **only: Any) -> list[Payload]:
        pages = read_payloads(self._store.backend, stamp.collection, self._select(only))
        return [payload async for page in pages for payload in page]

    def points(self, stamp: Stamp, **only: Any) -> AsyncIterator[list[Point]]:
        """In pages. Those of its users are not among them."""
        return read_points(self._store.backend, stamp.collection, self._select(only), len(stamp.probe))

    def _select(self, only: dict[str, Any]) -> Selection:
        return Selection(workspace=self._workspace, **only)
