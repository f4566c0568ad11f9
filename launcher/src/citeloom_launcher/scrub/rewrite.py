"""Removes erased text from the local stores' files, before the server starts.

A store only marks a deleted record as free, and its bytes stay until they happen to be reused. We never write
into its files. So each store's live contents are copied into a new one, which then takes its place.
"""

import os
import re
import shutil
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from citeloom_common.errors import CannotStart
from citeloom_common.process.disk import MINIMUM_BYTES, Disk
from citeloom_common.process.terminal import announce
from citeloom_common.settings import MEGABYTE, Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.services import NAMES
from citeloom_launcher.stores import repair_neo4j
from citeloom_launcher.transaction_log import CUT_FOLDER

# Inside the store's own folder, which may be a link to another disk.
WORK_FOLDER = ".scrubbing"
# A new store takes about the room of the old, and its log as much again until the next checkpoint.
ROOM_FACTOR = 2
BLOCK_BYTES = 512
OWN_LOG = re.compile(rf"({'|'.join(('neo4j', 'nats', *NAMES))})(-\d+|-old|-new)?\.log(\.\d+)?")


class LocalStore(NamedTuple):
    folder: Path
    # Its `copy(settings, old, new)` returns False if the copy holds an erasure that is still under way.
    module: str
    # Patterns for the folders in it that are replaced, and for those that are only removed. Nothing else is touched.
    replaced: str
    removed: tuple[str, ...]
    is_in_use: bool

    @property
    def parts(self) -> list[Path]:
        return [path for path in self.folder.glob(self.replaced) if "." not in path.name]

    @property
    def work(self) -> Path:
        return self.folder / WORK_FOLDER


async def scrub(settings: Settings, folder: DataFolder) -> None:
    """A failure leaves the old store in place, and the next start tries again."""
    disk = Disk(settings)
    stores = [
        LocalStore(folder.neo4j, "graph", "data", ("logs", CUT_FOLDER), not settings.neo4j_url),
        LocalStore(folder.nats, "files", "jetstream", (), not settings.nats_url),
        LocalStore(folder.vectors, "vectors", "citeloom_*", ("citeloom_*.*",), not settings.qdrant_url),
    ]
    for store in stores:
        _clear_work(store)
    # The copy of a torn write is kept for one run, and goes with the next scrub.
    if disk.is_scrubbed or (not settings.neo4j_url and repair_neo4j(folder.neo4j)):
        return
    if stores := [store for store in stores if store.parts]:
        announce("Writing the stores' files anew, so that they hold nothing that was erased")
    # Logs can quote erased sources. They are deleted first, so that a failure of the scrub leaves its own log.
    for log in folder.logs.iterdir():
        if OWN_LOG.fullmatch(log.name):
            log.unlink()
    if all([await _try_to_rebuild(store, settings, folder) for store in stores]):
        disk.note_scrubbed()


async def _try_to_rebuild(store: LocalStore, settings: Settings, folder: DataFolder) -> bool:
    try:
        return await _rebuild(store, settings, folder)
    except Exception as error:
        # The old store is damaged, so the server could not start on it either.
        if isinstance(error, CannotStart) and store.is_in_use:
            raise
        announce(f"Erased text stays in {store.folder}, which could not be written anew: {error}")
        return False
    finally:
        _clear_work(store)


async def _rebuild(store: LocalStore, settings: Settings, folder: DataFolder) -> bool:
    parts = store.parts
    _require_replaceable(store)
    # The drivers are large, and most starts need none of them in this process.
    copy = import_module(f"{__package__}.{store.module}").copy
    # The folder's own stores, also where the settings now name others.
    local = settings.model_copy(update={"neo4j_url": None, "nats_url": None, "nats_replicas": 1})
    is_complete: bool = await copy(local, folder, folder.twin_in(store.work))
    _swap(store, parts)
    return is_complete


def _require_replaceable(store: LocalStore) -> None:
    for part in store.parts:
        if part.is_symlink() or part.is_mount():
            raise CiteloomError(f"{part} is a link or a mount point. Link or mount {store.folder} in its place.")
    # By blocks, since the vector index's files are mostly holes.
    used = sum(path.lstat().st_blocks * BLOCK_BYTES for part in store.parts for path in part.rglob("*"))
    if shutil.disk_usage(store.folder).free < (needed := ROOM_FACTOR * used + MINIMUM_BYTES):
        raise CiteloomError(f"That needs {needed // MEGABYTE + 1} MB of free space.")


def _swap(store: LocalStore, parts: list[Path]) -> None:
    # The old store must not go before the new one is on the disk.
    os.sync()
    for part in parts:
        part.rename(store.work / f"{part.name}.old")
        (store.work / store.folder.name / part.name).rename(part)
    for pattern in store.removed:
        for path in store.folder.glob(pattern):
            shutil.rmtree(path)


def _clear_work(store: LocalStore) -> None:
    """A stop between the two renames leaves a part aside, and it is put back first."""
    for old in store.work.glob("*.old"):
        if not (store.folder / old.stem).exists():
            old.rename(store.folder / old.stem)
    if store.work.exists():
        shutil.rmtree(store.work)
