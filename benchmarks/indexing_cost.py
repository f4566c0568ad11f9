"""What the graph adds to plain indexing: python -m benchmarks.indexing_cost [FOLDER].

Plain indexing takes PDFium's text of each page, and embeds it in pieces with the same model, on every core. It stores
nothing. With no folder of PDFs, invented papers are used, which have no tables. Exits with 1 if a figure is short.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import pypdfium2

from benchmarks import invented
from benchmarks.figures import Figure, report, seconds_of
from benchmarks.serving import Running, serving
from citeloom_common.embedding.local import LocalEmbedder
from citeloom_common.settings import Settings
from citeloom_domain.text.chunking import MAX_PASSAGE_CHARS
from citeloom_launcher.plan import CHILD_ENVIRONMENT
from tests.support.pdfs import simple_pdf

PAPERS = 22
WARM_UP = sorted((Path(__file__).parents[1] / "examples" / "papers").glob("*.pdf"))


def write_invented(folder: Path) -> None:
    for number in range(PAPERS):
        paper = invented.paper(number, invented.PARAGRAPHS_AT_FULL_LENGTH).but(table=())
        title, *paragraphs = (part.lstrip("# ") for part in paper.text.split("\n\n"))
        (folder / f"{number}.pdf").write_bytes(simple_pdf(title, paragraphs))


def index_plainly(path: Path) -> None:
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    pieces = [page[at : at + MAX_PASSAGE_CHARS] for page in pages for at in range(0, len(page), MAX_PASSAGE_CHARS)]
    asyncio.run(LocalEmbedder(Settings()).embed(pieces))


def plain_seconds(files: list[Path]) -> float:
    os.environ.update(CHILD_ENVIRONMENT)
    with ProcessPoolExecutor() as pool:
        list(pool.map(index_plainly, WARM_UP * (os.cpu_count() or 1)))
        return seconds_of(lambda: list(pool.map(index_plainly, files)))


def add(running: Running, files: list[Path]) -> None:
    for file in files:
        running.client.add_document(file)
    running.settle()


def measure(files: list[Path]) -> Iterator[Figure]:
    with serving() as running:
        # Neo4j plans each statement on its first use.
        add(running, WARM_UP)
        plain, whole = plain_seconds(files), seconds_of(lambda: add(running, files))
    yield Figure(
        f"{len(files)} papers, fully linked ({whole:.0f} s) / plain indexing ({plain:.0f} s)", whole / plain, 2.25
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        if not sys.argv[1:]:
            write_invented(folder)
        report(measure(sorted(folder.glob("*.pdf")) or sys.exit(f"There is no PDF in {folder}.")))
