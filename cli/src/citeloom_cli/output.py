"""Printing data, as text, tables or JSON, to standard output."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len

from citeloom_common.process.terminal import announce, printable

# The server words its errors for callers of the API. These say what to do on the command line.
REMEDIES = {
    "unreachable": "Start one with `citeloom serve`, or name it with --url or --data-dir.",
    "key_required": "This command sends the key that is in CITELOOM_API_KEY.",
    "invalid_key": "This command sends the key that is in CITELOOM_API_KEY.",
}
TEXT_WIDTH = 100


def say(text: object = "") -> None:
    print(printable(text))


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
