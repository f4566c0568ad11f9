"""The way in to every reader: a file goes in, and its text, structure and passages come out."""

from pathlib import Path

from citeloom_common.parsed import ParsedDocument
from citeloom_parser.chunking import cut_passages
from citeloom_parser.formats import identify
from citeloom_parser.paper.describing import describe_paper


def read_file(path: Path, filename: str, *, max_pages: int) -> ParsedDocument:
    """Read the file at `path`, which its owner calls `filename`. Raises `BadInput` if the file is at fault."""
    file_format = identify(path, filename)
    # Each reader is imported on demand, since a process reads one file and pays for every import.
    if file_format == "pdf":
        from citeloom_parser.pdf.reader import read_pdf

        document = read_pdf(path, max_pages=max_pages)
    else:
        from citeloom_parser.text.reader import read_text

        document = read_text(path.read_bytes(), markdown=file_format == "markdown")
    describe_paper(document)
    document.passages = cut_passages(document)
    return document
