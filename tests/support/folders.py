"""The repository's root, and folders for the stores' data."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
MEMORY = Path("/dev/shm")
# A container has 64 MB there by default.
NEEDED_BYTES = 4 * 1024**3


@contextmanager
def store_folder(otherwise):
    """One in memory if there is room, and else `otherwise`. The stores sync every write, and a disk is slow at that."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > NEEDED_BYTES:
        with tempfile.TemporaryDirectory(prefix="citeloom-test-", dir=MEMORY) as folder:
            yield Path(folder)
    else:
        yield otherwise
