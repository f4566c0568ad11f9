"""A served library of invented papers, which grows on request."""

import random
import statistics
import time

from benchmarks import invented
from benchmarks.figures import seconds_of
from benchmarks.serving import Running

SEARCHES = 100
PAPERS_PER_STEP = 100


class Library:
    def __init__(self, running: Running) -> None:
        self.running, self.client = running, running.client
        self.size = sum(running.settle().values())

    def send(self, count: int, paragraphs: int = invented.PARAGRAPHS) -> None:
        for number in range(self.size, self.size + count):
            self.client.add_content(f"{number}.md", invented.paper(number, paragraphs).text)
        self.size += count

    def grow_to(self, size: int) -> None:
        while count := max(0, min(PAPERS_PER_STEP, size - self.size)):
            started = time.perf_counter()
            self.send(count)
            self.running.settle()
            print(f"To {self.size} papers, at {(time.perf_counter() - started) / count:.2f} s each", flush=True)

    def seconds_for_one_more(self, paragraphs: int) -> float:
        return seconds_of(lambda: self.send(1, paragraphs)) + seconds_of(self.running.settle)

    def seconds_for_search(self) -> float:
        query = f"{invented.topic(random.Random())} with {invented.method(random.randrange(self.size))}"
        return seconds_of(lambda: self.client.search(query))

    def search_median(self) -> float:
        return statistics.median(self.seconds_for_search() for _ in range(SEARCHES))
