"""The ZIP archive that a Word or PowerPoint file is, and what can be wrong with it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeloom_common.settings import MEGABYTE
from citeloom_domain.errors import BadInput

# Office's XML packs about 20 to 1, and its pictures not at all.
_MAX_RATIO = 100
_HARMLESS_BYTES = 32 * MEGABYTE
_MAX_PARTS = 50_000
_ENCRYPTED_FLAG = 0x1


def check_archive(path: Path) -> None:
    """Goes by the sizes that the archive declares, since `zipfile` never unpacks more than those."""
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
    if any(part.flag_bits & _ENCRYPTED_FLAG for part in parts):
        raise password_needed()
    unpacked = sum(part.file_size for part in parts)
    inflated = sum(part.file_size for part in parts if part.file_size > _MAX_RATIO * part.compress_size)
    # Parts can also share their packed bytes, which shows only in the total.
    excess = unpacked - _MAX_RATIO * path.stat().st_size
    if len(parts) > _MAX_PARTS or max(inflated, excess) > _HARMLESS_BYTES:
        size = f"{unpacked // MEGABYTE:,} MB in {len(parts):,} parts"
        raise BadInput(f"The file would unpack to {size}, far more than a document of its size.", code="zip_bomb")


def password_needed() -> BadInput:
    message = "The file is encrypted and needs a password. Add a copy that is saved without one."
    return BadInput(message, code="password_protected")


@contextmanager
def reporting_corruption(what: str) -> Iterator[None]:
    """A part that is missing raises KeyError, and one that is not XML a kind of SyntaxError."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, SyntaxError, ValueError, NotImplementedError) as error:
        message = f"The {what} is corrupt, or is a template or in the Strict format. Open it, and save it again."
        raise BadInput(message, code="corrupt_file") from error
