"""Ports for tests. They lie below those that the system hands out, so no connection takes one before it is used."""

import os
import socket
from contextlib import suppress
from itertools import cycle

FIRST, PER_PROCESS, PROCESSES = 20_000, 1_000, 12
_start = FIRST + PER_PROCESS * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % PROCESSES)
_candidates = cycle(range(_start, _start + PER_PROCESS))


def free_port():
    for _ in range(PER_PROCESS):
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_candidates))):
            return port
    raise OSError("No port is free.")
