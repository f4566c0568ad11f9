"""Reads files in child processes under a time and memory cap, so that no file can take the worker down."""

import asyncio
import os
import signal
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

import psutil

from citeloom_common.errors import CannotStart
from citeloom_common.resources.tesseract import OcrOptions, prepare_ocr
from citeloom_common.settings import MEGABYTE, Settings
from citeloom_domain.errors import BadInput, CiteloomError
from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.notices import explain_missing_ocr, needs_ocr
from citeloom_parser.reader_process import ReadReply, ReadRequest

WATCH_SECONDS = 0.1
# A reader is kept for the next file, since starting one costs more than reading a short paper.
# One that has grown past this share of the cap is replaced, so that no file pays for an earlier one.
KEEP_BELOW_SHARE = 0.25


class Sandbox:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._memory_cap = settings.parse_memory_mb * MEGABYTE
        self._idle: list[Process] = []

    async def read(self, source: Path, filename: str) -> ParsedDocument:
        """Reads without OCR first. That shows whether OCR is needed, and is the result if OCR then fails."""
        document = await self._read(source, filename, None)
        if needs_ocr(document):
            try:
                return await self._read(source, filename, await asyncio.to_thread(prepare_ocr, self._settings))
            except (CannotStart, BadInput) as error:
                explain_missing_ocr(document, error.message)
        return document

    async def _read(self, source: Path, filename: str, ocr: OcrOptions | None) -> ParsedDocument:
        """The result passes through a file beside the source, in the caller's scratch folder."""
        request = ReadRequest(
            source=source,
            filename=filename,
            result=source.with_suffix(".json"),
            max_pages=self._settings.max_pages,
            seconds=self._settings.parse_timeout + (ocr.seconds if ocr else 0),
            ocr=ocr,
        )
        reader = await self._take_reader()
        try:
            reply = await self._ask(reader, request)
        except BaseException:
            await _end(reader)
            raise
        await self._give_back(reader)
        if reply.errno is not None:
            raise OSError(reply.errno, os.strerror(reply.errno))
        if reply.code is not None:
            raise BadInput(reply.message, code=reply.code)
        return await asyncio.to_thread(lambda: ParsedDocument.model_validate_json(request.result.read_bytes()))

    async def aclose(self) -> None:
        while self._idle:
            await _end(self._idle.pop())

    async def _take_reader(self) -> Process:
        while self._idle:
            if (reader := self._idle.pop()).returncode is None:
                return reader
        module = "citeloom_parser.reader_process"
        return await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", module, stdin=PIPE, stdout=PIPE)

    async def _give_back(self, reader: Process) -> None:
        if _memory(reader) < KEEP_BELOW_SHARE * self._memory_cap:
            self._idle.append(reader)
        else:
            await _end(reader)

    async def _ask(self, reader: Process, request: ReadRequest) -> ReadReply:
        assert reader.stdin is not None
        assert reader.stdout is not None
        reader.stdin.write(request.model_dump_json().encode() + b"\n")
        reply = asyncio.ensure_future(reader.stdout.readline())
        deadline = time.monotonic() + request.seconds
        try:
            while not (await asyncio.wait([reply], timeout=WATCH_SECONDS))[0]:
                self._enforce_caps(reader, deadline, with_children=request.ocr is not None)
        finally:
            reply.cancel()
        if not reply.result():
            # Retried, because the system or an operator may have ended it.
            raise CiteloomError(f"The reader stopped with status {await reader.wait()}.", code="reader_crashed")
        return ReadReply.model_validate_json(reply.result())

    def _enforce_caps(self, reader: Process, deadline: float, *, with_children: bool) -> None:
        settings = self._settings
        if _memory(reader, with_children=with_children) > self._memory_cap:
            message = f"Reading the file took over {settings.parse_memory_mb} MB (CITELOOM_PARSE_MEMORY_MB)."
            raise BadInput(message, code="parse_memory_exceeded")
        if time.monotonic() > deadline:
            message = f"Reading the file took over {settings.parse_timeout:g} seconds (CITELOOM_PARSE_TIMEOUT)."
            raise BadInput(message, code="parse_timed_out")


def _memory(reader: Process, *, with_children: bool = False) -> int:
    total = 0
    for process in _process_tree(reader, with_children=with_children):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _process_tree(reader: Process, *, with_children: bool = True) -> list[psutil.Process]:
    """The reader, and any tesseract that it is running. Listing children scans every process, so it is optional."""
    try:
        process = psutil.Process(reader.pid)
        return [process, *(process.children(recursive=True) if with_children else ())]
    except psutil.Error:
        return []


async def _end(reader: Process) -> None:
    if reader.returncode is None:
        with suppress(ProcessLookupError):
            # Stopped first, so that it starts no child after they have been listed.
            os.kill(reader.pid, signal.SIGSTOP)
        for process in _process_tree(reader):
            with suppress(psutil.Error):
                process.kill()
    await reader.communicate()
