"""Runs a store's old server and its new one side by side."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from citeloom_common.errors import CannotStart
from citeloom_common.process.tasks import START_POLL_SECONDS, retry_with_backoff
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.child_logs import ChildLog
from citeloom_launcher.children import Child, Reaper
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.plan import choose_ports, store_commands

# Neo4j writes its last checkpoint as it stops.
STOP_SECONDS = 600.0


@asynccontextmanager
async def running_pair(
    store: str, settings: Settings, old: DataFolder, new: DataFolder, reach: Callable[[Settings], Awaitable[None]]
) -> AsyncIterator[list[Settings]]:
    """Gives the settings for each, once `reach` has succeeded with them."""
    folders = {"old": old, "new": new}
    ports = choose_ports(list(folders), {})
    reaper = Reaper()
    async with AsyncExitStack() as stack:
        stack.callback(reaper.close)
        waits = []
        for age, folder in folders.items():
            (command,) = store_commands(settings, folder, {store: ports[age]})
            log = ChildLog(f"{store}-{age}", old.logs)
            child = Child(command, reaper, log)
            stack.callback(log.close)
            await child.start()
            stack.push_async_callback(child.stop, STOP_SECONDS)
            waits.append((age, child, log, folder.with_local_stores(settings, {store: ports[age]})))
        for age, child, log, own in waits:
            try:
                await _until_reached(child, log, partial(reach, own))
            except CannotStart as error:
                # Only the old store's failure is one that stops the server.
                raise error if age == "old" else CiteloomError(error.message) from None
        yield [own for *_, own in waits]


async def _until_reached(child: Child, log: ChildLog, reach: Callable[[], Awaitable[None]]) -> None:
    reached = asyncio.create_task(retry_with_backoff(reach, longest_wait=START_POLL_SECONDS))
    ended = asyncio.create_task(child.wait_for_failure())
    try:
        await asyncio.wait([reached, ended], return_when=asyncio.FIRST_COMPLETED)
        if not reached.done():
            raise log.failed_start()
        reached.result()
    finally:
        reached.cancel()
        ended.cancel()
