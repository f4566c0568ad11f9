"""Printing. Data goes to standard output, and everything else to standard error."""

import json
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

# A document's text or name must not be able to drive the terminal.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# The server words its errors for callers of the API. These say what to do on the command line.
REMEDIES = {
    "unreachable": "Start one with `citeloom serve`, or name it with --url or --data-dir.",
    "key_required": "This command sends the key that is in CITELOOM_API_KEY.",
    "invalid_key": "This command sends the key that is in CITELOOM_API_KEY.",
}
TALLY_LOG_SECONDS = 30.0

_messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: object) -> str:
    return CONTROL_CHARACTERS.sub("?", str(text))


def say(text: object = "") -> None:
    print(printable(text))


def announce(text: str) -> None:
    # A server goes on when its terminal has closed.
    with suppress(OSError, SystemExit):
        _messages.print(printable(text))


def advise(code: str) -> None:
    if code in REMEDIES:
        announce(REMEDIES[code])


def say_json(data: Any) -> None:
    print(json.dumps(data, indent=2, default=str))


def say_table(rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns that are never cut or wrapped, so that an id can be copied."""
    cells = [["" if cell is None else printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def progress_bar() -> Progress:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=_messages, redirect_stdout=False)


@contextmanager
def tally() -> Iterator[Callable[[str], None]]:
    """For work of unknown length: one line that is rewritten on a terminal, and a line now and then in a log."""
    if _messages.is_terminal:
        with _messages.status("Starting.") as status:
            yield status.update
        return
    logged_at = time.monotonic()

    def log(text: str) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > TALLY_LOG_SECONDS:
            logged_at = time.monotonic()
            announce(text)

    yield log
