"""A `citeloom serve` of the benchmark's own, and what its processes hold in memory."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from citeloom import Client
from tests.support.server import Server

GIGABYTE = 2**30


class Running(NamedTuple):
    server: Server
    client: Client

    def settle(self) -> dict[str, int]:
        """Returns how many documents have each status."""
        if (status := self.client.wait_until_settled())["failed"] or status["paused"]:
            sys.exit(f"Not all the work is done: {status}")
        return status["documents"]

    def resident_gigabytes(self) -> float:
        total = 0
        for process in (psutil.Process(self.server.process.pid), *self.server.family()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / GIGABYTE


@contextmanager
def serving(kept: Path | None = None) -> Iterator[Running]:
    """Its data goes in `kept`, where a later run finds it, or else in a temporary folder."""
    with tempfile.TemporaryDirectory() as scratch, Server(kept or Path(scratch)) as server:
        server.folder.mkdir(parents=True, exist_ok=True)
        server.start()
        try:
            # With no patience, so that no retry hides an error.
            with Client(server.url, patience=0) as client:
                yield Running(server, client)
        finally:
            server.stop()
