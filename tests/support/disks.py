"""A small disk of a test's own, which it can really fill. Only root can mount one."""

import os
import subprocess
from contextlib import contextmanager, suppress

import neo4j

from citeloom_common.settings import MEGABYTE

TEAR = "CREATE (:Torn {text: $text})"


class SmallDisk:
    def __init__(self, path):
        self.path = path
        self._filler = path / "filler"

    def resize(self, megabytes):
        subprocess.run(["mount", "-o", f"remount,size={megabytes}m", self.path], check=True)

    def fill(self):
        """To the last byte, as another program would."""
        with self._filler.open("ab", buffering=0) as file:
            for size in (32 * MEGABYTE, MEGABYTE, 4096):
                with suppress(OSError):
                    while True:
                        os.posix_fallocate(file.fileno(), self._filler.stat().st_size, size)

    def free(self):
        self._filler.unlink()

    async def halt_neo4j(self, url, auth):
        """Write past Citeloom's guards, as a transaction that had begun does, until one is torn."""
        async with neo4j.AsyncGraphDatabase.driver(url, auth=auth) as driver, driver.session() as session:
            with suppress(neo4j.exceptions.DatabaseError):
                while True:
                    async with await session.begin_transaction() as transaction:
                        await (await transaction.run(TEAR, text="x" * 20_000)).consume()
                        self.fill()


@contextmanager
def small_disk(path, megabytes):
    """None where one cannot be mounted."""
    command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=755", "tmpfs", path]
    if os.geteuid() or subprocess.run(command, capture_output=True).returncode:
        yield None
        return
    try:
        yield SmallDisk(path)
    finally:
        subprocess.run(["umount", "--lazy", path], check=True)
