"""The vector index, and its fingerprint: which model and format filled it."""

import math
import time
import uuid
from collections.abc import AsyncIterator
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from citeloom_common.errors import CannotStart, Contended
from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.vectors import index
from citeloom_common.vectors.index import Hit, Payload, Point, Probe, Search, Selection, SparseVector, VectorBackend

QUERIES = queries_beside(__file__)
# Covers the payload's fields and the way that text becomes a sparse vector.
VECTOR_FORMAT = 1
# How long a process may go on with a fingerprint that a re-embed has replaced.
FINGERPRINT_SECONDS = 2.0
MemoryPart = Literal["episodes", "things", "concepts", "facts", "summaries"]
MEMORY_PARTS: tuple[MemoryPart, ...] = get_args(MemoryPart)


class ModelFingerprint(BaseModel):
    """Kept in Neo4j. Each fingerprint has a collection of its own, so two models' vectors cannot mix."""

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
        self._settled: ModelFingerprint | None = None
        self._read_at = -math.inf
        # The collection that this process's embedder was last found to match.
        self.verified: str | None = None

    def within(self, workspace: str) -> "Vectors":
        return Vectors(self, workspace)

    async def fingerprint(self) -> ModelFingerprint | None:
        if self._settled and time.monotonic() - self._read_at < FINGERPRINT_SECONDS:
            return self._settled
        return await self.read_fingerprint()

    async def read_fingerprint(self) -> ModelFingerprint | None:
        return self._accept(next(iter(await self._graph.read(QUERIES["read_fingerprint"])), None))

    async def collection_for(self, *vectors: list[float] | SparseVector) -> str | None:
        """Dense vectors are searched in their own model's collection, even if a re-embed has just ended."""
        if self.verified and not all(isinstance(vector, SparseVector) for vector in vectors):
            return self.verified
        return fingerprint.collection if (fingerprint := await self.fingerprint()) else None

    async def claim(self, wanted: ModelFingerprint) -> ModelFingerprint:
        """The index's fingerprint, which is `wanted` if it had none."""
        fingerprint = await self.read_fingerprint() or self._accept(
            await self._graph.first(QUERIES["claim_fingerprint"], fingerprint=wanted.model_dump())
        )
        assert fingerprint is not None
        return fingerprint

    async def replace_unused(self, wanted: ModelFingerprint) -> ModelFingerprint | None:
        return self._accept(
            await self._graph.first(QUERIES["replace_unused_fingerprint"], fingerprint=wanted.model_dump())
        )

    async def open_for_writing(self, fingerprint: ModelFingerprint) -> None:
        """Mark the fingerprint as used, so that only a re-embed can change it, and create its collection."""
        if not fingerprint.used and not self._accept(
            await self._graph.first(QUERIES["mark_used"], collection=fingerprint.collection)
        ):
            raise Contended("Another process changed the embedding model.")
        await self.backend.create(fingerprint.collection, len(fingerprint.probe))

    def _accept(self, row: Row | None) -> ModelFingerprint | None:
        if row is None:
            return None
        if row["fingerprint"]["format"] > VECTOR_FORMAT:
            raise CannotStart(
                f"The vector index has format {row['fingerprint']['format']}, and this release knows up to "
                f"{VECTOR_FORMAT}. Nothing was changed. Upgrade Citeloom.",
                code="schema_too_new",
            )
        fingerprint = ModelFingerprint.model_validate(row["fingerprint"])
        if fingerprint.used:
            self._settled, self._read_at = fingerprint, time.monotonic()
        return fingerprint


class Vectors:
    """One workspace's vectors. Keyword arguments are the fields of a Selection."""

    def __init__(self, store: VectorStore, workspace: str) -> None:
        self._store = store
        self._workspace = workspace

    def of_user(self, user_key: str, part: MemoryPart) -> "Vectors":
        """One user's vectors. No other search finds them, and keyword rarity is counted among them alone."""
        return Vectors(self._store, f"{self._workspace}/{user_key}/{part}")

    def of_part(self, owner: str | None, part: MemoryPart | None) -> "Vectors":
        """With no part, the library's chunks."""
        return self.of_user(owner, part) if owner and part else self

    def payload(self, **fields: Any) -> Payload:
        return Payload(workspace=self._workspace, **fields)

    async def upsert(self, fingerprint: ModelFingerprint, points: list[Point]) -> None:
        if any(point.payload.workspace != self._workspace for point in points):
            raise ValueError("A point belongs to another workspace.")
        await self._store.backend.upsert(fingerprint.collection, points)

    async def search(self, vector: list[float] | SparseVector, limit: int, **only: Any) -> list[Hit]:
        collection = await self._store.collection_for(vector)
        return await self._store.backend.search(collection, self._select(only), vector, limit) if collection else []

    def searching(self, vector: list[float] | SparseVector, limit: int, **only: Any) -> Search:
        """A search of these vectors, for `search_all`."""
        return Search(selection=self._select(only), vector=vector, limit=limit)

    async def search_all(self, searches: list[Search]) -> list[list[Hit]]:
        """Searches of these vectors and of their users', in one request."""
        if not all(f"{each.selection.workspace}/".startswith(f"{self._workspace}/") for each in searches):
            raise ValueError("A search belongs to another workspace.")
        if not (searches and (collection := await self._store.collection_for(*(each.vector for each in searches)))):
            return [[] for _ in searches]
        return await self._store.backend.search_all(collection, searches)

    async def neighbours(self, probes: list[Probe], limit: int, min_score: float) -> list[list[Hit]]:
        """For probes from `current_points`, which are of the index's model whichever this process embeds with."""
        if (fingerprint := await self._store.fingerprint()) is None:
            return [[] for _ in probes]
        return await self._store.backend.neighbours(fingerprint.collection, self._select({}), probes, limit, min_score)

    async def count(self, **only: Any) -> int:
        fingerprint = await self._store.fingerprint()
        return await self._store.backend.count(fingerprint.collection, self._select(only)) if fingerprint else 0

    async def delete(self, **only: Any) -> None:
        if fingerprint := await self._store.fingerprint():
            for collection in filter(None, (fingerprint.collection, fingerprint.spare)):
                await self._store.backend.delete(collection, self._select(only))

    async def payloads(self, fingerprint: ModelFingerprint, **only: Any) -> list[Payload]:
        pages = index.read_payloads(self._store.backend, fingerprint.collection, self._select(only))
        return [payload async for page in pages for payload in page]

    def points(self, fingerprint: ModelFingerprint, **only: Any) -> AsyncIterator[list[Point]]:
        """Its own points, in pages. Its users' points are not included."""
        return index.read_points(
            self._store.backend, fingerprint.collection, self._select(only), len(fingerprint.probe)
        )

    async def current_points(self, **only: Any) -> list[Point]:
        """All at once, from the collection in use."""
        fingerprint = await self._store.fingerprint()
        return [point async for page in self.points(fingerprint, **only) for point in page] if fingerprint else []

    def _select(self, only: dict[str, Any]) -> Selection:
        return Selection(workspace=self._workspace, **only)
