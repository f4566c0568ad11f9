"""Writes a workspace to an archive."""

import asyncio
import shutil
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from citeloom_common.graph.schema import stored_version
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.vectors.store import VECTOR_FORMAT
from citeloom_tools.archive.container import pack
from citeloom_tools.archive.id_set import IdSet
from citeloom_tools.archive.manifest import ARCHIVE_FORMAT, ArchiveCounts, ArchiveRefused, EmbeddingModel, Manifest
from citeloom_tools.archive.snapshot import WorkspaceSnapshot, on_disk
from citeloom_tools.archive.verifier import verify

SPOOL_PREFIX = ".citeloom-export-"


class ExportReport(BaseModel):
    workspace: str
    checksum: str
    counts: ArchiveCounts
    # For how long the snapshot lock was held.
    still_seconds: float
    warnings: list[str]


async def export_to_file(stores: Stores, settings: Settings, name: str, path: Path) -> ExportReport:
    """The file appears whole or not at all, and only its owner can read it."""
    with on_disk(), tempfile.TemporaryDirectory(prefix=SPOOL_PREFIX, dir=path.parent) as folder:
        draft = Path(folder) / "archive"
        exported = await _export(stores, settings, name, draft)
        draft.replace(path)
    return exported


async def export_to_stream(stores: Stores, settings: Settings, name: str, target: IO[bytes]) -> ExportReport:
    """Nothing is sent until the archive is whole, so a slow reader never prolongs the snapshot lock."""
    with on_disk(), tempfile.TemporaryDirectory(prefix=SPOOL_PREFIX) as folder:
        draft = Path(folder) / "archive"
        exported = await _export(stores, settings, name, draft)
        await asyncio.to_thread(_send, draft, target)
    return exported


async def _export(stores: Stores, settings: Settings, name: str, draft: Path) -> ExportReport:
    with closing(IdSet()) as ids:
        snapshot = WorkspaceSnapshot(stores.workspace(name), draft.parent, ids)
        origin = await snapshot.take()
        exported_at = datetime.now(UTC)
        fingerprint = await stores.vectors.read_fingerprint()
        fingerprint = fingerprint if fingerprint and fingerprint.used else None
        await snapshot.copy_vectors(fingerprint, origin.generation)
    manifest = Manifest(
        format=ARCHIVE_FORMAT,
        schema_version=await stored_version(stores.graph),
        vector_format=fingerprint.format if fingerprint else VECTOR_FORMAT,
        release=version("citeloom"),
        exported_at=exported_at,
        workspace=origin,
        embedding=EmbeddingModel(model=fingerprint.model, probe=fingerprint.probe) if fingerprint else None,
        counts=snapshot.counts,
    )
    checksum = await asyncio.to_thread(pack, draft, manifest, snapshot.members)
    return ExportReport(
        workspace=name,
        checksum=checksum,
        counts=snapshot.counts,
        still_seconds=round(snapshot.locked_seconds, 2),
        warnings=_warnings(snapshot) + await asyncio.to_thread(_import_warnings, draft, settings),
    )


def _send(draft: Path, target: IO[bytes]) -> None:
    with draft.open("rb") as source:
        shutil.copyfileobj(source, target)
    target.flush()


def _warnings(snapshot: WorkspaceSnapshot) -> list[str]:
    warnings = [
        f"A stored file of {each} is gone, and so is not in the archive." for each in sorted(snapshot.missing_files)
    ]
    if snapshot.counts.erasures:
        warnings.append(
            "An erasure has not finished, so the archive holds some of what it removes. An import finishes it."
        )
    return warnings


def _import_warnings(draft: Path, settings: Settings) -> list[str]:
    """Verifies the new archive, so that a refusal is known at backup time and not at restore time."""
    try:
        with draft.open("rb") as source:
            verify(source, settings.max_archive_mb)
    except ArchiveRefused as refusal:
        return [f"An import would refuse it. {refusal.cause}"]
    return []
