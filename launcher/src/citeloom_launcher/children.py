"""Child processes that cannot outlive the launcher."""

import asyncio
import os
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from citeloom_launcher.folder import Runtime

# Reads until the launcher's end of the pipe closes, which the system does even after kill -9,
# and then kills its own process group: every child, and their children.
REAPER_SCRIPT = "trap '' HUP INT TERM; read -r _; kill -KILL 0"
LEFTOVER_SECONDS = 10
LONGEST_LINE = 1024 * 1024
READ_BYTES = 64 * 1024
EXIT_POLL_SECONDS = 0.05
FINAL_OUTPUT_SECONDS = 0.5


@dataclass(frozen=True)
class Command:
    name: str
    arguments: list[str]
    environment: dict[str, str]
    folder: Path | None = None
    # What a store prints when it has stopped serving and yet runs on, as it does after a failed write.
    halt_signs: tuple[str, ...] = ()
    # Runs before each start.
    prepare: Callable[[], object] = lambda: None


class Reaper:
    """Leads the children's process group. Being apart from the terminal's, it also keeps Ctrl-C from reaching them."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(["/bin/sh", "-c", REAPER_SCRIPT], stdin=subprocess.PIPE, process_group=0)
        self.group = self._process.pid

    def close(self) -> None:
        self._process.communicate()


class Child:
    def __init__(self, command: Command, reaper: Reaper, on_line: Callable[[str], None]) -> None:
        self.command = command
        self._reaper = reaper
        self._on_line = on_line
        self._process: asyncio.subprocess.Process | None = None
        self._relay: asyncio.Task[None] | None = None
        self.has_halted = False

    async def start(self) -> int:
        self.has_halted = False
        await asyncio.to_thread(self.command.prepare)
        self._process = await asyncio.create_subprocess_exec(
            *self.command.arguments,
            env=os.environ | self.command.environment,
            cwd=self.command.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=self._reaper.group,
        )
        assert self._process.stdout is not None
        self._relay = asyncio.create_task(self._relay_lines(self._process.stdout))
        return self._process.pid

    async def wait(self) -> int:
        """Its exit status. Process.wait would also wait for any grandchild that holds the output open."""
        assert self._process is not None
        assert self._relay is not None
        while self._process.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(EXIT_POLL_SECONDS)
        await asyncio.wait([self._relay], timeout=FINAL_OUTPUT_SECONDS)
        return self._process.returncode

    async def wait_for_failure(self) -> None:
        """Waits until it exits, or prints one of its halt signs."""
        assert self._process is not None
        assert self._relay is not None
        while self._process.returncode is None and not self.has_halted:  # noqa: ASYNC110
            await asyncio.sleep(EXIT_POLL_SECONDS)
        await asyncio.wait([self._relay], timeout=FINAL_OUTPUT_SECONDS)

    async def stop(self, seconds: float) -> None:
        if self._process is None:
            return
        self.send(signal.SIGTERM)
        try:
            await asyncio.wait_for(self.wait(), seconds)
        except TimeoutError:
            self.send(signal.SIGKILL)
            await self.wait()

    def send(self, number: signal.Signals) -> None:
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    async def _relay_lines(self, output: asyncio.StreamReader) -> None:
        unfinished = b""
        while piece := await output.read(READ_BYTES):
            *lines, unfinished = (unfinished[-LONGEST_LINE:] + piece).split(b"\n")
            for line in lines:
                self._take(line.decode(errors="replace"))
        if unfinished:
            self._take(unfinished.decode(errors="replace"))

    def _take(self, line: str) -> None:
        self.has_halted |= any(sign in line for sign in self.command.halt_signs)
        self._on_line(line)


def end_leftovers(runtime: Runtime) -> None:
    """End what an earlier launcher of this folder started, in case its reaper was killed with it."""
    leftovers = [process for record in runtime.processes.values() if (process := record.find())]
    for process in leftovers:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(leftovers, LEFTOVER_SECONDS)
