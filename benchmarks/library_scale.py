"""How a library slows as it grows: python -m benchmarks.library_scale [PAPERS].

It starts its own `citeloom serve`, and adds invented papers: 1,000 by default. Exits with 1 if a figure is short.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks import invented
from benchmarks.figures import Figure, report, seconds_of
from citeloom import ApiError, Client
from tests.support.server import Server

SMALL, MEDIUM = 22, 100
SINGLE_PAPERS = 7
SEARCHES, ROUNDS = 100, 10
READERS, PAPERS_DURING_READS, READING_SECONDS = 32, 40, 15
GIGABYTE = 2**30


def slow_end(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1]


class Growing:
    def __init__(self, client: Client) -> None:
        self.client, self.size = client, 0

    def send(self, count: int) -> None:
        for number in range(self.size, self.size + count):
            self.client.add_content(f"{number}.md", invented.paper(number).text)
        self.size += count

    def grow_to(self, size: int) -> None:
        count, started = size - self.size, time.perf_counter()
        self.send(count)
        if (documents := self.client.wait_until_settled()["documents"]) != {"done": size}:
            sys.exit(f"Not every paper is done: {documents}")
        if count > 1:
            print(f"To {size} papers, at {(time.perf_counter() - started) / count:.2f} s each", flush=True)

    def cost_of_paper(self, number: int) -> float:
        """The median of the few before it, each added alone."""
        self.grow_to(number - SINGLE_PAPERS)
        return statistics.median(seconds_of(partial(self.grow_to, self.size + 1)) for _ in range(SINGLE_PAPERS))

    def search(self) -> float:
        query = f"{invented.topic(random.Random())} with {invented.method(random.randrange(self.size))}"
        return seconds_of(partial(self.client.search, query))

    def search_median(self) -> float:
        return statistics.median(self.search() for _ in range(SEARCHES))

    def read_at_once(self) -> tuple[float, int]:
        """The 95th percentile of many readers' searches, and how many failed."""
        deadline, seconds, errors = time.monotonic() + READING_SECONDS, [], []

        def read(_: int) -> None:
            while time.monotonic() < deadline:
                try:
                    seconds.append(self.search())
                except ApiError as error:
                    errors.append(error)

        with ThreadPoolExecutor(READERS) as readers:
            list(readers.map(read, range(READERS)))
        return slow_end(seconds), len(errors)


def analyses(client: Client) -> dict[str, Callable[[int], object]]:
    """Each takes a number, and the low ones name the hubs."""
    ids = {paper["title"].partition(":")[0]: paper["id"] for paper in client.papers()}
    papers = [ids[invented.method(number)] for number in range(len(ids))]

    def first_page(listing: str, _: int) -> None:
        next(getattr(client, listing)(), None)

    return {
        "leaderboard": lambda n: client.leaderboard(invented.dataset(n)),
        "lineage": lambda n: client.lineage(invented.method(n)),
        "relation": lambda n: client.relation(papers[n], papers[-1 - n]),
        "citation check": lambda n: client.check_citations(papers[-1 - n]),
        **{
            name: partial(first_page, name)
            for name in ("disagreements", "gaps", "influence", "wanted_papers", "bridge_authors", "author_groups")
        },
        "ask: best": lambda n: client.ask(f"Which method is best on {invented.dataset(n)}?"),
        "ask: builds on": lambda n: client.ask(f"What builds on {invented.method(n)}?"),
        "ask: cites": lambda n: client.ask(f"Who cites {invented.method(n)}?"),
    }


def measure_analyses(client: Client) -> list[Figure]:
    figures = []
    for name, analyse in analyses(client).items():
        # Neo4j plans each statement on its first use.
        analyse(ROUNDS)
        seconds = [seconds_of(partial(analyse, number)) for number in range(ROUNDS)]
        figures.append(Figure(f"{name}, 95th percentile, ms", 1000 * slow_end(seconds), 500))
    return figures


def memory_of(server: Server) -> float:
    total = 0
    for process in (psutil.Process(server.process.pid), *server.family()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / GIGABYTE


def measure(server: Server, library: Growing, size: int) -> list[Figure]:
    library.grow_to(SMALL)
    figures = [Figure(f"search at {SMALL} papers, median, ms", 1000 * library.search_median(), 25.0)]
    early, late = library.cost_of_paper(MEDIUM), library.cost_of_paper(size)
    figures.append(Figure(f"paper {size} ({late:.2f} s) / paper {MEDIUM} ({early:.2f} s)", late / early, 1.3))
    figures.append(Figure(f"search at {size} papers, median, ms", 1000 * library.search_median(), 50))
    figures += [*measure_analyses(library.client), Figure("resident memory, GB", memory_of(server), 4)]
    idle, idle_errors = library.read_at_once()
    library.send(PAPERS_DURING_READS)
    busy, errors = library.read_at_once()
    if not library.client.status()["pending"]:
        sys.exit("The import ended before the readers did, so they prove nothing.")
    figures.append(Figure(f"{READERS} readers in an import ({busy:.2f} s) / idle ({idle:.2f} s)", busy / idle, 5))
    return [*figures, Figure("their errors", idle_errors + errors, 0)]


def main(size: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.start()
        # With no patience, so that no retry hides an error.
        with Client(server.url, patience=0) as client:
            figures = measure(server, Growing(client), size)
        server.stop()
    report(figures)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
