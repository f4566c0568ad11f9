"""Answers the services' vector requests from the data folder."""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial

import structlog
from nats.aio.msg import Msg

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import DiskFull
from citeloom_common.process.disk import VECTORS_FOLDER, Disk, make_private
from citeloom_common.process.tasks import START_POLL_SECONDS, retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import VectorBackend
from citeloom_common.vectors.remote import SUBJECT, VectorReply, VectorRequest
from citeloom_common.worker.health import Health, serve_health
from citeloom_vectors.edge import EdgeBackend, locked

FLUSH_SECONDS = 2.0
# Edge maps sparse files into memory, so a write to a full disk ends the process with SIGBUS.
WRITES = ("create", "upsert", "delete", "remove")

log = structlog.get_logger()


async def run_vector_process(settings: Settings) -> None:
    health = Health()
    folder = settings.data_dir / VECTORS_FOLDER
    make_private(folder)
    async with AsyncExitStack() as stack:
        stack.enter_context(locked(folder))
        await stack.enter_async_context(serve_health(health, settings))
        backend, bus, disk = EdgeBackend(folder), Bus(settings), Disk(settings)
        stack.push_async_callback(backend.close)
        stack.push_async_callback(bus.close)
        await retry_with_backoff(partial(_subscribe, bus, backend, disk), longest_wait=START_POLL_SECONDS)
        while True:
            health.report({} if bus.is_connected else {"nats": "NATS does not answer."})
            with suppress(DiskFull):
                disk.require_minimum()
                backend.flush()
            await asyncio.sleep(FLUSH_SECONDS)


async def _subscribe(bus: Bus, backend: VectorBackend, disk: Disk) -> None:
    async def respond(message: Msg) -> None:
        try:
            request = VectorRequest.model_validate_json(message.data)
            if request.action in WRITES:
                disk.require_minimum()
            reply = await _carry_out(backend, request)
        except DiskFull as error:
            reply = VectorReply(error=error.message, is_disk_full=True)
        except Exception as error:
            log.exception("vectors.failed")
            reply = VectorReply(error=str(error)[:500])
        await message.respond(reply.model_dump_json().encode())

    await bus.connect()
    async with bus.client() as client:
        await client.subscribe(SUBJECT, cb=respond)


async def _carry_out(backend: VectorBackend, request: VectorRequest) -> VectorReply:  # noqa: C901 (one case for each action)
    match request.action:
        case "create":
            await backend.create(request.collection, request.dimensions)
        case "upsert":
            await backend.upsert(request.collection, request.points)
        case "search":
            return VectorReply(
                hits=await backend.search(request.collection, request.selection, request.vector, request.limit)
            )
        case "search_all":
            return VectorReply(neighbours=await backend.search_all(request.collection, request.searches))
        case "neighbours":
            asked = (request.collection, request.selection, request.probes, request.limit, request.min_score)
            return VectorReply(neighbours=await backend.neighbours(*asked))
        case "count":
            return VectorReply(count=await backend.count(request.collection, request.selection))
        case "delete":
            await backend.delete(request.collection, request.selection)
        case "scroll":
            selection = None if request.everywhere else request.selection
            page = await backend.scroll(
                request.collection, selection, request.start, request.limit, whole=request.whole
            )
            return VectorReply(page=page)
        case "remove":
            await backend.remove(request.collection, request.payloads)
        case "drop":
            await backend.drop(request.collection)
    return VectorReply()
