"""Fetching programs and models into the cache folder: once, whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from citeloom_common.errors import CannotStart

COMPLETE_MARK = ".complete"


def is_fetched(folder: Path) -> bool:
    return (folder / COMPLETE_MARK).exists()


def fetch_once(folder: Path, fill: Callable[[Path], None], *, what: str, advice: str, resume: bool = False) -> Path:
    """Have `fill` make the folder, unless an earlier call did. Safe across processes and kills.

    With `resume`, `fill` finds what an interrupted call left, and must check it.
    """
    if is_fetched(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not is_fetched(folder):
                if not resume:
                    shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(exist_ok=True)
                fill(folder)
                (folder / COMPLETE_MARK).touch()
    except Exception as error:
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        message = f"Could not fetch {what} into {folder}: {cause}\nCheck the network and try again. {advice}"
        raise CannotStart(message, code="fetch_failed") from error
    return folder
