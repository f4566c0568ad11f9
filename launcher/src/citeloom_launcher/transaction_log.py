"""Cuts a torn tail off the local Neo4j's transaction log before it starts, and refuses any other damage.

A write that meets a full disk leaves part of a transaction, often followed by a second try at the same bytes. Neo4j
then never starts, or runs out of memory as it reads them. Its own switch for cutting the log would also cut at damage
in the middle, and so drop acknowledged work. The layout is that of the locked release, Neo4j 5.26.
"""

import re
import struct
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from google_crc32c import extend as extend_crc

from citeloom_common.errors import CannotStart

LOG_NAME, CHECKPOINT_NAME = "neostore.transaction.db", "checkpoint"
CUT_FOLDER = "cut"
HEADER_BYTES = 128
# An entry begins with the kernel's version and its type.
START, COMMIT = b"\x14\x01", b"\x14\x05"
# The time, and the last transaction that had committed when this one began.
START_ENTRY = struct.Struct("<2xqq")
# The transaction's id, the time, and a CRC-32C of all from the start entry on.
COMMIT_ENTRY = struct.Struct("<2xqqI")
# The log file and offset from which recovery reads, the last transaction before it, and a CRC-32C of the record.
CHECKPOINT = struct.Struct("<18xqq72xq114xI")
CRC_BYTES = 4
# A new store's, before any transaction.
FIRST_ID = 1


class Position(NamedTuple):
    version: int
    offset: int
    last_id: int


def repair_logs(home: Path) -> list[Path]:
    """Returns a copy of each piece that was cut. None holds acknowledged work, as that is synced."""
    folders = sorted(folder for folder in (home / "data" / "transactions").glob("*") if folder.is_dir())
    # Every log is checked before any is changed.
    tails = [tail for folder in folders for tail in _torn_tails(folder)]
    return [_cut(path, offset, home / CUT_FOLDER) for path, offset in tails]


def _torn_tails(folder: Path) -> list[tuple[Path, int]]:
    logs = _by_version(folder, LOG_NAME)
    if not logs:
        return []
    checkpoint, tails = _last_checkpoint(folder)
    if checkpoint is None and min(logs) > 0:
        raise _damaged(folder, "it has no checkpoint that can be read")
    version, offset, last_id = checkpoint or Position(0, HEADER_BYTES, FIRST_ID)
    for number in range(version, max(version, *logs) + 1):
        if number not in logs:
            raise _damaged(folder / f"{LOG_NAME}.{number}", "the file is missing")
        path, data = logs[number], logs[number].read_bytes()
        is_last = not any(later.stat().st_size > HEADER_BYTES for each, later in logs.items() if each > number)
        if len(data) < offset and (offset > HEADER_BYTES or not is_last):
            raise _damaged(path, f"it ends at byte {len(data)}, before work that was committed")
        offset, last_id = _whole_until(data, offset, last_id)
        if data[offset:].strip(b"\0"):
            if not is_last or _has_later_work(data, offset, last_id):
                raise _damaged(path, f"the transaction at byte {offset} cannot be read, and committed ones follow it")
            tails.append((path, offset))
        offset = HEADER_BYTES
    return tails


def _last_checkpoint(folder: Path) -> tuple[Position | None, list[tuple[Path, int]]]:
    """With its file's torn tail, if any. Recovery from an earlier checkpoint only takes longer."""
    last, tails = None, []
    for path in _by_version(folder, CHECKPOINT_NAME).values():
        data, whole = path.read_bytes(), HEADER_BYTES
        for start in range(HEADER_BYTES, len(data) - CHECKPOINT.size + 1, CHECKPOINT.size):
            *position, crc = CHECKPOINT.unpack_from(data, start)
            if extend_crc(0, data[start : start + CHECKPOINT.size - CRC_BYTES]) == crc:
                last, whole = Position(*position), start + CHECKPOINT.size
        tails = [(path, whole)] if data[whole:].strip(b"\0") else []
    return last, tails


def _whole_until(data: bytes, offset: int, last_id: int) -> tuple[int, int]:
    """Where the run of whole transactions ends, and the id of its last."""
    while (found := _transaction_at(data, offset)) and found[1] == last_id + 1:
        offset, last_id = found
    return offset, last_id


def _transaction_at(data: bytes, start: int) -> tuple[int, int] | None:
    """Its end and its id. The commands have no length, so it ends at the first commit entry whose checksum fits."""
    if not data.startswith(START, start):
        return None
    crc, summed, commit = 0, start, start
    while 0 < (commit := data.find(COMMIT, commit + 1)) <= len(data) - COMMIT_ENTRY.size:
        end = commit + COMMIT_ENTRY.size
        crc, summed = extend_crc(crc, data[summed : end - CRC_BYTES]), end - CRC_BYTES
        transaction_id, _, stored_crc = COMMIT_ENTRY.unpack_from(data, commit)
        if crc == stored_crc:
            return end, transaction_id
    return None


def _has_later_work(data: bytes, offset: int, last_id: int) -> bool:
    """Whether some transaction began after the unreadable one had committed, which a torn one never did."""
    for match in re.compile(re.escape(START)).finditer(data, offset + 1, len(data) - START_ENTRY.size):
        _, had_committed = START_ENTRY.unpack_from(data, match.start())
        if last_id < had_committed < last_id + len(data) and _transaction_at(data, match.start()):
            return True
    return False


def _cut(path: Path, offset: int, copies: Path) -> Path:
    copy = copies / f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{path.parent.name}-{path.name}-from-{offset}"
    copies.mkdir(exist_ok=True)
    with path.open("r+b") as file:
        file.seek(offset)
        copy.write_bytes(file.read())
        file.truncate(offset)
    return copy


def _by_version(folder: Path, name: str) -> dict[int, Path]:
    numbered = ((path.suffix[1:], path) for path in folder.glob(f"{name}.*"))
    return dict(sorted((int(number), path) for number, path in numbered if number.isdecimal()))


def _damaged(path: Path, cause: str) -> CannotStart:
    message = f"Neo4j's transaction log {path} is damaged: {cause}. Nothing was changed. Restore a backup."
    return CannotStart(message, code="store_damaged")
