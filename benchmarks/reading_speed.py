"""Compares reading PDFs with a plain pypdfium2 pass over their characters, boxes and fonts.

    python benchmarks/reading_speed.py FOLDER

Reading is everything but OCR and embedding. Both sides are timed in CPU seconds and in turn, so that a busy
machine slows them alike. Exits with 1 if the ratio is above the target.
"""

import argparse
import ctypes
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from citeloom_domain.errors import BadInput
from citeloom_parser.readers import read_file

TARGET_RATIO = 2.5
FONT_NAME_BYTES = 256


def plain_pass(path: Path) -> int:
    """What any reader must ask for, by pypdfium2's usual calls. Returns the number of pages."""
    name, flags = ctypes.create_string_buffer(FONT_NAME_BYTES), ctypes.c_int()
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as text:
                for index in range(text.count_chars()):
                    pdfium.FPDFText_GetUnicode(text.raw, index)
                    text.get_charbox(index)
                    pdfium.FPDFText_GetFontSize(text.raw, index)
                    pdfium.FPDFText_GetFontInfo(text.raw, index, name, FONT_NAME_BYTES, flags)
        return len(pdf)


def reading(path: Path) -> int:
    return read_file(path, path.name, max_pages=sys.maxsize).page_count


def cpu_seconds(work: Callable[[Path], int], path: Path) -> float:
    start = time.process_time()
    work(path)
    return time.process_time() - start


def measure(path: Path, rounds: int) -> tuple[int, float, float]:
    """The pages, and the best time of each side. The first reading is not timed, since it pays for imports."""
    pages = reading(path)
    plain, ours = zip(
        *[(cpu_seconds(plain_pass, path), cpu_seconds(reading, path)) for _ in range(rounds)], strict=True
    )
    return pages, min(plain), min(ours)


def report(name: str, pages: int, plain: float, ours: float) -> None:
    print(f"{name[:32]!a:34} {pages:5} {1000 * plain / pages:13.1f} {1000 * ours / pages:15.1f} {ours / plain:6.2f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=2, choices=range(1, 10), metavar="N")
    arguments = parser.parse_args()
    print(f"{'file':34} pages plain ms/page reading ms/page  ratio")
    results = []
    for path in sorted(arguments.folder.rglob("*.[pP][dD][fF]")):
        try:
            results.append(measure(path, arguments.rounds))
            report(path.name, *results[-1])
        except (BadInput, pypdfium2.PdfiumError) as error:
            print(f"Skipped {path.name!a}: {error}", file=sys.stderr)
    if not results:
        parser.error(f"there is no readable PDF in {arguments.folder}")
    pages, plain, ours = map(sum, zip(*results, strict=True))
    report("all", pages, plain, ours)
    print(f"Reading takes {ours / plain:.2f} times as long. The target is {TARGET_RATIO} at most.")
    return int(ours / plain > TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
