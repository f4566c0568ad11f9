"""Reading a text file that a user has saved."""

from pathlib import Path

from citeloom_common.settings import MEGABYTE
from citeloom_domain.errors import BadInput
from citeloom_domain.text.encodings import decode, looks_like_text

HEAD_BYTES = 4096


def read_text(path: Path, most_mb: int) -> str:
    """In any encoding that the parser reads, and with its lines ended by \\n."""
    try:
        with path.open("rb") as file:
            data = file.read(most_mb * MEGABYTE + 1)
    except OSError as error:
        raise BadInput(f"{error.strerror}.", code="unreadable_file") from None
    if len(data) > most_mb * MEGABYTE:
        raise BadInput(f"It has more than {most_mb} MB. Split it.", code="file_too_large")
    if not looks_like_text(data[:HEAD_BYTES]):
        raise BadInput("It is not text. If it is compressed, unpack it first.", code="corrupt_file")
    # Files that were joined have a byte order mark within.
    return decode(data).replace("\n\ufeff", "\n").replace("\r\n", "\n").replace("\r", "\n")
