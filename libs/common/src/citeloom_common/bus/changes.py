"""Signals that a job has changed, so that whoever waits for it need not poll.

A signal may be lost and carries no detail, so a listener reads the graph on each signal and also at intervals.
"""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import nats.errors
from nats.aio.msg import Msg

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import StoreDown

SUBJECT_ROOT = "citeloom.changed"


async def signal_change(bus: Bus, workspace: str, job_id: str) -> None:
    with suppress(StoreDown, nats.errors.Error):
        async with bus.client() as client:
            await client.publish(f"{SUBJECT_ROOT}.{workspace}", job_id.encode())


class Listener:
    """Keeps the signals that come while its owner is busy, so that many of them cause one read."""

    def __init__(self, job_ids: Collection[str] | None = None) -> None:
        """Without `job_ids`, it hears all of a workspace's jobs."""
        self._job_ids = job_ids
        self._changed: set[str] = set()
        self._woken = asyncio.Event()

    def hear(self, job_id: str) -> None:
        if self._job_ids is None or job_id in self._job_ids:
            self._changed.add(job_id)
            self.wake()

    def wake(self) -> None:
        self._woken.set()

    async def changes(self, seconds: float) -> set[str]:
        """The jobs signalled since the last call. It waits up to `seconds` to be woken."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()
        changed, self._changed = self._changed, set()
        return changed


class Signals:
    """A process's one subscription, shared among its listeners."""

    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}

    async def subscribe(self, bus: Bus) -> None:
        """The client renews the subscription after an outage."""
        async with bus.client() as client:
            await client.subscribe(f"{SUBJECT_ROOT}.*", cb=self._deliver)

    @contextmanager
    def listen(self, workspace: str, listener: Listener) -> Iterator[Listener]:
        listeners = self._listeners.setdefault(workspace, set())
        listeners.add(listener)
        try:
            yield listener
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[workspace]

    def wake_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.wake()

    async def _deliver(self, message: Msg) -> None:
        for listener in self._listeners.get(message.subject.removeprefix(f"{SUBJECT_ROOT}."), ()):
            listener.hear(message.data.decode())
