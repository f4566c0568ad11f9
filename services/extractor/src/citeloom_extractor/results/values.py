"""The numbers in a cell."""

from typing import NamedTuple

import regex

from citeloom_domain.parsed import Cell
from citeloom_extractor.results.labels import MARKS, without_extents

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.·]\d+|,\d{1,2}(?!\d))?|\.\d+)"
_PART = regex.compile(
    rf"(?P<sign>[-−–+])? ?(?P<value>{_NUMBER}) ?(?P<percent>%)?"
    rf"(?: ?\(? ?(?:±|\+/-|\+-) ?(?P<spread>{_NUMBER}) ?%? ?\)?)? ?(?:ms|s|dB)?"
)
_MISSING = regex.compile(r"[-–—−]*|n/?a|n\.a\.?|nr|oom|[?/×✗]", regex.IGNORECASE)
_PLUS_MINUS = regex.compile(r"\+/-")
# A gain, an interval or a breakdown follows the number that the cell reports.
_ASIDE = regex.compile(r" ?[(\[](?! ?(?:±|\+-))[^()\[\]]*[)\]]| [+−-]\d*\.\d+$")
# Sizes, counts and powers of ten are numbers, but never scores.
_QUANTITY = regex.compile(rf"[~∼≈<>]? ?[×x]?{_NUMBER} ?(?:[kKMBGT]B?|[x×]|[eE][-−+]?\d+|[·×] ?10|h|d)?")
_MARK_CHARACTERS = str.maketrans("", "", MARKS + "↑↓")
_LONGEST_CELL = 80


class Value(NamedTuple):
    number: float
    spread: float | None = None
    has_decimals: bool = False
    is_percent: bool = False
    # A number with a plus sign is a difference from some other cell.
    is_difference: bool = False


def read_values(cell: Cell) -> list[Value | None] | None:
    """One entry for each part of an "a/b" cell, None where a part is missing. None if the cell holds no scores."""
    return parse_values(printed_number(cell))


def printed_number(cell: Cell) -> str:
    """Without footnote marks, which are not digits. A subscript that holds a spread is kept."""
    spreads = [extent for extent in cell.raised + cell.lowered if "±" in cell.text[slice(*extent)]]
    text = without_extents(cell.text, [extent for extent in cell.raised + cell.lowered if extent not in spreads])
    return text if text.strip() else cell.text


def parse_values(text: str) -> list[Value | None] | None:
    if len(text) > _LONGEST_CELL:
        return None
    plain = _ASIDE.sub("", _PLUS_MINUS.sub("±", text).translate(_MARK_CHARACTERS)).strip()
    if _MISSING.fullmatch(plain):
        return [None] if plain else None
    parts = [part.strip() for part in plain.split("/")]
    matches = [_PART.fullmatch(part) for part in parts]
    if not all(match or _MISSING.fullmatch(part) for match, part in zip(matches, parts, strict=True)):
        return None
    return [_value(match) if match else None for match in matches]


def is_numeric(cell: Cell) -> bool:
    """Whether a cell holds numbers of any kind, or the sign for none."""
    text = _ASIDE.sub("", printed_number(cell))
    return read_values(cell) is not None or all(_QUANTITY.fullmatch(part.strip()) for part in text.split("/"))


def _value(match: regex.Match[str]) -> Value:
    number, written = _number(match["value"]), match["value"]
    return Value(
        -number if match["sign"] and match["sign"] != "+" else number,
        _number(match["spread"]) if match["spread"] else None,
        has_decimals=bool(regex.search(r"[.·]|,\d{1,2}$", written)),
        is_percent=bool(match["percent"]),
        is_difference=match["sign"] == "+",
    )


def _number(written: str) -> float:
    """A comma before one or two digits is a decimal point, and before three it parts thousands."""
    return float(regex.sub(r"·|,(?=\d{1,2}$)", ".", written).replace(",", ""))
