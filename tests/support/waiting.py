"""Waiting for something to become true. The limits only end a test that would hang."""

import asyncio
import inspect
import time

LIMIT_SECONDS = 240


async def until(condition):
    deadline = time.monotonic() + LIMIT_SECONDS
    wait = 0.03
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        assert time.monotonic() < deadline, f"still not true: {inspect.getsource(condition).strip()}"
        # Asking takes processor time from the work that is awaited.
        await asyncio.sleep(wait := min(wait * 1.3, 0.25))
