"""`citeloom serve`, from claiming the data folder to stopping."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from citeloom_common.errors import CannotStart, DiskFull, StoreDown
from citeloom_common.process.disk import Disk
from citeloom_common.process.logs import configure_logging
from citeloom_common.process.terminal import announce
from citeloom_common.settings import Settings
from citeloom_domain.ids import DEFAULT_WORKSPACE
from citeloom_launcher.children import Command, end_leftovers
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.plan import CITELOOM, ServerPlan, plan_server
from citeloom_launcher.scrub.rewrite import scrub
from citeloom_launcher.signals import run_until_signal
from citeloom_launcher.supervisor import Supervisor

# Present from a folder's first start until its seed has been loaded, so that an interrupted load is finished.
SEED_MARK = "seed-pending"


def run_server(settings: Settings, scale: Mapping[str, int], paths: list[Path], seed: list[Path]) -> None:
    began = time.monotonic()
    # Until the event loop takes over, this lets SIGTERM end a download or a build cleanly.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Waits for a store are part of every start.
    configure_logging(settings.model_copy(update={"log_level": "warning"}))
    folder = DataFolder(settings.data_dir)
    with folder.claim(), suppress(KeyboardInterrupt):
        end_leftovers(folder.runtime())
        _require_room_to_start(settings)
        seed_mark = folder.path / SEED_MARK
        if seed and folder.is_new:
            seed_mark.touch()
        folder.prepare()
        asyncio.run(scrub(settings, folder))
        plan = plan_server(settings, folder, scale)
        announce("Starting")
        run_until_signal(_run(plan, folder, [*(seed if seed_mark.exists() else []), *paths], began))


def _require_room_to_start(settings: Settings) -> None:
    """It still starts on a nearly full disk, so that the user can delete documents."""
    try:
        Disk(settings).require_minimum()
    except DiskFull as error:
        message = f"The disk that holds {settings.data_dir} is full. Free some space, and start again."
        raise CannotStart(message, code=error.code) from None


async def _run(plan: ServerPlan, folder: DataFolder, paths: list[Path], began: float) -> None:
    async with Supervisor(plan, folder) as supervisor:
        try:
            await supervisor.start()
            _welcome(plan, folder, time.monotonic() - began)
            if paths:
                await _add(supervisor, plan, paths)
                (folder.path / SEED_MARK).unlink(missing_ok=True)
                announce(f"Citeloom is at {plan.url}")
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            announce("Stopping. Press Ctrl-C again not to wait for the work in hand.")
            raise


def _welcome(plan: ServerPlan, folder: DataFolder, seconds: float) -> None:
    announce(f"Citeloom is ready at {plan.url} after {seconds:.0f} s. That is the web app, and /docs is the API's.")
    announce(f"Data and logs are in {folder.path}. Ctrl-C stops it.")
    if plan.settings.keys_required:
        announce("Requests need a key. `citeloom keys create` makes one.")


async def _add(supervisor: Supervisor, plan: ServerPlan, paths: list[Path]) -> None:
    async with _loading_key(plan.settings) as key:
        environment = {"CITELOOM_URL": plan.url, "CITELOOM_API_KEY": key}
        await supervisor.run_once(Command("add", [*CITELOOM, "add", "--", *map(str, paths)], environment))


@asynccontextmanager
async def _loading_key(settings: Settings) -> AsyncIterator[str]:
    if not settings.keys_required:
        yield ""
        return
    from citeloom_common.graph.store import Graph
    from citeloom_common.process.tasks import retry_with_backoff
    from citeloom_common.records.api_keys import create_key, revoke_key

    async with Graph.open(settings) as graph:
        key, secret = await retry_with_backoff(lambda: create_key(graph, DEFAULT_WORKSPACE, "write", "citeloom serve"))
        try:
            yield secret
        finally:
            with suppress(StoreDown):
                await revoke_key(graph, key.id)
