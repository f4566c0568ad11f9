"""Tables as grids of cells."""

from typing import NamedTuple

from pydantic import BaseModel

from citeloom_domain.parsed.spans import Box, Extent


class Cell(NamedTuple):
    """A cell that is not blank."""

    row: int
    column: int
    text: str
    # Its first printed line, which is all of it unless it wraps.
    start: int
    end: int
    box: Box | None = None
    rows: int = 1
    columns: int = 1
    bold: bool = False
    # Extents within `text`.
    raised: tuple[Extent, ...] = ()
    lowered: tuple[Extent, ...] = ()


class Table(BaseModel):
    # The "2" of "Table 2".
    number: str | None = None
    caption: Extent | None = None
    # The "(a) ..." of a table that shares its caption with others.
    subcaption: Extent | None = None
    page: int = 1
    box: Box | None = None
    header_rows: int = 1
    cells: list[Cell] = []
    # The rows that have a rule or a wide space above them, which parts one group of rows from the next.
    breaks: list[int] = []
    # The rows whose cells could not all be fitted to the columns.
    irregular_rows: list[int] = []
