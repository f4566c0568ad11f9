"""A file that a caller has sent, in a form or as a chat attachment."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from typing import IO

from citeloom_common.settings import MEGABYTE
from citeloom_query_api.base.problems import Problem

# Readers allow this much before a PDF's signature.
PDF_SIGNATURE_WITHIN = 1024
LONGEST_FILENAME = 255
READ_BYTES = MEGABYTE


@dataclass(frozen=True)
class Upload:
    filename: str
    content: IO[bytes]
    size: int
    sha256: str
    is_pdf: bool

    @classmethod
    def of(cls, filename: str, content: IO[bytes]) -> "Upload":
        """Reads the content from its start, and rewinds it."""
        head = content.read(PDF_SIGNATURE_WITHIN)
        checksum = hashlib.sha256(head)
        while piece := content.read(READ_BYTES):
            checksum.update(piece)
        size = content.tell()
        content.seek(0)
        return cls(clean_filename(filename), content, size, checksum.hexdigest(), b"%PDF-" in head)


def too_large(limit_mb: int) -> Problem:
    return Problem(413, "file_too_large", f"One upload may carry at most {limit_mb} MB (CITELOOM_MAX_UPLOAD_MB).")


def clean_filename(name: str) -> str:
    """The name without folders or control characters. One that is too long keeps its extension."""
    base = re.split(r"[/\\]", name)[-1]
    visible = "".join(c for c in unicodedata.normalize("NFC", base) if unicodedata.category(c) not in ("Cc", "Cs"))
    half = LONGEST_FILENAME // 2
    return (visible if len(visible) <= LONGEST_FILENAME else f"{visible[:half]}…{visible[-half:]}").strip() or "upload"
