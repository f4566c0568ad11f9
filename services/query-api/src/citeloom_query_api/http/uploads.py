"""Receiving files. They go to disk as they arrive, and an upload past the limit is refused at once."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from citeloom_common.process.disk import Disk
from citeloom_common.settings import MEGABYTE
from citeloom_query_api.base.problems import Problem, invalid
from citeloom_query_api.http.body_limit import lift_body_limit
from citeloom_query_api.library.documents.uploads import Upload, too_large

ONE_FILE, MANY_FILES = "file", "files"
# Each holds a file descriptor while the request lasts.
MAX_FILES = 100
# Room for the parts' headers, so that a file of exactly the limit is accepted.
ENVELOPE_BYTES = 128 * 1024
HOW_TO_UPLOAD = "Send multipart/form-data with a file in the field `file`, as in curl -F file=@paper.pdf."
_BINARY = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {ONE_FILE: _BINARY, MANY_FILES: {"type": "array", "items": _BINARY}}}
UPLOAD_FORM = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}


@dataclass(frozen=True)
class Received:
    uploads: list[Upload]
    wants_list: bool


class _DiskParser(MultiPartParser):
    spool_max_size = 64 * 1024
    # The base class drops a part that is cut off, and says nothing.
    reached_end = False

    def on_end(self) -> None:
        self.reached_end = True


@asynccontextmanager
async def receive_uploads(request: Request, limit_mb: int, disk: Disk) -> AsyncIterator[Received]:
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise Problem(415, "not_multipart", HOW_TO_UPLOAD)
    stated = int(request.headers.get("content-length", 0))
    if stated > limit_mb * MEGABYTE + ENVELOPE_BYTES:
        raise too_large(limit_mb)
    # It is held twice for a moment: as a scratch file, and in the store.
    disk.require_room(2 * stated)
    parser = _DiskParser(request.headers, _bounded(request, limit_mb, disk), max_files=MAX_FILES)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise invalid(error.message) from error
    try:
        if not parser.reached_end:
            raise invalid("The form ends before its closing boundary, so none of its files was accepted.")
        parts = _file_parts(form)
        if sum(part.size or 0 for _, part in parts) > limit_mb * MEGABYTE:
            raise too_large(limit_mb)
        uploads = [await asyncio.to_thread(Upload.of, part.filename or "", part.file) for _, part in parts]
        yield Received(uploads, wants_list=len(parts) > 1 or parts[0][0] == MANY_FILES)
    finally:
        await form.close()


def _file_parts(form: FormData) -> list[tuple[str, UploadFile]]:
    """Refuses what would be dropped without a word: a file in another field, or text where a file belongs."""
    items = form.multi_items()
    parts = [(field, part) for field, part in items if isinstance(part, UploadFile)]
    if not parts or any((field in (ONE_FILE, MANY_FILES)) != isinstance(part, UploadFile) for field, part in items):
        raise invalid(HOW_TO_UPLOAD)
    return parts


async def _bounded(request: Request, limit_mb: int, disk: Disk) -> AsyncGenerator[bytes]:
    """A chunked request states no length."""
    lift_body_limit(request)
    received = 0
    async for piece in request.stream():
        received += len(piece)
        if received > limit_mb * MEGABYTE + ENVELOPE_BYTES:
            raise too_large(limit_mb)
        disk.require_room(received)
        yield piece
