"""Markdown's pipe tables."""

import html
import re

from citeloom_parser.text import marks
from citeloom_parser.text.grids import Grid, GridCell

_RULER_CELL = re.compile(r":?[-–—]+:?")
_BAR = re.compile(r"(?<!\\)\|")
_BOLD = re.compile(r"(\*\*|__)(?=\S)(.+?)\1|<(?:b|strong)>(.+?)</(?:b|strong)>")
_ITALIC_OR_CODE = re.compile(r"(?<![\w*\\])([*_`])(?=[^\s*])(.{1,200}?)(?<![\s\\])\1(?![\w*])")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_TAG = re.compile(r"</?(?:su[bp]|br|i|em|u|ins|span|code) ?/?>", re.IGNORECASE)
_TAG_MEANINGS = {"<sup>": marks.RAISE, "<sub>": marks.LOWER, "</sup>": marks.END, "</sub>": marks.END}


def is_ruler(line: str) -> bool:
    """Whether this is the line of dashes under a table's header."""
    return "|" in line and all(_RULER_CELL.fullmatch(cell) for cell in _split(line))


def read_pipe_table(lines: list[str]) -> Grid:
    return [[GridCell(_plain(cell)) for cell in _split(line)] for line in [lines[0], *lines[2:]]]


def _split(line: str) -> list[str]:
    cells = [cell.strip() for cell in _BAR.split(line.strip().removeprefix("|"))]
    return cells[:-1] if len(cells) > 1 and not cells[-1] else cells


def _plain(cell: str) -> str:
    """A cell's value is wanted without the signs that format it."""
    cell = _LINK.sub(r"\1", cell)
    cell = _BOLD.sub(lambda bold: marks.BOLD * (bold.start() == 0) + (bold[2] or bold[3]), cell)
    cell = _ITALIC_OR_CODE.sub(r"\2", cell)
    cell = _TAG.sub(lambda tag: _TAG_MEANINGS.get(tag[0].lower(), " " * tag[0].lower().startswith("<br")), cell)
    return html.unescape(_ESCAPE.sub(r"\1", cell))
