"""An archive's manifest, the names of its members, and the errors that refuse one."""

import json
from typing import Annotated, Final, Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from citeloom_common.graph.schema import known_migrations
from citeloom_common.vectors.store import VECTOR_FORMAT, ModelFingerprint
from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import WORKSPACE_NAME

KIND: Final = "citeloom-workspace"
ARCHIVE_FORMAT = 1
MANIFEST, MANIFEST_CHECKSUM = "manifest.json", "manifest.sha256"
NODES, EDGES, VECTORS = "nodes.jsonl", "edges.jsonl", "vectors.jsonl"
FILES = "files/"
# Leaves room for later generations within Neo4j's 64-bit integers.
Generation = Annotated[int, Field(ge=0, lt=2**62)]


class ArchiveRefused(CiteloomError):
    """The archive cannot be imported, and nothing has been written."""

    def __init__(self, cause: str, code: str) -> None:
        super().__init__(f"{cause} Nothing was imported.", code=code)
        self.cause = cause


def damaged(cause: str) -> ArchiveRefused:
    return ArchiveRefused(f"The archive is damaged or has been altered: {cause}.", "archive_damaged")


def foreign(cause: str) -> ArchiveRefused:
    return ArchiveRefused(f"This is not a Citeloom archive: {cause}.", "archive_foreign")


def invalid(cause: str) -> ArchiveRefused:
    return ArchiveRefused(f"The archive's content is invalid: {cause}.", "archive_invalid")


def first_fault(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")


class SourceWorkspace(BaseModel):
    """The workspace's own node."""

    name: str = Field(pattern=WORKSPACE_NAME)
    created_at: AwareDatetime
    generation: Generation
    is_gold: bool


class EmbeddingModel(BaseModel):
    """The index's fingerprint, without the fields that belong to one install."""

    model: str
    probe: list[Annotated[float, Field(allow_inf_nan=False)]] = Field(min_length=1)

    def as_fingerprint(self) -> ModelFingerprint:
        return ModelFingerprint(model=self.model, probe=self.probe)


class ArchiveCounts(BaseModel):
    nodes: int = 0
    edges: int = 0
    files: int = 0
    vectors: int = 0
    documents: int = 0
    episodes: int = 0
    # Jobs that go on after the import, and those of them that are erasures.
    unfinished: int = 0
    erasures: int = 0


class ZipMember(BaseModel):
    size: int
    sha256: str


class Manifest(BaseModel):
    kind: Literal["citeloom-workspace"] = KIND
    format: int = Field(ge=1)
    schema_version: int = Field(ge=1)
    vector_format: int = Field(ge=1)
    release: str
    exported_at: AwareDatetime
    workspace: SourceWorkspace
    embedding: EmbeddingModel | None
    counts: ArchiveCounts
    members: dict[str, ZipMember] = {}


def read_manifest(content: bytes) -> Manifest:
    """The versions are looked at first, since a newer release may lay the rest out differently."""
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        raise foreign(f"its {MANIFEST} is not JSON") from None
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise foreign(f"its {MANIFEST} is of another kind")
    known = {"format": ARCHIVE_FORMAT, "schema_version": max(known_migrations()), "vector_format": VECTOR_FORMAT}
    for name, highest in known.items():
        if isinstance(version := fields.get(name), int) and version > highest:
            cause = f"The archive has {name} {version}, and this release knows up to {highest}. Upgrade Citeloom."
            raise ArchiveRefused(cause, "archive_too_new")
    try:
        return Manifest.model_validate_json(content, strict=True)
    except ValidationError as error:
        raise damaged(f"{MANIFEST}: {first_fault(error)}") from None
