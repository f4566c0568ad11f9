"""Copies one moment of a workspace from the three stores into a folder.

Only the graph is read under the snapshot lock. Files never change, so they are copied before it is taken, and only
new ones under it. Vectors are copied afterwards, and an import reconciles them with the graph.
"""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeloom_common.bus.files import FileMissing
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_common.vectors.store import MEMORY_PARTS, MemoryPart, ModelFingerprint
from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_tools.archive import records
from citeloom_tools.archive.id_set import IdSet
from citeloom_tools.archive.manifest import EDGES, FILES, NODES, VECTORS, ArchiveCounts, SourceWorkspace
from citeloom_tools.archive.records import ERASURES, VectorRecord, as_line, rename_in_answer
from citeloom_tools.archive.snapshot_lock import no_workspace, with_snapshot_lock

QUERIES = queries_beside(__file__)
NODES_PER_READ, EDGES_PER_READ = 1000, 5000
# How long an erasure that is under way is given, so that the archive holds nothing of what it removes.
ERASURE_SECONDS, POLL_SECONDS = 30.0, 0.25
# Left out of the archive, since they describe this install's workers.
JOB_STATE, SCHEDULE_STATE = ("due_at",), ("lease", "leased_until")
TYPE_DECORATION = re.compile(r"LIST<|>| NOT NULL")


@contextmanager
def on_disk() -> Iterator[None]:
    """Within a transaction, a full disk would otherwise be reported as an outage of Neo4j."""
    try:
        yield
    except OSError as error:
        raise CiteloomError(f"The archive cannot be written: {error}", code="archive_unwritable") from error


class WorkspaceSnapshot:
    def __init__(self, workspace: Workspace, folder: Path, ids: IdSet) -> None:
        self._workspace = workspace
        self._folder = folder
        self._ids = ids
        self.counts = ArchiveCounts()
        # By their names in the archive.
        self.members: dict[str, Path] = {}
        # Documents whose stored file was gone.
        self.missing_files: set[str] = set()
        self.locked_seconds = 0.0
        self._owners: set[str] = set()
        self._being_erased: set[str] = set()

    async def take(self) -> SourceWorkspace:
        await self._read_workspace()
        await self._copy_present_files()
        await self._await_erasures()
        return await with_snapshot_lock(self._workspace.graph, self._copy_graph)

    async def copy_vectors(self, fingerprint: ModelFingerprint | None, generation: int) -> None:
        parts: list[tuple[str | None, MemoryPart | None]] = [(None, None)]
        parts += [(owner, part) for owner in sorted(self._owners - self._being_erased) for part in MEMORY_PARTS]
        with self._begin(VECTORS).open("wb") as lines:
            if fingerprint is None:
                return
            for owner, part in parts:
                async for page in self._workspace.vectors.of_part(owner, part).points(
                    fingerprint, up_to_generation=generation
                ):
                    points = [point for point in page if self._is_exported(point.payload.source_id)]
                    lines.writelines(as_line(VectorRecord.of(point, owner, part).model_dump()) for point in points)
                    self.counts.vectors += len(points)

    def _is_exported(self, source_id: str) -> bool:
        return source_id in self._ids and source_id not in self._being_erased

    async def _read_workspace(self) -> SourceWorkspace:
        if rows := await self._workspace.graph.read(QUERIES["read_workspace"]):
            return SourceWorkspace.model_validate(rows[0])
        raise no_workspace()

    async def _await_erasures(self) -> None:
        deadline = time.monotonic() + ERASURE_SECONDS
        while await self._workspace.graph.read(QUERIES["find_erasure"], topics=list(ERASURES)):
            if time.monotonic() >= deadline:
                return
            await asyncio.sleep(POLL_SECONDS)

    async def _copy_present_files(self) -> None:
        after = "doc_"
        while rows := await self._workspace.graph.read(QUERIES["list_files"], after=after, limit=NODES_PER_READ):
            for name in (name for row in rows for name in row["names"] if name):
                await self._copy_file(name)
            after = rows[-1]["id"]

    async def _copy_file(self, name: str) -> Path | None:
        path = self._folder / digest(name)
        if not path.exists():
            draft = self._folder / "draft"
            try:
                with draft.open("w+b") as file:
                    await self._workspace.files.copy_to(name, file)
            except FileMissing:
                return None
            draft.replace(path)
        return path

    async def _copy_graph(self) -> SourceWorkspace:
        started = time.monotonic()
        self.counts, self.members, self.missing_files = ArchiveCounts(), {}, set()
        self._owners, self._being_erased = {keys.LIBRARY}, set()
        self._ids.clear()
        with on_disk():
            await self._copy_nodes()
            await self._copy_edges()
        self.locked_seconds = time.monotonic() - started
        return await self._read_workspace()

    async def _copy_nodes(self) -> None:
        after = ""
        with self._begin(NODES).open("wb") as lines:
            while rows := await self._read_page("read_nodes", after=after, limit=NODES_PER_READ):
                for node in map(_node, rows):
                    lines.write(as_line(rename_in_answer(node, self._workspace.name, None)))
                    await self._note(node["id"], node["labels"], node["properties"])
                    after = node["id"]

    async def _note(self, node_id: str, labels: list[str], properties: Row) -> None:
        self._ids.add(node_id)
        records.count_node(self.counts, labels, properties)
        if "MemoryOwner" in labels:
            self._owners.add(keys.owner_of(node_id))
            if properties.get("erasing"):
                self._being_erased.add(keys.owner_of(node_id))
        elif properties.get("topic") in ERASURES:
            self._being_erased.add(node_id)
        else:
            for name in filter(None, map(properties.get, records.FILE_PROPERTIES)):
                await self._include_file(node_id, name)

    async def _include_file(self, node_id: str, name: str) -> None:
        if path := await self._copy_file(name):
            self.members[FILES + name] = path
            self.counts.files += 1
        else:
            self.missing_files.add(node_id)

    async def _copy_edges(self) -> None:
        with self._begin(EDGES).open("wb") as lines:
            for ids in self._ids.pages(NODES_PER_READ):
                after: str | None = ""
                while after is not None:
                    rows = await self._read_page("read_edges", ids=ids, after=after, limit=EDGES_PER_READ)
                    edges = [_edge(row) for row in rows if row["end"] in self._ids]
                    lines.writelines(map(as_line, edges))
                    self.counts.edges += len(edges)
                    after = rows[-1]["position"] if len(rows) == EDGES_PER_READ else None

    async def _read_page(self, name: str, **parameters: object) -> list[Row]:
        """A page comes as one row, since the driver's cost per row is far higher than its cost per value."""
        (row,) = await self._workspace.graph.read(QUERIES[name], **parameters)
        return list(row["page"])

    def _begin(self, member: str) -> Path:
        self.members[member] = self._folder / member
        return self.members[member]


def _node(row: Row) -> Row:
    labels = sorted(set(row["labels"]) - {"Item"})
    transient = (*(JOB_STATE if "Job" in labels else ()), *(SCHEDULE_STATE if "Agenda" in labels else ()))
    return {"id": row["properties"]["id"], "labels": labels} | _contents(row, {"workspace", "id", *transient})


def _edge(row: Row) -> Row:
    scoped = {"in_workspace": True} if "workspace" in row["properties"] else {}
    return {"start": row["start"], "type": row["type"], "end": row["end"]} | scoped | _contents(row, {"workspace"})


def _contents(row: Row, left_out: set[str]) -> Row:
    times = [
        {"key": key, "kind": TYPE_DECORATION.sub("", kind), "texts": texts, "is_list": kind.startswith("LIST")}
        for key, kind, texts in sorted(row["times"])
        if key not in left_out
    ]
    plain = sorted(row["properties"].keys() - left_out - {time["key"] for time in times})
    return {"properties": {key: row["properties"][key] for key in plain}} | ({"times": times} if times else {})
