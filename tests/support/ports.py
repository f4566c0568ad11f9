"""Ports for tests. They lie below those that the system hands out, so no connection takes one before it is used."""

import socket
from contextlib import suppress
from functools import cache
from itertools import cycle

FIRST, END, PER_PROCESS = 20_000, 30_000, 400


@cache
def _own_range():
    """A process holds its range's first port while it lives, so that test runs side by side never share a range."""
    for start in range(FIRST, END, PER_PROCESS):
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", start)), cycle(range(start + 1, start + PER_PROCESS))
    raise OSError("Every range of test ports is taken.")


def free_port():
    _, candidates = _own_range()
    for _ in range(PER_PROCESS):
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(candidates))):
            return port
    raise OSError("No port is free.")
