"""Original files and parsed documents, in the NATS object store, so that no two services share a disk.

An object is written once under a new name, and the graph then points at it. A reader therefore
never meets an object that is being replaced.

Objects are read through the stream's leader. The client's own way is a subscription, which a cluster may give to a
copy that is behind, and which waits for ever for pieces that an outage or a deletion took away.
"""

import asyncio
import base64
import hashlib
import io
import json
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import IO, cast

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError
from nats.js.object_store import ObjectStore

from citeloom_common.bus.connection import Bus
from citeloom_common.bus.streams import NO_SUCH_STREAM, ensure_stream, last_message, subjects_of
from citeloom_common.errors import StoreDown
from citeloom_domain.errors import CiteloomError
from citeloom_domain.grouping import batches

BUCKET = "citeloom-files"
STREAM = f"OBJ_{BUCKET}"
PIECE_SUBJECTS = f"$O.{BUCKET}.C"
RECORD_SUBJECTS = f"$O.{BUCKET}.M"
# Each piece is synced to disk, so larger ones upload faster. In base64 it must stay below a message's 1 MiB.
PIECE_BYTES = 512 * 1024
RECORDS_AT_ONCE = 64
# For one piece. The request's own limit is shorter.
STALL_SECONDS = 15.0
GONE = "The stored file is gone. Delete the document and upload it again."


class FileMissing(CiteloomError):
    code = "file_missing"


class FileStore:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    def within(self, workspace: str) -> "Files":
        return Files(self, workspace)

    async def provision(self, install_id: str) -> None:
        config = api.ObjectStoreConfig(description=install_id, replicas=self._bus.replicas)
        await ensure_stream(self._bus, STREAM, lambda jetstream: jetstream.create_object_store(BUCKET, config))

    async def install_id(self) -> str:
        """The install id of the graph that this store was created for."""
        async with self._bus.jetstream() as jetstream:
            return (await jetstream.stream_info(STREAM)).config.description or ""

    @asynccontextmanager
    async def bucket(self) -> AsyncIterator[ObjectStore]:
        async with self._bus.jetstream() as jetstream:
            yield ObjectStore(BUCKET, STREAM, jetstream)

    async def put(self, name: str, content: IO[bytes] | bytes) -> None:
        meta = api.ObjectMeta(options=api.ObjectMetaOptions(max_chunk_size=PIECE_BYTES))
        async with self.bucket() as bucket:
            await bucket.put(name, cast(io.BufferedIOBase, content), meta)

    async def names(self) -> list[str]:
        return [info.name for info in await self._objects()]

    async def stored_before(self, moment: datetime) -> list[tuple[str, str]]:
        """The workspace and name of each object older than the moment."""
        objects = [info for info in await self._objects() if datetime.fromisoformat(str(info.mtime)) < moment]
        return [(workspace, name) for workspace, _, name in (info.name.partition("/") for info in objects)]

    async def purge_unfinished(self, moment: datetime) -> None:
        """Remove the pieces of writes that were cut off before the moment. No object lists them."""
        begun = await subjects_of(self._bus, STREAM, f"{PIECE_SUBJECTS}.*")
        finished = {f"{PIECE_SUBJECTS}.{info.nuid}" for info in await self._objects()}
        async with self._bus.jetstream() as jetstream:
            for subject in begun - finished:
                piece = await last_message(jetstream, STREAM, subject)
                if piece and piece.time is not None and piece.time < moment:
                    await jetstream.purge_stream(STREAM, subject=subject)

    async def find(self, name: str) -> api.ObjectInfo | None:
        async with self._bus.jetstream() as jetstream:
            return await _record(jetstream, f"{RECORD_SUBJECTS}.{base64.urlsafe_b64encode(name.encode()).decode()}")

    async def copy_to(self, name: str, file: IO[bytes]) -> None:
        if (info := await self.find(name)) is None:
            raise FileMissing(GONE)
        digest, sequence = hashlib.sha256(), 0
        for _ in range(info.chunks or 0):
            piece = await self._piece_after(sequence, info)
            sequence, content = piece.seq or 0, piece.data or b""
            digest.update(content)
            await asyncio.to_thread(file.write, content)
        if base64.urlsafe_b64decode(str(info.digest).partition("=")[2]) != digest.digest():
            raise FileMissing("The stored file is damaged. Delete the document and upload it again.")

    async def _piece_after(self, sequence: int, info: api.ObjectInfo) -> api.RawStreamMsg:
        try:
            async with self._bus.jetstream() as jetstream, asyncio.timeout(STALL_SECONDS):
                return await jetstream.get_msg(STREAM, sequence + 1, f"{PIECE_SUBJECTS}.{info.nuid}", next=True)
        except NotFoundError as error:
            if error.err_code == NO_SUCH_STREAM:
                raise StoreDown("NATS stopped sending a file.") from error
            raise FileMissing(GONE) from None

    async def _objects(self) -> list[api.ObjectInfo]:
        """Lists every object or raises, since the pieces of an unlisted object would be purged."""
        subjects = sorted(await subjects_of(self._bus, STREAM, f"{RECORD_SUBJECTS}.>"))
        objects: list[api.ObjectInfo] = []
        async with self._bus.jetstream() as jetstream:
            for some in batches(subjects, RECORDS_AT_ONCE):
                objects += filter(None, await asyncio.gather(*(_record(jetstream, subject) for subject in some)))
        return objects


class Files:
    """One workspace's files. Names start with their source's id."""

    def __init__(self, store: FileStore, workspace: str) -> None:
        self._store = store
        self._prefix = f"{workspace}/"

    async def put(self, source_id: str, content: IO[bytes] | bytes) -> str:
        name = f"{source_id}/{uuid.uuid4().hex}"
        await self._store.put(self._prefix + name, content)
        return name

    async def copy_to(self, name: str, file: IO[bytes]) -> None:
        await self._store.copy_to(self._prefix + name, file)
        file.seek(0)

    async def read(self, name: str) -> bytes:
        content = io.BytesIO()
        await self.copy_to(name, content)
        return content.getvalue()

    async def delete(self, *names: str | None) -> None:
        async with self._store.bucket() as bucket:
            for name in filter(None, names):
                with suppress(NotFoundError):
                    await bucket.delete(self._prefix + name)


async def _record(jetstream: JetStreamContext, subject: str) -> api.ObjectInfo | None:
    message = await last_message(jetstream, STREAM, subject)
    info = api.ObjectInfo.from_response(json.loads(message.data)) if message and message.data else None
    return None if info is None or info.deleted else info
