"""A set of node ids that need not fit in memory."""

import sqlite3
from collections.abc import Iterator


class IdSet:
    def __init__(self) -> None:
        # With no name, SQLite spills to a temporary file of its own.
        self._table = sqlite3.connect("")
        self._table.execute("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, node_id: str) -> bool:
        """False if it was there already."""
        return self._table.execute("INSERT OR IGNORE INTO ids VALUES (?)", (node_id,)).rowcount == 1

    def __contains__(self, node_id: str) -> bool:
        return self._table.execute("SELECT 1 FROM ids WHERE id = ?", (node_id,)).fetchone() is not None

    def pages(self, size: int) -> Iterator[list[str]]:
        rows = self._table.execute("SELECT id FROM ids ORDER BY id")
        while page := rows.fetchmany(size):
            yield [node_id for (node_id,) in page]

    def clear(self) -> None:
        self._table.execute("DELETE FROM ids")

    def close(self) -> None:
        self._table.close()
