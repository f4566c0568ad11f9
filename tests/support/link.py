"""A relay in front of a server, which a test can cut to make an outage."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.ports import free_port


class Link:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._port = free_port()
        self._server = None
        self._writers = set()

    @property
    def url(self):
        credentials, at, _ = self._target.netloc.rpartition("@")
        return self._target._replace(netloc=f"{credentials}{at}127.0.0.1:{self._port}").geturl()

    async def restore(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", self._port)

    def cut(self):
        self._server.close()
        while self._writers:
            self._writers.pop().transport.abort()

    async def _relay(self, reader, writer):
        self._writers.add(writer)
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(self._target.hostname, self._target.port)
            self._writers.add(far_writer)
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))
        writer.close()


async def _copy(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()
