"""Turns SIGINT, SIGTERM and SIGHUP into cancellation, which is how every service is asked to stop."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

# `make` and `timeout` pass on a signal that the whole group has had already. That is still one request.
REPEAT_SECONDS = 0.5


def run_until_signal(main: Coroutine[Any, Any, None]) -> None:
    """A second signal cancels the clean-up too."""

    async def run() -> None:
        task = asyncio.create_task(main)
        loop = asyncio.get_running_loop()
        last = -REPEAT_SECONDS

        def stop() -> None:
            nonlocal last
            if loop.time() - last > REPEAT_SECONDS:
                last = loop.time()
                task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup it stays ignored.
            loop.add_signal_handler(signal.SIGHUP, stop)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(run())
