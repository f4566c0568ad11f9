"""A file that a caller has sent, in a form or as a chat attachment."""

import re
import unicodedata
from dataclasses import dataclass
from typing import IO

from citeloom_query_api.base.problems import Problem

# Readers allow this much before a PDF's signature.
PDF_SIGNATURE_WITHIN = 1024
LONGEST_FILENAME = 255


@dataclass(frozen=True)
class Upload:
    filename: str
    content: IO[bytes]
    size: int
    sha256: str
    is_pdf: bool


def too_large(limit_mb: int) -> Problem:
    return Problem(413, "file_too_large", f"One upload may carry at most {limit_mb} MB (CITELOOM_MAX_UPLOAD_MB).")


def clean_filename(name: str) -> str:
    """The name without folders or control characters. One that is too long keeps its extension."""
    base = re.split(r"[/\\]", name)[-1]
    visible = "".join(c for c in unicodedata.normalize("NFC", base) if unicodedata.category(c) not in ("Cc", "Cs"))
    half = LONGEST_FILENAME // 2
    return (visible if len(visible) <= LONGEST_FILENAME else f"{visible[:half]}…{visible[-half:]}").strip() or "upload"
