"""A workspace while it is imported: hidden from callers and workers, and written by one import at a time.

Its node counts the rows that have been written, in the transaction that writes them. So an import that is run again
goes on from there, and writes nothing twice.
"""

import uuid
from typing import Any

from citeloom_common.bus.events import Event
from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Query, Row, Transaction, queries_beside
from citeloom_common.stores import Workspace
from citeloom_tools.archive.container import Archive
from citeloom_tools.archive.manifest import ArchiveRefused, SourceWorkspace

QUERIES = queries_beside(__file__)


class Staging:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._importer = uuid.uuid4().hex

    async def claim(self, archive: Archive) -> int | None:
        """How many rows an earlier import of this archive has written, or None if one has finished."""

        async def claim(transaction: Transaction) -> int | None:
            state = await transaction.one(QUERIES["lock_workspace"])
            if state["imported"] == archive.checksum and not state["erasing"]:
                return None
            if state["importing"] != archive.checksum or state["erasing"]:
                self._require_empty(state)
                generation = archive.manifest.workspace.generation
                await transaction.rows(QUERIES["begin_import"], checksum=archive.checksum, generation=generation)
            return int((await transaction.one(QUERIES["take_over"], importer=self._importer))["progress"])

        return await self.workspace.graph.atomically(claim)

    def _require_empty(self, state: Row) -> None:
        name = self.workspace.name
        if state["erasing"]:
            raise ArchiveRefused(
                f"The workspace {name} is still being erased. Try again when it is gone.", "erasure_pending"
            )
        if state["importing"]:
            cause = f"The import of another archive into {name} is unfinished. Finish that, or delete the workspace."
            raise ArchiveRefused(cause, "import_unfinished")
        if state["is_taken"]:
            cause = f"The workspace {name} holds other content. Give another name with -w, or delete it first."
            raise ArchiveRefused(cause, "workspace_not_empty")

    async def write(self, query: Query, count: int, /, **parameters: Any) -> list[Row]:
        """Runs one statement, and advances the import's progress by `count` rows."""
        self.workspace.disk.require_room()

        async def fenced(transaction: Transaction) -> list[Row]:
            if not await transaction.rows(QUERIES["advance"], importer=self._importer, rows=count):
                raise Superseded("The workspace was deleted during the import, or another import has taken it over.")
            return await transaction.rows(query, **parameters)

        return await self.workspace.graph.atomically(fenced)

    async def is_deleted(self) -> bool:
        return await self.workspace.graph.first(QUERIES["find_undeleted"]) is None

    async def upgraded_to(self) -> int:
        return int((await self.workspace.graph.one(QUERIES["read_upgrade"]))["version"])

    async def note_upgrade(self, version: int) -> None:
        await self.write(QUERIES["note_upgrade"], 0, version=version)

    async def open(self, origin: SourceWorkspace) -> list[Event]:
        """Returns the events that its unfinished jobs wait for."""
        fields = {"created_at": origin.created_at.isoformat(), "is_gold": origin.is_gold}
        return [Event.model_validate(row["event"]) for row in await self.write(QUERIES["open_workspace"], 0, **fields)]
