# Written by `make client` from aio/exporting.py. Do not edit.
"""Calls that give the text of a file for another program."""

from typing import Any, Literal

from citeloom.connection import Connection
from citeloom.wire import given


class ExportCalls(Connection):
    def export_references(
        self,
        file_format: Literal["bibtex", "ris", "csl-json"] = "bibtex",
        *,
        in_library: bool = True,
        collections: list[str] | None = None,
        tags: list[str] | None = None,
    ) -> str:
        only: dict[str, Any] = {"in_library": in_library, "collection": collections, "tag": tags}
        return (self._download("/export/references", format=file_format, **only)).decode()

    def export_leaderboard(
        self,
        dataset: str,
        file_format: Literal["csv", "markdown", "latex"] = "csv",
        *,
        metric: str | None = None,
        split: str | None = None,
        subset: str | None = None,
    ) -> str:
        """A CSV begins with the mark by which Excel knows UTF-8."""
        board = {"dataset": dataset, "metric": metric, "split": split, "subset": subset}
        return (self._download("/export/leaderboard", format=file_format, **board)).decode()

    def export_graph(self, node_types: list[str] | None = None) -> str:
        """GraphML. By default, of papers and entities."""
        return (self._download("/export/graph", type=node_types)).decode()

    def export_answer(self, question: str, **options: Any) -> str:
        """Asks, with the options of `ask`, and gives the answer as Markdown."""
        return (self._request("POST", "/export/answer", {"json": given({"question": question, **options})})).text
