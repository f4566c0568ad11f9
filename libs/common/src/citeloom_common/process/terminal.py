"""Messages and progress for the person who runs a command. They go to standard error, apart from its data."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

# A document's text or name must not be able to drive the terminal.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
TALLY_LOG_SECONDS = 30.0

_messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: object) -> str:
    return CONTROL_CHARACTERS.sub("?", str(text))


def announce(text: str) -> None:
    # A server goes on when its terminal has closed.
    with suppress(OSError, SystemExit):
        _messages.print(printable(text))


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
