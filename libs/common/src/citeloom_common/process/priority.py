"""Bulk work gives way to a message or a question that needs the same cores."""

import gc
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

# About a sixth of a contested core, and all of a free one.
NICENESS = 8
# By default the event loop waits 5 ms for a busy thread each time that it wakes, and a message wakes it often.
SWITCH_SECONDS = 0.001
# By default the collector runs after each 700 new objects, which is dozens of times in one request.
OBJECTS_PER_COLLECTION = 20_000


def lower_priority() -> None:
    """Lowers this process's priority. On Linux that is only this thread's, and that of those it starts."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id() if sys.platform == "linux" else 0, NICENESS)


@cache
def bulk_threads() -> ThreadPoolExecutor:
    """Only for work that lets go of the interpreter's lock, or all threads would wait for the slowest."""
    return ThreadPoolExecutor(
        thread_name_prefix="bulk", initializer=lower_priority if sys.platform == "linux" else None
    )


def tune_interpreter() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_PER_COLLECTION)
