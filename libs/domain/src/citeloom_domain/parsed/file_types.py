"""The kinds of file that the parser reads, by their usual extensions."""

from typing import Literal

Format = Literal["pdf", "docx", "pptx", "html", "markdown", "text"]

EXTENSIONS: dict[Format, tuple[str, ...]] = {
    "pdf": (".pdf",),
    "docx": (".docx",),
    "pptx": (".pptx",),
    "html": (".html", ".htm", ".xhtml"),
    "markdown": (".md", ".markdown"),
    "text": (".txt", ".text"),
}
READABLE_EXTENSIONS = tuple(extension for extensions in EXTENSIONS.values() for extension in extensions)
