"""What the server and its children hold in memory: with a large library, and while a long PDF is read."""

import random
import time
from collections.abc import Iterator

from benchmarks import invented
from benchmarks.figures import Figure
from benchmarks.serving import Running
from tests.support.pdfs import simple_pdf

SHORT_PAGES, LONG_PAGES = 50, 500
PARAGRAPHS_PER_PAGE, SENTENCES_PER_PARAGRAPH = 5, 8
SAMPLE_SECONDS = 0.5
TARGET_GIGABYTES = 4
# Ten times the pages may take this much more, and still count as flat.
FLAT = 1.15


def book(pages: int) -> bytes:
    dice = random.Random(pages)

    def paragraph() -> str:
        sentences = (f"A {invented.topic(dice)} is not {invented.topic(dice)}." for _ in range(SENTENCES_PER_PARAGRAPH))
        return " ".join(sentences)

    return simple_pdf(f"A Book of {pages} Pages", [paragraph() for _ in range(pages * PARAGRAPHS_PER_PAGE)])


def peak_while_reading(running: Running, pages: int) -> tuple[int, float]:
    """The pages that the book turned out to have, and the gigabytes. The book is deleted afterwards."""
    client, peak = running.client, 0.0
    document_id = client.add_content("book.pdf", book(pages))["id"]
    while client.status()["pending"]:
        peak = max(peak, running.resident_gigabytes())
        time.sleep(SAMPLE_SECONDS)
    running.settle()
    read = client.document(document_id)["pages"] or 0
    client.delete_document(document_id)
    running.settle()
    return read, peak


def measure_footprint(running: Running) -> Iterator[Figure]:
    yield Figure("resident memory, GB", running.resident_gigabytes(), TARGET_GIGABYTES)
    (few, low), (many, high) = (peak_while_reading(running, pages) for pages in (SHORT_PAGES, LONG_PAGES))
    yield Figure(f"peak while {many} pages are read, GB", high, TARGET_GIGABYTES)
    yield Figure(f"that peak / the peak for {few} pages ({low:.2f} GB)", high / low, FLAT)
