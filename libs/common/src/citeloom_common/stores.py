"""The three stores, opened together, and the handle that binds them to one workspace."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from citeloom_common.bus.connection import Bus
from citeloom_common.bus.files import Files, FileStore
from citeloom_common.bus.queue import Queue
from citeloom_common.errors import StoreDown, refusal_is_final
from citeloom_common.graph.schema import install_id, migrate
from citeloom_common.graph.store import Graph
from citeloom_common.process.disk import Disk
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import VectorBackend
from citeloom_common.vectors.remote import RemoteBackend
from citeloom_common.vectors.store import Vectors, VectorStore

PING_SECONDS = 4.0


@dataclass(frozen=True)
class Workspace:
    """Code that serves one workspace reaches the stores through this, and so cannot reach another."""

    name: str
    graph: Graph
    files: Files
    vectors: Vectors
    disk: Disk


class Stores:
    def __init__(self, settings: Settings, *, with_vectors: bool = True) -> None:
        self.disk = Disk(settings)
        self.graph = Graph.open(settings)
        self.bus = Bus(settings)
        self.queue = Queue(self.bus)
        self.files = FileStore(self.bus)
        self.vectors = VectorStore(_vector_backend(settings, self.bus, with_vectors), self.graph)
        self._pings: dict[str, Callable[[], Awaitable[None]]] = {"neo4j": self.graph.ping, "nats": self._ping_nats}
        if with_vectors:
            self._pings["vectors"] = self.vectors.backend.ping

    def workspace(self, name: str) -> Workspace:
        return Workspace(name, self.graph.within(name), self.files.within(name), self.vectors.within(name), self.disk)

    async def prepare(self) -> None:
        """Connect, migrate and provision. Raises StoreDown until the stores answer, and is safe to repeat."""
        with refusal_is_final():
            await self.bus.connect()
            await self.graph.ping()
            # These two refuse a newer release's data, so they come before any other write.
            await migrate(self.graph)
            await self.vectors.fingerprint()
        await self.queue.provision()
        await self.files.provision(await install_id(self.graph))

    async def outages(self) -> dict[str, str]:
        """What is wrong with each store that does not answer."""
        faults = await asyncio.gather(*map(_fault, self._pings.values()))
        return {name: fault for name, fault in zip(self._pings, faults, strict=True) if fault}

    async def _ping_nats(self) -> None:
        async with self.bus.jetstream() as jetstream:
            await jetstream.account_info()


@asynccontextmanager
async def open_stores(settings: Settings, *, with_vectors: bool = True) -> AsyncIterator[Stores]:
    stores = Stores(settings, with_vectors=with_vectors)
    async with AsyncExitStack() as stack:
        for store in (stores.graph, stores.bus, stores.vectors.backend):
            stack.push_async_callback(store.close)
        yield stores


def _vector_backend(settings: Settings, bus: Bus, with_vectors: bool) -> VectorBackend:
    if not (settings.qdrant_url and with_vectors):
        return RemoteBackend(bus)
    # qdrant-client takes two seconds to import, and some services' images leave it out.
    from citeloom_common.vectors.qdrant import QdrantBackend

    return QdrantBackend.open(settings)


async def _fault(ping: Callable[[], Awaitable[None]]) -> str | None:
    try:
        await asyncio.wait_for(ping(), PING_SECONDS)
    except StoreDown as error:
        return error.message
    except TimeoutError:
        return f"No answer within {PING_SECONDS:g} seconds."
    return None
