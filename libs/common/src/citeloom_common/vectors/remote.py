"""The backend that reaches the local vector process by NATS requests, and the messages that they exchange."""

from typing import Literal

from nats.errors import NoRespondersError
from nats.errors import TimeoutError as NoReplyError
from pydantic import BaseModel

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import CiteloomError, StoreDown
from citeloom_common.vectors.index import Hit, Point, Probe, Selection, SparseVector

SUBJECT = "citeloom.vectors"
REQUEST_SECONDS = 20.0
# A message near NATS's limit of 1 MiB closes the connection for good.
MAX_REQUEST_BYTES = 900_000
# Keeps a reply far below that limit too.
MAX_HITS_PER_REPLY = 1024


class Request(BaseModel):
    action: Literal["create", "upsert", "search", "neighbours", "count", "delete", "ping"]
    collection: str = ""
    dimensions: int = 0
    points: list[Point] = []
    selection: Selection = Selection(workspace="")
    vector: list[float] | SparseVector = []
    limit: int = 0
    probes: list[Probe] = []
    min_score: float = 0


class Reply(BaseModel):
    hits: list[Hit] = []
    neighbours: list[list[Hit]] = []
    count: int = 0
    error: str | None = None


class RemoteBackend:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self, collection: str, dimensions: int) -> None:
        await self._ask(Request(action="create", collection=collection, dimensions=dimensions))

    async def upsert(self, collection: str, points: list[Point]) -> None:
        body = Request(action="upsert", collection=collection, points=points).model_dump_json().encode()
        if len(body) > MAX_REQUEST_BYTES and (half := len(points) // 2):
            await self.upsert(collection, points[:half])
            await self.upsert(collection, points[half:])
        else:
            await self._send(body)

    async def search(
        self, collection: str, selection: Selection, vector: list[float] | SparseVector, limit: int
    ) -> list[Hit]:
        request = Request(action="search", collection=collection, selection=selection, vector=vector, limit=limit)
        return (await self._ask(request)).hits

    async def neighbours(
        self, collection: str, selection: Selection, probes: list[Probe], limit: int, min_score: float
    ) -> list[list[Hit]]:
        async def ask(part: list[Probe]) -> list[list[Hit]]:
            half = len(part) // 2
            if not half or len(part) * limit <= MAX_HITS_PER_REPLY:
                body = request.model_copy(update={"probes": part}).model_dump_json().encode()
                if not half or len(body) <= MAX_REQUEST_BYTES:
                    return (await self._send(body)).neighbours
            return await ask(part[:half]) + await ask(part[half:])

        request = Request(
            action="neighbours", collection=collection, selection=selection, limit=limit, min_score=min_score
        )
        return await ask(probes)

    async def count(self, collection: str, selection: Selection) -> int:
        return (await self._ask(Request(action="count", collection=collection, selection=selection))).count

    async def delete(self, collection: str, selection: Selection) -> None:
        await self._ask(Request(action="delete", collection=collection, selection=selection))

    async def ping(self) -> None:
        await self._ask(Request(action="ping"))

    async def close(self) -> None:
        """The bus belongs to the caller."""

    async def _ask(self, request: Request) -> Reply:
        return await self._send(request.model_dump_json().encode())

    async def _send(self, body: bytes) -> Reply:
        if len(body) > MAX_REQUEST_BYTES:
            raise CiteloomError("A request to the vector index is too large.")
        async with self._bus.client() as client:
            try:
                message = await client.request(SUBJECT, body, timeout=REQUEST_SECONDS)
            except (NoRespondersError, NoReplyError) as error:
                raise StoreDown("The vector index does not answer.") from error
        reply = Reply.model_validate_json(message.data)
        if reply.error is not None:
            raise CiteloomError(f"The vector index failed: {reply.error}")
        return reply
