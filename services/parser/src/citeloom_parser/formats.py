"""A file's type, detected from its content and checked against its extension."""

import mmap
import re
import zipfile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from citeloom_domain.errors import BadInput
from citeloom_domain.parsed import EXTENSIONS, READABLE_EXTENSIONS, Format
from citeloom_domain.text.encodings import looks_like_text, opening_text
from citeloom_parser.markup.archive import password_needed


class FileType(NamedTuple):
    description: str
    extensions: tuple[str, ...]
    format: Format | None = None


PDF = FileType("a PDF", EXTENSIONS["pdf"], "pdf")
TEXT = FileType("plain text", EXTENSIONS["text"] + EXTENSIONS["markdown"], "text")
HTML = FileType("an HTML page", EXTENSIONS["html"], "html")
ZIP = FileType("a ZIP archive", (".zip", ".epub", ".odt", ".odp", ".ods"))
OLD_OFFICE = FileType("in the format of Office 97-2003", (".doc", ".ppt", ".xls"))
BINARY = FileType("binary data", ())
_OFFICE_FOLDERS = {
    "word": FileType("a Word document", EXTENSIONS["docx"], "docx"),
    "ppt": FileType("a PowerPoint presentation", EXTENSIONS["pptx"], "pptx"),
    "xl": FileType("an Excel workbook", (".xlsx",)),
}
_SIGNATURES: dict[bytes | tuple[bytes, ...], FileType] = {
    b"\x89PNG": FileType("a PNG image", (".png",)),
    b"\xff\xd8\xff": FileType("a JPEG image", (".jpg", ".jpeg")),
    (b"GIF87a", b"GIF89a"): FileType("a GIF image", (".gif",)),
    (b"II*\x00", b"MM\x00*"): FileType("a TIFF image", (".tif", ".tiff")),
    b"\x1f\x8b": FileType("a gzip archive", (".gz", ".tgz")),
    b"\xd0\xcf\x11\xe0": OLD_OFFICE,
    b"%!PS": FileType("a PostScript file", (".ps", ".eps")),
    b"{\\rtf": FileType("an RTF document", (".rtf",)),
}
_KNOWN_EXTENSIONS = {
    extension
    for content in (PDF, TEXT, HTML, ZIP, *_OFFICE_FOLDERS.values(), *_SIGNATURES.values())
    for extension in content.extensions
}
_HEAD_BYTES = 8192
_OLD_OFFICE_ADVICE = " Open it, and save it as .docx or .pptx."
# Office wraps a document that has a password in its old container, as a stream of this name.
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
# PDF viewers accept a header anywhere in the first kilobyte.
_PDF_HEADER = re.compile(rb"(.{0,1024}?)%PDF-\d", re.DOTALL)
_PDF_OBJECT = re.compile(rb"\d\s+\d+\s+obj\b")
_HTML_START = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--(?>.*?-->))*+<(?:!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)


def identify(path: Path, filename: str) -> Format:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if len(head) < _HEAD_BYTES and not head.strip():
        raise BadInput("The file is empty.", code="empty_file")
    extension = PurePosixPath(filename.strip()).suffix.lower()
    content = _sniff(path, head, extension)
    named = next((name for name, extensions in EXTENSIONS.items() if extension in extensions), None)
    # A fragment of HTML looks like text, and notes may open with some HTML.
    if content in (TEXT, HTML) and named in ("text", "markdown", "html"):
        return named
    if extension in _KNOWN_EXTENSIONS and extension not in content.extensions:
        raise BadInput(_mislabelled(content, extension), code="mislabelled_file")
    if content.format and (content is not TEXT or not extension):
        return content.format
    what = f"a {extension} file" if content is TEXT else content.description
    message = f"The file is {what}, which cannot be read. The supported types are {', '.join(READABLE_EXTENSIONS)}."
    raise BadInput(message + _OLD_OFFICE_ADVICE * (content is OLD_OFFICE), code="unsupported_type")


def _mislabelled(content: FileType, extension: str) -> str:
    cause = f"The file is named {extension} but is {content.description}."
    if content is HTML:
        return f"{cause} A download may have saved an error or sign-in page in its place."
    if content is OLD_OFFICE:
        return cause + _OLD_OFFICE_ADVICE
    return f"{cause} Rename it to {content.extensions[0]}." if content.format else cause


def _sniff(path: Path, head: bytes, extension: str) -> FileType:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_content(path, extension)
    for signature, content in _SIGNATURES.items():
        if head.startswith(signature):
            if content is OLD_OFFICE and _holds(path, _ENCRYPTED_STREAM):
                raise password_needed()
            return content
    header = _PDF_HEADER.match(head)
    # A text file may mention "%PDF-", so a header after the first byte needs more evidence.
    if header and (not header[1] or extension == ".pdf" or _PDF_OBJECT.search(head)):
        return PDF
    if _HTML_START.match(opening_text(head)):
        return HTML
    return TEXT if looks_like_text(head) else BINARY


def _holds(path: Path, wanted: bytes) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(wanted) >= 0


def _zip_content(path: Path, extension: str) -> FileType:
    try:
        with zipfile.ZipFile(path) as archive:
            folders = {name.partition("/")[0] for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        if extension not in EXTENSIONS["docx"] + EXTENSIONS["pptx"]:
            return ZIP
        # An archive lists its parts at its very end.
        if zipfile.is_zipfile(path):
            raise BadInput("The file is corrupt: the list of its parts is damaged.", code="corrupt_file") from error
        message = "The file is truncated: it is cut off before its end. Download it again."
        raise BadInput(message, code="truncated_file") from error
    return next((content for folder, content in _OFFICE_FOLDERS.items() if folder in folders), ZIP)
