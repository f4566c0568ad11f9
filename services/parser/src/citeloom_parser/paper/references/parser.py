"""Reading a document's references, and marking the blocks that hold them."""

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.parsed.paper import Reference
from citeloom_parser.paper.references.authors import usual_order
from citeloom_parser.paper.references.fields import read_reference
from citeloom_parser.paper.references.lines import extent_of
from citeloom_parser.paper.references.lists import ListFinder


def read_references(document: ParsedDocument) -> None:
    finder = ListFinder(document)
    references: list[Reference] = []
    listed: set[int] = set()
    for entries in finder.find():
        texts = [finder.text_of(entry) for entry in entries]
        order = usual_order(texts)
        for entry, text in zip(entries, texts, strict=True):
            previous = references[-1].authors if references else []
            references.append(read_reference(text, extent_of(document.text, entry.lines), entry.label, order, previous))
            listed.update(line.block for line in entry.lines)
    document.references = references
    if references:
        _mark_blocks(document, listed)


def _mark_blocks(document: ParsedDocument, listed: set[int]) -> None:
    """The layout knows a list only by its heading, and may have taken some of its lines for a table."""
    for index, block in enumerate(document.blocks):
        if index in listed:
            document.blocks[index] = block._replace(kind="reference")
        elif block.kind == "reference":
            document.blocks[index] = block._replace(kind="paragraph")
    document.tables = [
        table for table in document.tables if not (table.cells and document.block_at(table.cells[0].start) in listed)
    ]
