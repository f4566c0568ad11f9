"""Putting texts in the index. An attempt that follows an interrupted one embeds only what that one did not store."""

from collections.abc import Awaitable, Callable, Sequence

from citeloom_common.embedding.dense import TEXTS_PER_BATCH, Embedder
from citeloom_common.embedding.sparse import passage_vector
from citeloom_common.vectors.index import Payload, Point
from citeloom_common.vectors.store import ModelFingerprint, Vectors
from citeloom_domain.batches import batches


async def index_texts(
    embedder: Embedder,
    vectors: Vectors,
    fingerprint: ModelFingerprint,
    entries: Sequence[tuple[Payload, str]],
    *,
    before_write: Callable[[], Awaitable[None]] | None = None,
) -> list[Point]:
    """Returns each entry's point, in their order."""
    points: dict[str, Point] = {}

    async def write(batch: Sequence[Point]) -> None:
        if before_write:
            await before_write()
        await vectors.upsert(fingerprint, list(batch))
        points.update((point.payload.point_id, point) for point in batch)

    # Written again, since a payload's year may have been edited meanwhile.
    for stored in batches(await _stored_points(vectors, fingerprint, entries), TEXTS_PER_BATCH):
        await write(stored)
    missing = [(payload, text) for payload, text in entries if payload.point_id not in points]
    waiting = iter(missing)
    async for embedded in embedder.embed_batches([text for _, text in missing]):
        await write([_point(*next(waiting), dense) for dense in embedded])
    return [points[payload.point_id] for payload, _ in entries]


async def _stored_points(
    vectors: Vectors, fingerprint: ModelFingerprint, entries: Sequence[tuple[Payload, str]]
) -> list[Point]:
    """The points of those entries whose dense vector the index has already, from the same generation."""
    wanted = {payload.point_id: (payload, text) for payload, text in entries}
    source_ids = sorted({payload.source_id for payload, _ in entries})
    # Payloads are small, and nearly always show that there is nothing to resume.
    held = await vectors.payloads(fingerprint, source_ids=source_ids) if entries else []
    if not (begun := sorted({payload.source_id for payload in held if payload.point_id in wanted})):
        return []
    found = []
    async for page in vectors.points(fingerprint, source_ids=begun):
        for stored in page:
            if entry := wanted.get(stored.payload.point_id):
                point = _point(*entry, stored.dense)
                # The index keeps no text. Its keywords show whether OCR or an edit has changed it under the same id.
                if set(point.sparse.indices) == set(stored.sparse.indices):
                    found.append(point)
    return found


def _point(payload: Payload, text: str, dense: list[float]) -> Point:
    return Point(payload=payload, dense=dense, sparse=passage_vector(text))
