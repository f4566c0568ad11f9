"""The words of a header or row label, without its citations and footnote marks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from citeloom_domain.parsed import Cell, Extent

MARKS = "*∗†‡§¶⋆★☆♣♦♥♠♢♡◇◆△▲▽○●◦•✝¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜ"
_MARK = regex.compile(rf"[{MARKS}](?!\d)")
_YEAR = r"(?:19|20)\d\d[a-z]?"
_BRACKETED_CITATION = regex.compile(
    rf" ?(?:\[\d{{1,3}}(?:[,–-] ?\d{{1,3}})*\]|[(\[]\p{{L}}[^()\[\]]*?[ ,]{_YEAR}(?:, ?[a-z])?[)\]]"
    r"|\[\p{L}{2,5}\+?\d\d\])"
)
_AUTHORS = r"\p{Lu}[\p{L}'’-]+(?: et al\.?| (?:and|&) \p{Lu}[\p{L}'’-]+)"
_NARRATIVE_CITATION = regex.compile(rf"(?:{_AUTHORS}|^\p{{Lu}}\p{{Ll}}+),? ?[(\[]{_YEAR}[)\]]|{_AUTHORS},? {_YEAR}")
_ROW_NUMBER = regex.compile(r"^(?:\(\w{1,2}\)|#\d+|\d{1,2}[.)]) (?=\S)")
# Superscripts that are part of a metric's name.
_MEANINGFUL_SCRIPT = regex.compile(r"val|test|dev|box|bbox|bb|mask|\+\+?")


class TableLabel(NamedTuple):
    text: str
    start: int
    end: int
    cited: bool = False
    marks: str = ""


def without_extents(text: str, extents: Iterable[Extent]) -> str:
    gone = {index for start, end in extents for index in range(start, end)}
    return "".join(letter for index, letter in enumerate(text) if index not in gone) if gone else text


def read_label(cells: Sequence[Cell]) -> TableLabel:
    """The label that some cells make, read from top to bottom."""
    text = ""
    for cell in cells:
        text += ("" if text.endswith("-") else " ") + _with_scripts(cell)
    marks = "".join(_MARK.findall(" ".join(cell.text for cell in cells)))
    text = _MARK.sub("", text).strip()
    cited = bool(_BRACKETED_CITATION.search(text) or _NARRATIVE_CITATION.search(text))
    bare = _BRACKETED_CITATION.sub("", text)
    # Where a row is named by its authors alone, they are its name.
    without_authors = _NARRATIVE_CITATION.sub("", bare).strip(" ,;:-–")
    has_other_name = _NARRATIVE_CITATION.search(bare) and regex.match(r"\p{Lu}.*\p{L}", without_authors)
    name = without_authors if has_other_name else bare or text
    name = name.replace("()", "").strip() or name
    return TableLabel(" ".join(_ROW_NUMBER.sub("", name.strip()).split()), cells[0].start, cells[0].end, cited, marks)


def _with_scripts(cell: Cell) -> str:
    """A size in a subscript is joined with a hyphen, as it is written in running text."""
    text = cell.text
    scripts = sorted([(*extent, True) for extent in cell.raised] + [(*extent, False) for extent in cell.lowered])
    for start, end, is_raised in reversed(scripts):
        script = text[start:end]
        if end - start == len(cell.text):
            continue
        if is_raised:
            written = (
                script if script.startswith("+") else f" {script} " if _MEANINGFUL_SCRIPT.fullmatch(script) else ""
            )
        else:
            follows_word = start > 0 and text[start - 1].isalnum() and not any(start == e for _, e, _ in scripts)
            written = f"-{script}" if follows_word and len(script) > 2 and script[0].isalpha() else script
        text = text[:start] + written + text[end:]
    return text
