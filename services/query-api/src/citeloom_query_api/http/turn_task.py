"""A turn has a task of its own. The framework cancels a route again and again, so it could store nothing more."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import structlog

from citeloom_domain.errors import CiteloomError

T = TypeVar("T")
log = structlog.get_logger()


@asynccontextmanager
async def in_own_task(
    turn: Callable[[Callable[[T], None]], Awaitable[None]], of_error: Callable[[Exception], T], path: str
) -> AsyncIterator[asyncio.Queue[T | None]]:
    """Gives what the turn tells, then its error if it has one, and None last."""
    told: asyncio.Queue[T | None] = asyncio.Queue()

    async def run() -> None:
        try:
            await turn(told.put_nowait)
        except Exception as error:
            if not isinstance(error, CiteloomError):
                log.exception("request.failed", path=path)
            told.put_nowait(of_error(error))
        finally:
            told.put_nowait(None)

    task = asyncio.create_task(run())
    try:
        yield told
    finally:
        task.cancel()
        await asyncio.wait([task])
