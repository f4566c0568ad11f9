"""Validates a whole archive before any of it is written. Checksums catch damage, but not deliberate changes."""

import re
from collections.abc import Callable
from contextlib import closing
from typing import IO, TypeVar

from citeloom_common.bus.events import Event, Topic
from citeloom_domain.memory import keys
from citeloom_tools.archive import records
from citeloom_tools.archive.container import Archive, open_archive
from citeloom_tools.archive.id_set import IdSet
from citeloom_tools.archive.manifest import EDGES, FILES, NODES, VECTORS, ArchiveCounts, damaged, first_fault, invalid
from citeloom_tools.archive.records import ArchiveRecord, EdgeRecord, NodeRecord, VectorRecord

R = TypeVar("R", bound=ArchiveRecord)
# These become parts of NATS subjects and of objects' names.
JOB_ID = re.compile(r"\w{1,200}", re.ASCII)
FILE_NAME = re.compile(rf"{JOB_ID.pattern}/[0-9a-f]{{32}}", re.ASCII)
# Neo4j never forgets the name of a label, type or property, and has room for only 65,535 types.
MAX_NAMES = 5000


def verify(source: IO[bytes], limit_mb: int) -> Archive:
    archive = open_archive(source, limit_mb)
    with closing(IdSet()) as ids:
        _Verifier(archive, ids).run()
    return archive


class _Verifier:
    def __init__(self, archive: Archive, ids: IdSet) -> None:
        self._archive = archive
        self._ids = ids
        self._counts = ArchiveCounts(files=len(archive.file_names))
        self._unclaimed = set(archive.manifest.members) - {NODES, EDGES, VECTORS}
        self._names: set[str] = set()

    def run(self) -> None:
        self._read(NODES, NodeRecord, self._check_node)
        if self._unclaimed:
            raise invalid(f"{min(self._unclaimed)} is no document's file")
        self._read(EDGES, EdgeRecord, self._check_edge)
        self._read(VECTORS, VectorRecord, self._check_vector)
        if self._counts != self._archive.manifest.counts:
            raise damaged("it does not hold what its manifest counts")

    def _read(self, member: str, kind: type[R], check: Callable[[R], None]) -> None:
        for number, line in enumerate(self._archive.lines(member), 1):
            try:
                check(kind.model_validate_json(line))
            except ValueError as error:
                raise invalid(f"line {number} of {member}: {first_fault(error)}") from None

    def _check_node(self, node: NodeRecord) -> None:
        if reserved := records.INSTALL_LABELS.intersection(node.labels):
            raise ValueError(f"the label {min(reserved)} belongs to the install")
        if not self._ids.add(node.id):
            raise ValueError("two nodes have one id")
        self._check_names(node, node.labels, reserved={"workspace", "id"})
        self._check_files(node)
        if "Job" in node.labels:
            _check_job(node)
        if "Agenda" in node.labels:
            _check_schedule(node)
        records.count_node(self._counts, node.labels, node.properties)

    def _check_files(self, node: NodeRecord) -> None:
        for name in (str(node.properties[key]) for key in records.FILE_PROPERTIES if key in node.properties):
            if not (FILE_NAME.fullmatch(name) and name.startswith(f"{node.id}/")):
                raise ValueError("a file's name is not its document's")
            self._unclaimed.discard(FILES + name)

    def _check_edge(self, edge: EdgeRecord) -> None:
        if edge.start not in self._ids or edge.end not in self._ids:
            raise ValueError("an edge leads out of the workspace")
        self._check_names(edge, [edge.type], reserved={"workspace"})
        self._counts.edges += 1

    def _check_vector(self, vector: VectorRecord) -> None:
        embedding = self._archive.manifest.embedding
        if embedding is None or len(vector.floats()) != len(embedding.probe):
            raise ValueError("a vector is not of the manifest's model")
        if vector.source_id not in self._ids:
            raise ValueError("a vector has no source")
        self._counts.vectors += 1

    def _check_names(self, element: NodeRecord | EdgeRecord, kinds: list[str], reserved: set[str]) -> None:
        properties = {*element.properties, *(time.key for time in element.times)}
        if taken := properties & reserved:
            raise ValueError(f"the property {min(taken)} is set by the import")
        self._names.update(properties, kinds)
        if len(self._names) > MAX_NAMES:
            raise ValueError(f"there are over {MAX_NAMES} names of labels, types and properties")


def _check_job(node: NodeRecord) -> None:
    """One sweeper reads the jobs of every workspace, so a job that it cannot read would hold up all."""
    if not JOB_ID.fullmatch(node.id):
        raise ValueError("a job's id has more than letters, digits and _")
    fields = {name: node.properties.get(name) for name in ("topic", "generation", "run", "correlation_id")}
    if Event.model_validate(fields | {"workspace": "any", "source_id": node.id}).topic == Topic.WORKSPACE_DELETED:
        raise ValueError("a job would erase the workspace")


def _check_schedule(node: NodeRecord) -> None:
    """One consolidator reads the schedules of every workspace, so a malformed one would hold up all."""
    if "_" not in node.id or keys.owner_id(keys.owner_of(node.id)) != node.id:
        raise ValueError("a schedule has no owner's id")
