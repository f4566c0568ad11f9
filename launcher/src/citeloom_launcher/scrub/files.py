"""Copies the stored files into a new NATS. The queue is left behind: the sweeper publishes unfinished jobs again."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from nats.js.errors import NotFoundError

from citeloom_common.bus.connection import Bus
from citeloom_common.bus.files import STREAM, FileMissing, FileStore
from citeloom_common.errors import CannotStart
from citeloom_common.process.terminal import announce
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.scrub.server_pair import running_pair


async def copy(settings: Settings, old: DataFolder, new: DataFolder) -> bool:
    async with (
        running_pair("nats", settings, old, new, _reach) as (old_settings, new_settings),
        _connected(old_settings) as source,
        _connected(new_settings) as target,
    ):
        try:
            await target.provision(await source.install_id())
        except NotFoundError:
            # NATS passes over a stream that it cannot open. Otherwise the first start ended before it made one.
            if damaged := next(old.nats.glob(f"jetstream/*/streams/{STREAM}"), None):
                raise CannotStart(f"NATS cannot open {damaged}. Restore a backup.", code="store_damaged") from None
            return True
        copied = set()
        for name in await source.names():
            with tempfile.TemporaryFile(dir=old.scratch) as file:
                try:
                    await source.copy_to(name, file)
                except FileMissing:
                    announce(f"The stored file {name} is damaged, and was left out. Upload its document again.")
                    continue
                file.seek(0)
                await target.put(name, file)
                copied.add(name)
        if set(await target.names()) != copied:
            raise CiteloomError("The copy of the stored files lacks some.")
    return True


async def _reach(settings: Settings) -> None:
    async with _connected(settings):
        pass


@asynccontextmanager
async def _connected(settings: Settings) -> AsyncIterator[FileStore]:
    bus = Bus(settings)
    try:
        await bus.connect()
        yield FileStore(bus)
    finally:
        await bus.close()
