"""Starts the planned processes, restarts any that dies or halts, and stops them in order."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from typing import Self

import httpx
import psutil

from citeloom_common.errors import CannotStart, DiskFull
from citeloom_common.process.disk import Disk
from citeloom_common.process.terminal import announce
from citeloom_launcher.child_logs import ChildLog
from citeloom_launcher.children import Child, Command, Reaper
from citeloom_launcher.folder import DataFolder, ProcessRecord, Runtime
from citeloom_launcher.plan import ServerPlan

READY_POLL_SECONDS = 0.25
SLOW_START_SECONDS = 60.0
FIRST_RESTART_SECONDS = 0.5
LONGEST_RESTART_SECONDS = 30.0
# A process that lasted this long was healthy, so its next restart is quick again.
STEADY_SECONDS = 30.0
STOP_MARGIN_SECONDS = 5.0
WATCH_SECONDS = 0.5
LOW_DISK = "The disk is nearly full. Nothing new is stored until there is room. Reads and deletions go on."


class Supervisor:
    def __init__(self, plan: ServerPlan, folder: DataFolder) -> None:
        self._plan = plan
        self._folder = folder
        self._runtime = Runtime(supervisor=ProcessRecord.of(os.getpid()), url=plan.url, ports=plan.ports)
        self._disk = Disk(plan.settings)
        self._reaper = Reaper()
        commands = [command for group in reversed(plan.groups) for command in group]
        self._logs = {command.name: ChildLog(command.name, folder.logs) for command in commands}
        self._children = {command.name: Child(command, self._reaper, self._logs[command.name]) for command in commands}
        self._watchers: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for watcher in self._watchers:
            watcher.cancel()
        await asyncio.gather(*self._watchers, return_exceptions=True)
        try:
            seconds = self._plan.settings.drain_timeout + STOP_MARGIN_SECONDS
            for group in self._plan.groups:
                await asyncio.gather(*(self._children[command.name].stop(seconds) for command in group))
        finally:
            self._reaper.close()
            self._folder.save_runtime(Runtime(ports=self._plan.ports))
            for log in self._logs.values():
                log.close()

    async def start(self) -> None:
        """Start everything at once, since the services wait for their stores, and return when all are ready."""
        for child in self._children.values():
            await self._start(child)
        exits = {asyncio.create_task(child.wait_for_failure()): name for name, child in self._children.items()}
        ready = asyncio.create_task(self._until_ready())
        try:
            done, _ = await asyncio.wait([ready, *exits], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (ready, *exits):
                task.cancel()
        for task, name in exits.items():
            if task in done:
                raise self._logs[name].failed_start()
        watchers = [self._watch_disk(), *map(self._keep_running, self._children.values())]
        self._watchers = [asyncio.create_task(watcher) for watcher in watchers]

    async def run_once(self, command: Command) -> int:
        """Run a command to its end as one of the children, and show its output."""
        child = Child(command, self._reaper, announce)
        await child.start()
        try:
            return await child.wait()
        finally:
            child.send(signal.SIGKILL)

    async def _start(self, child: Child) -> None:
        pid = await child.start()
        with suppress(psutil.NoSuchProcess):
            self._runtime.processes[child.command.name] = ProcessRecord.of(pid)
        self._folder.save_runtime(self._runtime)

    async def _until_ready(self) -> None:
        report_at = time.monotonic() + SLOW_START_SECONDS
        async with httpx.AsyncClient(trust_env=False) as http:
            for name, url in self._plan.ready_urls.items():
                while not await _is_ready(http, url):
                    if time.monotonic() > report_at:
                        report_at += SLOW_START_SECONDS
                        announce(self._logs[name].still_waiting())
                    await asyncio.sleep(READY_POLL_SECONDS)

    async def _watch_disk(self) -> None:
        was_low = False
        while True:
            if self._disk.is_low != was_low:
                was_low = not was_low
                announce(LOW_DISK if was_low else "The disk has room again, and work goes on.")
            if self._has_room():
                await asyncio.to_thread(self._disk.keep_reserves)
                for child in self._children.values():
                    if child.has_halted:
                        # On SIGTERM it would retry its failed write.
                        child.send(signal.SIGKILL)
            await asyncio.sleep(WATCH_SECONDS)

    def _has_room(self) -> bool:
        try:
            self._disk.require_minimum()
        except DiskFull:
            return False
        return True

    async def _keep_running(self, child: Child) -> None:
        name, delay = child.command.name, FIRST_RESTART_SECONDS
        while True:
            began = time.monotonic()
            status = await child.wait()
            if time.monotonic() - began > STEADY_SECONDS:
                delay = FIRST_RESTART_SECONDS
            what = "halted" if child.has_halted else f"stopped with status {status}"
            announce(f"{name} {what} and is started again. Its log is {self._logs[name].path}")
            await asyncio.sleep(delay)
            while not self._has_room():  # noqa: ASYNC110
                await asyncio.sleep(WATCH_SECONDS)
            delay = min(delay * 2, LONGEST_RESTART_SECONDS)
            try:
                await self._start(child)
            except (OSError, CannotStart) as error:
                announce(f"{name} could not be started: {error}")


async def _is_ready(http: httpx.AsyncClient, url: str) -> bool:
    try:
        return (await http.get(f"{url}/health/ready")).is_success
    except httpx.TransportError:
        return False
