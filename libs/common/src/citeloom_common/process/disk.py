"""The disk that holds the data folder: how much room it has, and whether it may still hold erased text.

A store that meets a full disk halts, and can tear its log. So writing stops in two steps. Below the floor, nothing new
is taken in, while reads and deletions go on. Below the minimum, nothing at all is written.
"""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from citeloom_common.errors import DiskFull
from citeloom_common.settings import MEGABYTE, Settings

# The default floor is this share of the disk, up to a size that covers the work in hand.
FLOOR_SHARE, LOWEST_FLOOR, HIGHEST_FLOOR = 0.1, 32 * MEGABYTE, 512 * MEGABYTE
LARGEST_RESERVE = 32 * MEGABYTE
# Room for the transactions that have begun, and for Neo4j's next checkpoint.
MINIMUM_BYTES = 8 * MEGABYTE
NO_SPACE = (errno.ENOSPC, errno.EDQUOT)
# Of the local vector index, within the data folder.
VECTORS_FOLDER = "vectors"


class Disk:
    """A process whose data folder does not exist, as in a container, is never short of room."""

    def __init__(self, settings: Settings) -> None:
        self._folder = settings.data_dir
        self._min_free_mb = settings.min_free_mb
        # The first reserve is freed as soon as the disk is full, so that the stores can finish their writes. Another
        # program may take that room too, so the second is freed only for a deletion.
        self._stores_reserve = self._folder / "citeloom.reserve-1"
        self._deletions_reserve = self._folder / "citeloom.reserve-2"
        self._scrubbed = self._folder / "citeloom.scrubbed"

    def free_bytes(self) -> float:
        try:
            return shutil.disk_usage(self._folder).free
        except OSError:
            return float("inf")

    def floor_bytes(self) -> int:
        if self._min_free_mb is not None:
            return max(self._min_free_mb * MEGABYTE, MINIMUM_BYTES)
        try:
            share = int(shutil.disk_usage(self._folder).total * FLOOR_SHARE)
        except OSError:
            return HIGHEST_FLOOR
        return max(min(share, HIGHEST_FLOOR), LOWEST_FLOOR)

    @property
    def is_low(self) -> bool:
        return self.free_bytes() < self.floor_bytes()

    def require_room(self, needed: int = 0) -> None:
        """For a write that adds something."""
        floor = self.floor_bytes()
        if self.free_bytes() - needed < floor:
            room = f"{-(-(floor + needed) // MEGABYTE)} MB"
            raise DiskFull(f"The data folder's disk has less than {room} free, so nothing new is stored.")

    def require_minimum(self) -> None:
        """For any write, a deletion too."""
        self._give_up(self._stores_reserve)
        if self.free_bytes() < MINIMUM_BYTES:
            raise DiskFull("The data folder's disk is full.")

    def prepare_deletion(self) -> None:
        self.note_erasure()
        self._give_up(self._stores_reserve)
        self._give_up(self._deletions_reserve)

    def _give_up(self, reserve: Path) -> None:
        if self.free_bytes() < MINIMUM_BYTES:
            with suppress(OSError):
                reserve.unlink()

    def keep_reserves(self) -> None:
        """Hold some space back, so that reads and deletions go on when another program takes all the rest."""
        floor = self.floor_bytes()
        # Giving up both must leave the disk below the floor, or new work would use them.
        size = min(floor * 3 // 8, LARGEST_RESERVE)
        for reserve in (self._deletions_reserve, self._stores_reserve):
            if not reserve.exists() and self.free_bytes() > floor + 4 * size:
                _write_filler(reserve, size)

    @property
    def is_scrubbed(self) -> bool:
        """Whether nothing has been erased since the stores' files were last written anew."""
        return self._scrubbed.exists()

    def note_erasure(self) -> None:
        """Recorded by deleting a file, which works on a full disk. A folder that never had it counts as unscrubbed."""
        with suppress(FileNotFoundError, NotADirectoryError):
            self._scrubbed.unlink()

    def note_scrubbed(self) -> None:
        self._scrubbed.touch()


def _write_filler(path: Path, size: int) -> None:
    try:
        with path.open("wb") as file:
            for _ in range(size // MEGABYTE):
                # A file system that compresses would keep no room for zeros.
                file.write(os.urandom(MEGABYTE))
    except OSError:
        path.unlink(missing_ok=True)


def make_private(folder: Path) -> None:
    """The data folder itself may be the user's own, with a wider mode, so each folder in it is closed apart."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & 0o077:
        folder.chmod(0o700)
