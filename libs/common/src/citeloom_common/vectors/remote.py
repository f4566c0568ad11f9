"""The backend that reaches the local vector process by NATS requests, and the messages that they exchange."""

from collections.abc import Callable
from typing import Literal, TypeVar

from nats.errors import NoRespondersError
from nats.errors import TimeoutError as NoReplyError
from pydantic import BaseModel

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import DiskFull, StoreDown
from citeloom_common.vectors.index import Hit, Payload, Point, PointPage, Probe, Search, Selection, SparseVector
from citeloom_domain.errors import CiteloomError
from citeloom_domain.grouping import batches

T = TypeVar("T")
SUBJECT = "citeloom.vectors"
REQUEST_SECONDS = 20.0
# A message near NATS's limit of 1 MiB closes the connection for good.
MAX_REQUEST_BYTES = 900_000
# Keeps a reply far below that limit too.
MAX_HITS_PER_REPLY = 1024


class VectorRequest(BaseModel):
    action: Literal[
        "create", "upsert", "search", "search_all", "neighbours", "count", "delete", "scroll", "remove", "drop", "ping"
    ]
    collection: str = ""
    dimensions: int = 0
    points: list[Point] = []
    selection: Selection = Selection(workspace="")
    vector: list[float] | SparseVector = []
    limit: int = 0
    probes: list[Probe] = []
    min_score: float = 0
    searches: list[Search] = []
    payloads: list[Payload] = []
    # For a scroll.
    everywhere: bool = False
    start: str | None = None
    whole: bool = False


class VectorReply(BaseModel):
    hits: list[Hit] = []
    # For each probe, or each of several searches.
    neighbours: list[list[Hit]] = []
    count: int = 0
    page: PointPage = PointPage()
    error: str | None = None
    is_disk_full: bool = False


class RemoteBackend:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self, collection: str, dimensions: int) -> None:
        await self._ask(VectorRequest(action="create", collection=collection, dimensions=dimensions))

    async def upsert(self, collection: str, points: list[Point]) -> None:
        body = VectorRequest(action="upsert", collection=collection, points=points).model_dump_json().encode()
        if len(body) > MAX_REQUEST_BYTES and (half := len(points) // 2):
            await self.upsert(collection, points[:half])
            await self.upsert(collection, points[half:])
        else:
            await self._send(body)

    async def search(
        self, collection: str, selection: Selection, vector: list[float] | SparseVector, limit: int
    ) -> list[Hit]:
        request = VectorRequest(action="search", collection=collection, selection=selection, vector=vector, limit=limit)
        return (await self._ask(request)).hits

    async def search_all(self, collection: str, searches: list[Search]) -> list[list[Hit]]:
        request = VectorRequest(action="search_all", collection=collection)
        return await self._in_parts(request, "searches", searches, lambda search: search.limit)

    async def neighbours(
        self, collection: str, selection: Selection, probes: list[Probe], limit: int, min_score: float
    ) -> list[list[Hit]]:
        request = VectorRequest(
            action="neighbours", collection=collection, selection=selection, limit=limit, min_score=min_score
        )
        return await self._in_parts(request, "probes", probes, lambda _: limit)

    async def _in_parts(
        self, request: VectorRequest, field: str, asked: list[T], most_hits: Callable[[T], int]
    ) -> list[list[Hit]]:
        """Halves what is asked until both the request and its reply are small enough."""
        half = len(asked) // 2
        if not half or sum(map(most_hits, asked)) <= MAX_HITS_PER_REPLY:
            body = request.model_copy(update={field: asked}).model_dump_json().encode()
            if not half or len(body) <= MAX_REQUEST_BYTES:
                return (await self._send(body)).neighbours
        parts = [await self._in_parts(request, field, part, most_hits) for part in (asked[:half], asked[half:])]
        return parts[0] + parts[1]

    async def count(self, collection: str, selection: Selection) -> int:
        return (await self._ask(VectorRequest(action="count", collection=collection, selection=selection))).count

    async def delete(self, collection: str, selection: Selection) -> None:
        await self._ask(VectorRequest(action="delete", collection=collection, selection=selection))

    async def scroll(
        self, collection: str, selection: Selection | None, start: str | None, limit: int, *, whole: bool
    ) -> PointPage:
        request = VectorRequest(action="scroll", collection=collection, start=start, limit=limit, whole=whole)
        request.selection, request.everywhere = selection or request.selection, selection is None
        return (await self._ask(request)).page

    async def remove(self, collection: str, payloads: list[Payload]) -> None:
        for batch in batches(payloads, MAX_HITS_PER_REPLY):
            await self._ask(VectorRequest(action="remove", collection=collection, payloads=list(batch)))

    async def drop(self, collection: str) -> None:
        await self._ask(VectorRequest(action="drop", collection=collection))

    async def ping(self) -> None:
        await self._ask(VectorRequest(action="ping"))

    async def close(self) -> None:
        """The bus belongs to the caller."""

    async def _ask(self, request: VectorRequest) -> VectorReply:
        return await self._send(request.model_dump_json().encode())

    async def _send(self, body: bytes) -> VectorReply:
        if len(body) > MAX_REQUEST_BYTES:
            raise CiteloomError("A request to the vector index is too large.")
        async with self._bus.client() as client:
            try:
                message = await client.request(SUBJECT, body, timeout=REQUEST_SECONDS)
            except (NoRespondersError, NoReplyError) as error:
                raise StoreDown("The vector index does not answer.") from error
        reply = VectorReply.model_validate_json(message.data)
        if reply.error is not None and reply.is_disk_full:
            raise DiskFull(reply.error)
        if reply.error is not None:
            raise CiteloomError(f"The vector index failed: {reply.error}")
        return reply
