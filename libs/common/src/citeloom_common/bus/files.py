"""Original files and parsed documents, in the NATS object store, so that no two services share a disk.

An object is written once under a new name, and the graph then points at it. A reader therefore
never meets an object that is being replaced.
"""

import asyncio
import io
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import IO, cast

from nats.js import api
from nats.js.errors import BucketNotFoundError, NotFoundError
from nats.js.object_store import ObjectStore

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import CiteloomError, StoreDown

BUCKET = "citeloom-files"
STREAM = f"OBJ_{BUCKET}"
PIECE_SUBJECTS = f"$O.{BUCKET}.C"
# Each piece is synced to disk, so larger ones upload faster. A message may not pass 1 MiB.
PIECE_BYTES = 512 * 1024
# The client waits for ever for pieces that an outage or a deletion took away.
STALL_SECONDS = 15.0


class FileMissing(CiteloomError):
    code = "file_missing"


class FileStore:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    def within(self, workspace: str) -> "Files":
        return Files(self, workspace)

    async def provision(self, install_id: str) -> None:
        async with self._bus.jetstream() as jetstream:
            try:
                await jetstream.object_store(BUCKET)
            except BucketNotFoundError:
                await jetstream.create_object_store(BUCKET, description=install_id)

    async def belongs_to(self, install_id: str) -> bool:
        async with self._bus.jetstream() as jetstream:
            return (await jetstream.stream_info(STREAM)).config.description == install_id

    @asynccontextmanager
    async def bucket(self) -> AsyncIterator[ObjectStore]:
        async with self._bus.jetstream() as jetstream:
            yield ObjectStore(BUCKET, STREAM, jetstream)

    async def stored_before(self, moment: datetime) -> list[tuple[str, str]]:
        """The workspace and name of each object older than the moment."""
        objects = [info for info in await self._objects() if datetime.fromisoformat(str(info.mtime)) < moment]
        return [(workspace, name) for workspace, _, name in (info.name.partition("/") for info in objects)]

    async def purge_unfinished(self, moment: datetime) -> None:
        """Remove the pieces of writes that were cut off before the moment. No object lists them."""
        async with self._bus.jetstream() as jetstream:
            state = (await jetstream.stream_info(STREAM, subjects_filter=f"{PIECE_SUBJECTS}.*")).state
            finished = {f"{PIECE_SUBJECTS}.{info.nuid}" for info in await self._objects()}
            for subject in (state.subjects or {}).keys() - finished:
                with suppress(NotFoundError):
                    written = (await jetstream.get_last_msg(STREAM, subject)).time
                    if written is not None and written < moment:
                        await jetstream.purge_stream(STREAM, subject=subject)

    async def _objects(self) -> list[api.ObjectInfo]:
        async with self.bucket() as bucket:
            try:
                return [info for info in await bucket.list() if not info.deleted]
            except NotFoundError:
                return []


class Files:
    """One workspace's files. Names start with their source's id."""

    def __init__(self, store: FileStore, workspace: str) -> None:
        self._store = store
        self._prefix = f"{workspace}/"

    async def put(self, source_id: str, content: IO[bytes] | bytes) -> str:
        name = f"{source_id}/{uuid.uuid4().hex}"
        meta = api.ObjectMeta(options=api.ObjectMetaOptions(max_chunk_size=PIECE_BYTES))
        async with self._store.bucket() as bucket:
            await bucket.put(self._prefix + name, cast(io.BufferedIOBase, content), meta)
        return name

    async def copy_to(self, name: str, file: IO[bytes]) -> None:
        async with self._store.bucket() as bucket:
            download = asyncio.ensure_future(bucket.get(self._prefix + name, writeinto=cast(io.BufferedIOBase, file)))
            try:
                await _finish_unless_stalled(download, file)
            except NotFoundError:
                raise FileMissing("The stored file is gone. Delete the document and upload it again.") from None
            finally:
                download.cancel()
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


async def _finish_unless_stalled(download: "asyncio.Future[ObjectStore.ObjectResult]", file: IO[bytes]) -> None:
    while True:
        position = file.tell()
        await asyncio.wait([download], timeout=STALL_SECONDS)
        if download.done():
            download.result()
            return
        if file.tell() == position:
            raise StoreDown("NATS stopped sending a file.")
