"""What open event streams cost, against none: python -m benchmarks.event_streams [STREAMS]."""

import statistics
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil

from benchmarks.figures import Figure, report, seconds_of
from benchmarks.serving import Running, serving

STREAMS = 200
# The two sides take turns, so that both meet the same load from elsewhere.
ROUNDS = 3
IDLE_SECONDS = 20
SEARCHES = 50
NOTES = 5


@contextmanager
def open_streams(url: str, count: int) -> Iterator[None]:
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(limits=httpx.Limits(max_connections=None), timeout=60, trust_env=False))
        for _ in range(count):
            stack.enter_context(http.stream("GET", f"{url}/v1/workspaces/default/events")).raise_for_status()
        yield


def cpu_seconds_of(running: Running, action: Callable[[], object]) -> float:
    """Of all the server's processes, Neo4j among them."""

    def used() -> float:
        total = 0.0
        for process in running.server.family():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    before = used()
    action()
    return used() - before


def add_notes(running: Running) -> None:
    for _ in range(NOTES):
        note = f"Herons nest at Fenwold. This is count {uuid.uuid4().hex}."
        url = f"{running.server.url}/v1/workspaces/default/documents"
        httpx.post(url, files={"file": ("note.txt", note.encode())}, timeout=60, trust_env=False).raise_for_status()
    running.settle()


def measure(running: Running, streams: int) -> dict[str, float]:
    with open_streams(running.server.url, streams):
        importing = cpu_seconds_of(running, lambda: add_notes(running))
        # The consolidator follows each import.
        time.sleep(IDLE_SECONDS)
        idle = cpu_seconds_of(running, lambda: time.sleep(IDLE_SECONDS))
        searches = [seconds_of(lambda: running.client.search("Where do herons nest?")) for _ in range(SEARCHES)]
    return {
        "Search, median, in ms": statistics.median(searches) * 1000,
        "CPU-seconds a minute, idle": idle * 60 / IDLE_SECONDS,
        f"CPU-seconds to add {NOTES} notes": importing,
    }


def figures(streams: int) -> Iterator[Figure]:
    values: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with serving() as running:
        # Neo4j plans each statement on its first use.
        measure(running, 1)
        for count in (0, streams) * ROUNDS:
            for name, value in measure(running, count).items():
                values[name][count].append(value)
    for name, by_count in values.items():
        without, beside = statistics.median(by_count[0]), statistics.median(by_count[streams])
        yield Figure(f"{name}, with no stream", without)
        yield Figure(f"{name}, with {streams}", beside)
        yield Figure("Their ratio", beside / without, most=1.5)


if __name__ == "__main__":
    report(figures(int(sys.argv[1]) if len(sys.argv) > 1 else STREAMS))
