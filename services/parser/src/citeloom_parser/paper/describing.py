"""Finds a paper's parts in a document that has been read."""

from citeloom_common.parsed import ParsedDocument


def describe_paper(document: ParsedDocument) -> None:
    """Fill in the sections, references and citations."""
