"""Printing to standard output, and a command's result as data for `--json` and as tables for people."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rich.cells import cell_len

from citeloom_common.process.terminal import announce, printable
from citeloom_domain.errors import CiteloomError

# The server words its errors for callers of the API. These say what to do on the command line.
REMEDIES = {
    "unreachable": "Start one with `citeloom serve`, or name it with --url or --data-dir.",
    "key_required": "This command sends the key that is in CITELOOM_API_KEY.",
    "invalid_key": "This command sends the key that is in CITELOOM_API_KEY.",
}
TEXT_WIDTH = 100
# Longer than any id, so that one can always be copied.
WIDEST_CELL = 70
_INSTANT = re.compile(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d):[\d.]+(?:Z|\+00:00)")
# By heading: a field's path, such as "paper.title", or a function of the item.
Columns = Mapping[str, str | Callable[[Any], object]]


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


class View(NamedTuple):
    data: Any
    print_text: Callable[[], None]


class TableView(NamedTuple):
    title: str
    items: Iterable[Any]
    columns: Columns


def listing(items: Iterable[Any], columns: Columns, if_empty: str = "There are none.") -> View:
    items = list(items)
    return View({"items": items}, lambda: _say_rows(items, columns) if items else announce(if_empty))


def report(data: Any, *parts: str | TableView | None) -> View:
    """Paragraphs and tables. What is empty is left out."""

    def print_text() -> None:
        for number, part in enumerate(part for part in parts if part and (isinstance(part, str) or part.items)):
            say(("\n" if number else "") + (part if isinstance(part, str) else part.title))
            if isinstance(part, TableView):
                _say_rows(part.items, part.columns)

    return View(data, print_text)


def details(item: Any, columns: Columns, *more: str | TableView | None) -> View:
    """One item, with a line for each field that it has."""
    values = {heading: _text(_value(item, column)) for heading, column in columns.items()}
    width = max(map(len, values))
    return report(item, "\n".join(f"{heading:{width}}  {text}" for heading, text in values.items() if text), *more)


def file(text: str, output: Path | None) -> View:
    """Byte for byte, unless it goes to a terminal."""

    def print_text() -> None:
        if sys.stdout.isatty():
            print(printable(text.replace("\r\n", "\n")), end="")
        else:
            sys.stdout.buffer.write(text.encode())

    if output is None:
        return View({"text": text}, print_text)
    save(text.encode(), output)
    return View({"path": output}, lambda: announce(f"Wrote {output}."))


def save(content: bytes, output: Path) -> None:
    try:
        output.write_bytes(content)
    except OSError as error:
        raise CiteloomError(f"{output} cannot be written: {error.strerror}.", code="unwritable_file") from None


def _say_rows(items: Iterable[Any], columns: Columns) -> None:
    """The last column is never cut, so prose that must be read whole goes there."""
    rows = [[_text(_value(item, column)) for column in columns.values()] for item in items]
    say_table([list(columns), *([*map(_cut, row[:-1]), row[-1]] for row in rows)])


def _cut(text: str) -> str:
    return text if len(text) <= WIDEST_CELL else f"{text[: WIDEST_CELL - 1]}…"


def _value(item: Any, column: str | Callable[[Any], object]) -> Any:
    """A step of a path that meets a list is taken in each of its items."""
    if callable(column):
        return column(item)
    step, _, rest = column.partition(".")
    if isinstance(item, list):
        return [_value(each, column) for each in item]
    return item if item is None or not step else _value(item[step], rest)


def _text(value: Any) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.6g}"
        case list():
            return ", ".join(filter(None, map(_text, value)))
    text = " ".join(str(value).split())
    return f"{instant[1]} {instant[2]}Z" if (instant := _INSTANT.fullmatch(text)) else text
