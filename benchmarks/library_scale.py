"""How a library slows as it grows: python -m benchmarks.library_scale [PAPERS] [--keep FOLDER].

It serves two libraries of invented papers, one of 100 and one of 1,000 by default. With --keep they stay in
that folder, and a later run goes on from them. Exits with 1 if a figure is short.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import invented
from benchmarks.figures import Figure, report, slow_end
from benchmarks.footprint import measure_footprint
from benchmarks.library import Library
from benchmarks.questions import measure_questions
from benchmarks.serving import serving
from citeloom import ApiError

FEW, SMALL = 22, 100
SINGLE_PAPERS = 5
READERS, PAPERS_DURING_READS, READING_SECONDS = 32, 20, 15


def measure_growth(small: Library, large: Library) -> Iterator[Figure]:
    """The two take turns, so that a machine whose speed varies slows them alike."""
    for library in (small, large):
        # Neo4j plans each statement on its first use.
        library.seconds_for_one_more(invented.PARAGRAPHS)
    lengths = (("short", invented.PARAGRAPHS, None), ("full-length", invented.PARAGRAPHS_AT_FULL_LENGTH, 1.3))
    for length, paragraphs, most in lengths:
        pairs = [[each.seconds_for_one_more(paragraphs) for each in (small, large)] for _ in range(SINGLE_PAPERS)]
        early, late = map(statistics.median, zip(*pairs, strict=True))
        name = f"a {length} paper at {large.size} ({late:.1f} s) / at {small.size} ({early:.1f} s)"
        yield Figure(name, late / early, most)


def read_at_once(library: Library) -> tuple[float, int]:
    """The 95th percentile of many readers' searches, and how many failed."""
    deadline, seconds, errors = time.monotonic() + READING_SECONDS, [], []

    def read(_: int) -> None:
        while time.monotonic() < deadline:
            try:
                seconds.append(library.seconds_for_search())
            except ApiError as error:
                errors.append(error)

    with ThreadPoolExecutor(READERS) as readers:
        list(readers.map(read, range(READERS)))
    return slow_end(seconds), len(errors)


def measure_readers(library: Library) -> Iterator[Figure]:
    idle, idle_errors = read_at_once(library)
    library.send(PAPERS_DURING_READS)
    busy, errors = read_at_once(library)
    if not library.client.status()["pending"]:
        sys.exit("The import ended before the readers did, so they prove nothing.")
    library.running.settle()
    yield Figure(f"{READERS} readers in an import ({busy:.2f} s) / idle ({idle:.2f} s)", busy / idle, 5)
    yield Figure("their errors", idle_errors + errors, 0)


def measure_search(library: Library, most: float) -> Figure:
    return Figure(f"search at {library.size} papers, median, ms", 1000 * library.search_median(), most)


def measure(size: int, kept: Path | None) -> Iterator[Figure]:
    with serving(kept and kept / "large") as first:
        large = Library(first)
        large.grow_to(size)
        with serving(kept and kept / "small") as second:
            small = Library(second)
            small.grow_to(FEW)
            yield measure_search(small, 25)
            small.grow_to(SMALL - SINGLE_PAPERS)
            yield from measure_growth(small, large)
        yield measure_search(large, 50)
        yield from measure_questions(large)
        yield from measure_readers(large)
        yield from measure_footprint(first)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=int, nargs="?", default=1000)
    parser.add_argument("--keep", type=lambda text: Path(text).resolve(), metavar="FOLDER")
    arguments = parser.parse_args()
    report(measure(arguments.papers, arguments.keep))
