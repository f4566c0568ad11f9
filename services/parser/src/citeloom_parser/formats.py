"""What a file really is, judged by its content and checked against its name."""

import re
import zipfile
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from citeloom_common.errors import BadInput
from citeloom_parser.text.encodings import looks_like_text

Format = Literal["pdf", "text", "markdown"]


class Content(NamedTuple):
    description: str
    extensions: tuple[str, ...]


PDF = Content("a PDF", (".pdf",))
MARKDOWN_EXTENSIONS = (".md", ".markdown")
TEXT = Content("plain text", (".txt", ".text", *MARKDOWN_EXTENSIONS))
HTML = Content("an HTML page", (".html", ".htm", ".xhtml"))
ZIP = Content("a ZIP archive", (".zip", ".epub", ".odt", ".odp", ".ods"))
BINARY = Content("binary data", ())
_OFFICE_FOLDERS = {
    "word": Content("a Word document", (".docx",)),
    "ppt": Content("a PowerPoint presentation", (".pptx",)),
    "xl": Content("an Excel workbook", (".xlsx",)),
}
_SIGNATURES: dict[bytes | tuple[bytes, ...], Content] = {
    b"\x89PNG": Content("a PNG image", (".png",)),
    b"\xff\xd8\xff": Content("a JPEG image", (".jpg", ".jpeg")),
    (b"GIF87a", b"GIF89a"): Content("a GIF image", (".gif",)),
    (b"II*\x00", b"MM\x00*"): Content("a TIFF image", (".tif", ".tiff")),
    b"\x1f\x8b": Content("a gzip archive", (".gz", ".tgz")),
    b"\xd0\xcf\x11\xe0": Content("an old or encrypted Office file", (".doc", ".ppt", ".xls")),
    b"%!PS": Content("a PostScript file", (".ps", ".eps")),
    b"{\\rtf": Content("an RTF document", (".rtf",)),
}
_KNOWN_EXTENSIONS = {
    extension
    for content in (PDF, TEXT, HTML, ZIP, *_OFFICE_FOLDERS.values(), *_SIGNATURES.values())
    for extension in content.extensions
}
_HEAD_BYTES = 8192
# PDF viewers accept a header anywhere in the first kilobyte.
_PDF_HEADER = re.compile(rb"(.{0,1024}?)%PDF-\d", re.DOTALL)
_PDF_OBJECT = re.compile(rb"\d\s+\d+\s+obj\b")
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml[^>]*>|<!--(?>.*?-->))*+<(?:!doctype html|html|head|body)\b",
    re.IGNORECASE | re.DOTALL,
)


def identify(path: Path, filename: str) -> Format:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if len(head) < _HEAD_BYTES and not head.strip():
        raise BadInput("The file is empty.", code="empty_file")
    extension = PurePosixPath(filename.strip()).suffix.lower()
    content = _sniff(path, head, extension)
    if content in (TEXT, HTML) and extension in TEXT.extensions:
        return "markdown" if extension in MARKDOWN_EXTENSIONS else "text"
    if extension in _KNOWN_EXTENSIONS and extension not in content.extensions:
        raise BadInput(_mislabelled(content, extension), code="mislabelled_file")
    if content is PDF:
        return "pdf"
    if content is TEXT and not extension:
        return "text"
    what = f"a {extension} file" if content is TEXT else content.description
    raise BadInput(
        f"The file is {what}, which cannot be read. The supported types are PDF, plain text (.txt) and Markdown (.md).",
        code="unsupported_type",
    )


def _mislabelled(content: Content, extension: str) -> str:
    cause = f"The file is named {extension} but is {content.description}."
    if content is HTML:
        return f"{cause} A download may have saved an error or sign-in page in its place."
    return f"{cause} Rename it to {content.extensions[0]}." if content in (PDF, TEXT) else cause


def _sniff(path: Path, head: bytes, extension: str) -> Content:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_content(path)
    for signature, content in _SIGNATURES.items():
        if head.startswith(signature):
            return content
    header = _PDF_HEADER.match(head)
    # Notes may mention the header, so one that comes late needs more evidence.
    if header and (not header[1] or extension == ".pdf" or _PDF_OBJECT.search(head)):
        return PDF
    if _HTML_START.match(head):
        return HTML
    return TEXT if looks_like_text(head) else BINARY


def _zip_content(path: Path) -> Content:
    try:
        with zipfile.ZipFile(path) as archive:
            folders = {name.partition("/")[0] for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        return ZIP
    return next((content for folder, content in _OFFICE_FOLDERS.items() if folder in folders), ZIP)
