"""Finds a paper's parts in a document that has been read."""

from citeloom_domain.parsed import ParsedDocument
from citeloom_parser.paper.citations.parser import find_citations
from citeloom_parser.paper.header.abstract import find_abstract
from citeloom_parser.paper.header.typed import read_typed_header
from citeloom_parser.paper.references.parser import read_references
from citeloom_parser.paper.sections import find_sections


def describe_paper(document: ParsedDocument) -> None:
    """Fill in the references, citations, sections and abstract. The PDF reader has read the rest of its header."""
    read_references(document)
    if not document.lines:
        read_typed_header(document)
    document.header.abstract = find_abstract(document)
    document.sections = find_sections(document)
    document.citations = find_citations(document)
