"""Making a stream with the copies that the settings ask for, and reading one through its leader.

In a cluster any copy may serve a subscription, and one that is catching up shows too little. The leader never does.
"""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from nats.js import JetStreamContext, api
from nats.js.errors import APIError, NotFoundError

from citeloom_common.bus.connection import REQUEST_SECONDS, Bus
from citeloom_common.errors import CannotStart, StoreDown

# JetStream's error codes.
TOO_FEW_SERVERS = 10005
NO_SUCH_STREAM = 10059
NOT_A_CLUSTER = 10074


async def ensure_stream(bus: Bus, name: str, create: Callable[[JetStreamContext], Awaitable[object]]) -> None:
    """Make it if it is missing. An existing one gains copies but never loses any, and keeps its operator's limits."""
    wanted = f"CITELOOM_NATS_REPLICAS asks for {bus.replicas} copies"
    try:
        try:
            config = (await _ask(bus, f"STREAM.INFO.{name}"))["config"]
        except NotFoundError:
            async with bus.jetstream() as jetstream:
                await create(jetstream)
            return
        if config["num_replicas"] < bus.replicas:
            # Its consumers set no replica count, so they inherit the new one.
            await _ask(bus, f"STREAM.UPDATE.{name}", config | {"num_replicas": bus.replicas})
    except APIError as error:
        if error.err_code == NOT_A_CLUSTER:
            message = f"{wanted}, and this NATS is a single server. Set it to 1, or use a cluster."
            raise CannotStart(message, code="nats_not_clustered") from error
        if error.err_code == TOO_FEW_SERVERS:  # The others may be starting.
            raise StoreDown(f"{wanted}, and NATS has too few servers for that: {error.description}.") from error
        raise


async def subjects_of(bus: Bus, stream: str, pattern: str) -> set[str]:
    """The subjects that match the pattern and hold a message."""
    subjects: set[str] = set()
    while True:
        page = await _ask(bus, f"STREAM.INFO.{stream}", {"subjects_filter": pattern, "offset": len(subjects)})
        found = (page["state"].get("subjects") or {}).keys() - subjects
        subjects |= found
        if not found or len(subjects) >= page.get("total", 0):
            return subjects


async def last_message(jetstream: JetStreamContext, stream: str, subject: str) -> api.RawStreamMsg | None:
    try:
        return await jetstream.get_last_msg(stream, subject)
    except NotFoundError as error:
        if error.err_code == NO_SUCH_STREAM:  # A missing stream does not prove that the message is gone.
            raise StoreDown(f"NATS does not have the stream {stream}.") from error
        return None


async def _ask(bus: Bus, action: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
    """The client's own classes drop the fields that they do not know, and an update would reset those."""
    async with bus.client() as client:
        payload = json.dumps(body).encode() if body else b""
        reply = await client.request(f"{api.DEFAULT_PREFIX}.{action}", payload, timeout=REQUEST_SECONDS)
        answer: dict[str, Any] = json.loads(reply.data)
        if "error" in answer:
            APIError.from_error(answer["error"])
        return answer


async def discard_message(jetstream: JetStreamContext, stream: str, sequence: int) -> None:
    """It may be gone already: acknowledged a moment ago, or discarded by another process."""
    with suppress(APIError):
        await jetstream.delete_msg(stream, sequence)
