"""Putting texts in the index. An attempt that follows an interrupted one embeds only what that one did not store."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from citeloom_common.embedding.dense import TEXTS_PER_BATCH, Embedder, open_embedder, verify_embedder
from citeloom_common.embedding.sparse import passage_vector
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import Payload, Point
from citeloom_common.vectors.store import MemoryPart, ModelFingerprint, Vectors, VectorStore
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest


@dataclass(frozen=True)
class PointSpec:
    """A point before its text is embedded."""

    # None is the library's chunks.
    part: MemoryPart | None
    source_id: str
    chunk_id: str
    generation: int
    text: str
    # The sparse vector's text, where it differs from the dense vector's.
    keywords: str | None = None
    year: int | None = None
    # For a concept, the passages whose vectors are blended into its own.
    parent_ids: tuple[str, ...] = ()

    @cached_property
    def content_digest(self) -> str:
        return digest(self.text, self.keywords, self.year, *self.parent_ids)

    def payload(self, vectors: Vectors, *, rebuilt: bool = False) -> Payload:
        """A rebuilt point carries its digest, by which a later pass sees that its node has changed since."""
        return vectors.payload(
            source_id=self.source_id,
            chunk_id=self.chunk_id,
            generation=self.generation,
            year=self.year,
            wording=self.content_digest if rebuilt else None,
        )

    def point(self, vectors: Vectors, dense: list[float], *, rebuilt: bool = False) -> Point:
        sparse = passage_vector(self.keywords or self.text)
        return Point(payload=self.payload(vectors, rebuilt=rebuilt), dense=dense, sparse=sparse)


async def index_texts(
    embedder: Embedder,
    vectors: Vectors,
    fingerprint: ModelFingerprint,
    specs: Sequence[PointSpec],
    *,
    before_write: Callable[[], Awaitable[None]] | None = None,
) -> list[Point]:
    """Returns each spec's point, in their order."""
    points: dict[str, Point] = {}

    async def write(batch: Sequence[Point]) -> None:
        if before_write:
            await before_write()
        await vectors.upsert(fingerprint, list(batch))
        points.update((point.payload.chunk_id, point) for point in batch)

    # Written again, since a payload's year may have been edited meanwhile.
    for stored in batches(await _stored_points(vectors, fingerprint, specs), TEXTS_PER_BATCH):
        await write(stored)
    missing = [spec for spec in specs if spec.chunk_id not in points]
    waiting = iter(missing)
    async for embedded in embedder.embed_batches([spec.text for spec in missing]):
        await write([next(waiting).point(vectors, dense) for dense in embedded])
    return [points[spec.chunk_id] for spec in specs]


async def _stored_points(vectors: Vectors, fingerprint: ModelFingerprint, specs: Sequence[PointSpec]) -> list[Point]:
    """The points of those specs whose dense vector the index has already, from the same generation."""
    wanted = {spec.payload(vectors).point_id: spec for spec in specs}
    # Payloads are small, and nearly always show that there is nothing to resume.
    held = await vectors.payloads(fingerprint, source_ids=sorted({spec.source_id for spec in specs})) if specs else []
    if not (begun := sorted({payload.source_id for payload in held if payload.point_id in wanted})):
        return []
    found = []
    async for page in vectors.points(fingerprint, source_ids=begun):
        for stored in page:
            if spec := wanted.get(stored.payload.point_id):
                point = spec.point(vectors, stored.dense)
                # The index keeps no text. Its keywords show whether OCR or an edit has changed it under the same id.
                if set(point.sparse.indices) == set(stored.sparse.indices):
                    found.append(point)
    return found


class LazyEmbedder:
    def __init__(self, settings: Settings, vectors: VectorStore) -> None:
        self.model = settings.embedding_model
        self._settings = settings
        self._vectors = vectors
        self._embedder: Embedder | None = None
        self._opening = asyncio.Lock()

    async def ready(self) -> tuple[ModelFingerprint, Embedder]:
        """Loads and verifies the embedder, and opens the index for writing."""
        async with self._opening:
            embedder = self._embedder = self._embedder or await open_embedder(self._settings)
        fingerprint = await verify_embedder(embedder, self._vectors)
        await self._vectors.open_for_writing(fingerprint)
        return fingerprint, embedder

    async def embed(self, texts: Sequence[str]) -> tuple[ModelFingerprint, list[list[float]]]:
        fingerprint, embedder = await self.ready()
        return fingerprint, await embedder.embed(texts)

    async def aclose(self) -> None:
        if self._embedder:
            await self._embedder.aclose()
