"""Waiting for something to become true. The limits only end a test that would hang."""

import asyncio
import inspect
import time

LIMIT_SECONDS = 120


async def until(condition):
    deadline = time.monotonic() + LIMIT_SECONDS
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        assert time.monotonic() < deadline, f"still not true: {inspect.getsource(condition).strip()}"
        await asyncio.sleep(0.05)
