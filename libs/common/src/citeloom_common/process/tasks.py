"""Asynchronous tasks: retrying with back-off while a store is down, and handling cancellation."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import structlog

from citeloom_common.errors import StoreDown

T = TypeVar("T")
FIRST_WAIT_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 2.0
# Shorter at start, when a person is waiting.
START_POLL_SECONDS = 0.4

log = structlog.get_logger()


async def retry_with_backoff(action: Callable[[], Awaitable[T]], *, longest_wait: float = LONGEST_WAIT_SECONDS) -> T:
    """Repeat an action for as long as a store is down."""
    wait, reported = FIRST_WAIT_SECONDS, None
    while True:
        try:
            return await action()
        except StoreDown as error:
            if error.message != reported:
                reported = error.message
                log.info("store.awaited", cause=reported)
        finally:
            honour_cancellation()
        await asyncio.sleep(wait)
        wait = min(wait * 2, longest_wait)


def honour_cancellation() -> None:
    """Every loop that runs until it is cancelled calls this.

    nats-py waits with `asyncio.wait_for`, which in Python 3.11 drops a cancellation that comes together with the
    reply. The loop would go on, and its service never stop.
    """
    task = asyncio.current_task()
    if task is not None and task.cancelling():
        raise asyncio.CancelledError


async def run_to_completion(work: Coroutine[Any, Any, T]) -> T:
    """Defers a cancellation until the work is done. A second cancellation stops the waiting, but not the work."""
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.wait([task])
        raise
