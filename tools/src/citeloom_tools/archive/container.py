"""The zip file: packing members with their checksums, and opening one only if every checksum holds."""

import hashlib
import os
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from citeloom_common.settings import MEGABYTE
from citeloom_domain.errors import CiteloomError
from citeloom_tools.archive.manifest import (
    EDGES,
    FILES,
    MANIFEST,
    MANIFEST_CHECKSUM,
    NODES,
    VECTORS,
    ArchiveRefused,
    Manifest,
    ZipMember,
    damaged,
    foreign,
    invalid,
    read_manifest,
)

# These are read whole. The first is enough for a million files.
LARGEST_MANIFEST, LONGEST_LINE = 256 * MEGABYTE, 32 * MEGABYTE
ZIP_SIGNATURE = b"PK\x03\x04"
# zipfile unpacks the other methods without a bound on memory.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# What zipfile raises for malformed input.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError)


def pack(target: Path, manifest: Manifest, members: Mapping[str, Path]) -> str:
    """Adds the members to the manifest, and returns its checksum. Each is deleted once packed, to free its space."""
    target.touch(0o600)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as container:
        for name, path in members.items():
            with path.open("rb") as content:
                manifest.members[name] = ZipMember(size=path.stat().st_size, sha256=_sha256(content))
            container.write(path, name)
            path.unlink()
        written = manifest.model_dump_json(indent=1).encode()
        container.writestr(MANIFEST, written)
        container.writestr(MANIFEST_CHECKSUM, _checksum_line(written))
    with target.open("rb") as packed:
        os.fsync(packed.fileno())
    return hashlib.sha256(written).hexdigest()


@dataclass(frozen=True)
class Archive:
    container: zipfile.ZipFile
    manifest: Manifest
    # The manifest's, which covers every member and so identifies the archive.
    checksum: str

    @property
    def file_names(self) -> list[str]:
        return sorted(name.removeprefix(FILES) for name in self.manifest.members if name.startswith(FILES))

    def open_file(self, name: str) -> IO[bytes]:
        return self.container.open(FILES + name)

    def lines(self, member: str) -> Iterator[bytes]:
        with self.container.open(member) as content:
            while line := content.readline(LONGEST_LINE):
                if not line.endswith(b"\n"):
                    raise invalid(f"a line of {member} is unfinished, or over {LONGEST_LINE // MEGABYTE} MB")
                yield line


@contextmanager
def open_seekable(path: Path | None, limit_mb: int) -> Iterator[IO[bytes]]:
    """With no path, standard input. An archive is read twice, so one from a pipe is kept in a temporary file."""
    with ExitStack() as stack:
        try:
            source: IO[bytes] = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            if not source.seekable():
                pipe, source = source, stack.enter_context(tempfile.TemporaryFile())
                while piece := pipe.read(MEGABYTE):
                    source.write(piece)
                    _require_within(source.tell(), limit_mb)
        except OSError as error:
            raise CiteloomError(f"The archive cannot be read: {error}", code="archive_unreadable") from error
        yield source


def open_archive(source: IO[bytes], limit_mb: int) -> Archive:
    """No member is ever unpacked to a path, so a hostile name cannot write outside a folder."""
    _require_within(source.seek(0, os.SEEK_END), limit_mb)
    container = _open_zip(source)
    entries = container.infolist()
    _require_within(sum(entry.file_size for entry in entries), limit_mb)
    if MANIFEST not in container.namelist():
        raise foreign(f"it has no {MANIFEST}")
    if any(entry.compress_type not in METHODS for entry in entries):
        raise damaged("a member is packed by another method than Deflate")
    written = _read_whole(container, MANIFEST)
    manifest = read_manifest(written)
    _check_names(container, manifest)
    if _read_whole(container, MANIFEST_CHECKSUM) != _checksum_line(written):
        raise damaged(f"the checksum of {MANIFEST} does not match")
    for name, member in manifest.members.items():
        with _unpacking(container, name) as content:
            if (container.getinfo(name).file_size, _sha256(content)) != (member.size, member.sha256):
                raise damaged(f"the checksum of {name} does not match")
    return Archive(container, manifest, hashlib.sha256(written).hexdigest())


def _require_within(size: int, limit_mb: int) -> None:
    if size > limit_mb * MEGABYTE:
        cause = f"The archive holds over {limit_mb} MB, packed or unpacked. CITELOOM_MAX_ARCHIVE_MB raises that limit."
        raise ArchiveRefused(cause, "archive_too_large")


def _open_zip(source: IO[bytes]) -> zipfile.ZipFile:
    source.seek(0)
    if not ZIP_SIGNATURE.startswith(source.read(len(ZIP_SIGNATURE))):
        raise foreign("it is no zip file")
    truncated = ArchiveRefused(
        "The archive is truncated: the list of members at its end is missing.", "archive_truncated"
    )
    try:
        container = zipfile.ZipFile(source)
    except ZIP_FAULTS:
        raise truncated from None
    # The list that was found is that of a zip within it, such as a Word file.
    if all(entry.header_offset for entry in container.infolist()):
        raise truncated
    return container


def _check_names(container: zipfile.ZipFile, manifest: Manifest) -> None:
    names = container.namelist()
    if absent := {NODES, EDGES, VECTORS, MANIFEST_CHECKSUM, *manifest.members}.difference(names):
        raise damaged(f"{min(absent)} is missing")
    if unlisted := set(names) - {MANIFEST, MANIFEST_CHECKSUM, *manifest.members}:
        raise damaged(f"{min(unlisted)} is not in its manifest")
    if len(set(names)) < len(names):
        raise damaged("two members have one name")


def _read_whole(container: zipfile.ZipFile, name: str) -> bytes:
    if container.getinfo(name).file_size > LARGEST_MANIFEST:
        raise invalid(f"{name} is over {LARGEST_MANIFEST // MEGABYTE} MB")
    with _unpacking(container, name) as content:
        return content.read(LARGEST_MANIFEST)


@contextmanager
def _unpacking(container: zipfile.ZipFile, name: str) -> Iterator[IO[bytes]]:
    try:
        with container.open(name) as content:
            yield content
    except ZIP_FAULTS as error:
        raise damaged(f"{name} cannot be unpacked ({error})") from None


def _sha256(content: IO[bytes]) -> str:
    checksum = hashlib.sha256()
    while piece := content.read(MEGABYTE):
        checksum.update(piece)
    return checksum.hexdigest()


def _checksum_line(manifest: bytes) -> bytes:
    """As `sha256sum` writes it."""
    return f"{hashlib.sha256(manifest).hexdigest()}  {MANIFEST}\n".encode()
