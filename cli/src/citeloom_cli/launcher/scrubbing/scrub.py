"""Rids the local stores' files of erased text, before the server starts.

A store only marks a deleted record as free, and its bytes stay until they happen to be reused. Its files are never
ours to write into. So each store's live contents are copied into a new one, which then takes its place.
"""

import os
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path

from citeloom_cli.launcher.folder import DataFolder
from citeloom_cli.launcher.servers import repair_neo4j
from citeloom_cli.output import announce
from citeloom_common.disk import MINIMUM_BYTES, Disk
from citeloom_common.errors import CannotStart
from citeloom_common.settings import MEGABYTE, Settings

# Copies one store from the first folder to the second. False if the copy holds an erasure that is still under way.
Copy = Callable[[Settings, DataFolder, DataFolder], Awaitable[bool]]
WORK_FOLDER = "scrubbing"
# A new store takes about the room of the old, and its log as much again until the next checkpoint.
ROOM_FACTOR = 2
BLOCK_BYTES = 512


async def scrub(settings: Settings, folder: DataFolder) -> None:
    """A failure leaves the old stores in place, and the next start tries again."""
    disk = Disk(settings)
    clear_work(folder)
    # The copy of a torn write is kept for one run, and goes with the next scrub.
    if disk.is_scrubbed or repair_neo4j(folder.neo4j):
        return
    stores = [path for path in (folder.neo4j, folder.nats, folder.vectors) if any(path.glob("*"))]
    needed = ROOM_FACTOR * max(map(_bytes_in, stores), default=0) + MINIMUM_BYTES
    if disk.free_bytes() < needed:
        announce(f"Erased text stays in the stores' files until a start with {needed // MEGABYTE + 1} MB free.")
        return
    if stores:
        announce("Writing the stores' files anew, so that they hold nothing that was erased")
    try:
        is_complete = all([await _rebuild(store, settings, folder) for store in stores])
    except CannotStart:
        raise
    except Exception as error:
        announce(f"Erased text stays in the stores' files, which could not be written anew: {error}")
        return
    finally:
        clear_work(folder)
    # A failure's message can quote its source.
    for log in folder.logs.glob("*.log*"):
        log.unlink()
    if is_complete:
        disk.note_scrubbed()


async def _rebuild(store: Path, settings: Settings, folder: DataFolder) -> bool:
    # The drivers are large, and most starts need none of them in this process.
    from citeloom_cli.launcher.scrubbing import files, graph, vectors

    copies: dict[Path, Copy] = {folder.neo4j: graph.copy, folder.nats: files.copy, folder.vectors: vectors.copy}
    work = folder.twin_in(folder.path / WORK_FOLDER)
    # The folder's own stores, also where the settings now name others.
    local = settings.model_copy(update={"neo4j_url": None, "nats_url": None, "nats_replicas": 1})
    is_complete = await copies[store](local, folder, work)
    _swap(store, work.path)
    clear_work(folder)
    return is_complete


def _swap(store: Path, work: Path) -> None:
    # The old store must not go before the new one is on the disk.
    os.sync()
    store.rename(work / f"{store.name}.old")
    (work / store.name).rename(store)


def clear_work(folder: DataFolder) -> None:
    """A stop between the two renames leaves a store aside, and it is put back first."""
    work = folder.path / WORK_FOLDER
    for old in work.glob("*.old"):
        if not (folder.path / old.stem).exists():
            old.rename(folder.path / old.stem)
    if work.exists():
        shutil.rmtree(work)


def _bytes_in(store: Path) -> int:
    """By blocks, since the vector index's files are mostly holes."""
    return sum(path.lstat().st_blocks * BLOCK_BYTES for path in store.rglob("*"))
