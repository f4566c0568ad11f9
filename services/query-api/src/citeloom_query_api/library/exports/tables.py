"""A leaderboard as CSV, Markdown and LaTeX."""

import csv
import io
from collections.abc import Iterator

from tabulate import tabulate

from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_domain.research.results import in_words
from citeloom_query_api.library.analyses.leaderboard import Leaderboard, LeaderboardRow, Number
from citeloom_query_api.library.exports.markup import as_latex, as_markdown

# What makes a spreadsheet read a cell as a formula, with the full-width forms that East Asian versions take too.
FORMULA_STARTS = (*"=+-@", *"＝＋－＠")
# Without it, Excel reads the file in the system's own code page.
BYTE_ORDER_MARK = "\ufeff"
CSV_COLUMNS = (
    *("rank", "method", "value", "dataset", "subset", "split", "metric", "setting", "standing", "corrected"),
    *("paper", "year", "citation_key", "table", "page", "quote"),
)
ALIGNMENT = ("right", "left", "right", "left", "right")
# A rank, a row, the result that prints its number, and that result's paper.
_Line = tuple[int | None, LeaderboardRow, Number, CatalogueEntry]


def leaderboard_title(leaderboard: Leaderboard) -> str:
    return in_words(leaderboard.dataset, leaderboard.subset, leaderboard.split, leaderboard.metric)


def leaderboard_as_csv(leaderboard: Leaderboard, entries: dict[str, CatalogueEntry]) -> str:
    """`entries` are by paper id. What is not ranked comes last, with no rank."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(CSV_COLUMNS)
    metric = leaderboard.metric and leaderboard.metric.name
    where = (leaderboard.dataset.name, leaderboard.subset, leaderboard.split, metric)
    for rank, row, source, entry in _ranked(leaderboard, entries):
        result = (rank, row.method.name, row.value, *where, row.setting, row.standing, bool(row.corrected))
        evidence = (entry.title, entry.year, entry.citation_key, source.table, source.page, source.quote)
        writer.writerow(map(_as_text_or_number, (*result, *evidence)))
    return BYTE_ORDER_MARK + file.getvalue()


def leaderboard_as_markdown(leaderboard: Leaderboard, entries: dict[str, CatalogueEntry]) -> str:
    rows = []
    for rank, row, source, entry in _ranked(leaderboard, entries):
        rows.append([rank, as_markdown(row.method.name), _number(row), as_markdown(entry.title or ""), source.page])
    headers = ["Rank", "Method", as_markdown(_measure(leaderboard)), "Paper", "Page"]
    return f"**{as_markdown(leaderboard_title(leaderboard))}**\n\n{_table(rows, headers, 'pipe')}\n"


def leaderboard_as_latex(leaderboard: Leaderboard, entries: dict[str, CatalogueEntry]) -> str:
    """It needs no package. Its keys are those of the library's BibTeX."""
    rows = []
    for rank, row, source, entry in _ranked(leaderboard, entries):
        key = entry.citation_key
        rows.append([rank, as_latex(row.method.name), f"${_number(row)}$", f"\\cite{{{key}}}" * bool(key), source.page])
    table = _table(rows, ["Rank", "Method", as_latex(_measure(leaderboard)), "Paper", "Page"], "latex_raw")
    caption = f"\\caption{{{as_latex(leaderboard_title(leaderboard))}}}"
    return "\n".join((r"\begin{table}", r"\centering", caption, table, r"\end{table}", ""))


def _ranked(leaderboard: Leaderboard, entries: dict[str, CatalogueEntry]) -> Iterator[_Line]:
    for rank, row in (*enumerate(leaderboard.rows, 1), *((None, row) for row in leaderboard.unranked)):
        source = row.corrected or row
        yield rank, row, source, entries.get(source.paper_id, CatalogueEntry())


def _measure(leaderboard: Leaderboard) -> str:
    return leaderboard.metric.name if leaderboard.metric else "Value"


def _number(row: LeaderboardRow) -> str:
    return f"{row.value:.12g}"


def _table(rows: list[list[str | int | None]], headers: list[str], style: str) -> str:
    # Or a method called "1e5" would be rewritten as a number.
    return tabulate(rows, headers, style, disable_numparse=True, colalign=ALIGNMENT if rows else None)


def _as_text_or_number(value: object) -> object:
    """An apostrophe makes a spreadsheet keep text as text. A negative number is a number, and needs none."""
    if not isinstance(value, str):
        return value
    line = " ".join(value.split())
    return f"'{line}" if line.startswith(FORMULA_STARTS) else line
