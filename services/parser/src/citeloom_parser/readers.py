"""The entry point to every reader: a file goes in, and its text, structure and passages come out."""

from pathlib import Path

from citeloom_common.resources.tesseract import OcrOptions
from citeloom_domain.parsed import Format, ParsedDocument
from citeloom_domain.text.chunking import cut_passages
from citeloom_parser.formats import identify
from citeloom_parser.paper.citations.parser import find_citations
from citeloom_parser.paper.header.abstract import find_abstract
from citeloom_parser.paper.header.typed import read_typed_header
from citeloom_parser.paper.references.lists import read_references
from citeloom_parser.paper.sections import apply_stated_levels, find_sections


def read_file(path: Path, filename: str, *, max_pages: int, ocr: OcrOptions | None = None) -> ParsedDocument:
    """Read the file at `path`, which its owner calls `filename`. Raises `BadInput` if the file is at fault."""
    document = _read(path, identify(path, filename), max_pages, ocr)
    stated = document.sections
    _parse_structure(document)
    apply_stated_levels(document.sections, stated)
    document.passages = cut_passages(document)
    return document


def _read(path: Path, file_format: Format, max_pages: int, ocr: OcrOptions | None) -> ParsedDocument:
    """Each reader is imported on demand, since unstructured alone takes seconds and over 100 MB."""
    match file_format:
        case "pdf":
            from citeloom_parser.pdf.reader import read_pdf

            return read_pdf(path, max_pages=max_pages, ocr=ocr)
        case "docx":
            from citeloom_parser.markup.word import read_word

            return read_word(path)
        case "pptx":
            from citeloom_parser.markup.slides import read_slides

            return read_slides(path, max_pages=max_pages)
        case "html":
            from citeloom_parser.markup.html import read_html

            return read_html(path.read_bytes())
        case "markdown" | "text":
            from citeloom_parser.text.reader import read_text

            return read_text(path.read_bytes(), markdown=file_format == "markdown")


def _parse_structure(document: ParsedDocument) -> None:
    """Fill in the references, citations, sections and abstract. The PDF reader has read the rest of its header."""
    read_references(document)
    if not document.lines:
        read_typed_header(document)
    document.header.abstract = find_abstract(document)
    document.sections = find_sections(document)
    document.citations = find_citations(document)
