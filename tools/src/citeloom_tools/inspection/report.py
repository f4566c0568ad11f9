"""What was read from a file, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len

from citeloom_domain.grouping import grouped_by
from citeloom_domain.parsed import Block, Cell, Extent, ParsedDocument, Passage, Reference, Table

_INDENT = "  "
# A place in a grid that a cell to the left, or above, spans.
_FROM_LEFT, _FROM_ABOVE = "<", "^"
_MAX_ALIGNED_WIDTH = 40


def section(title: str, lines: Iterable[str]) -> list[str]:
    """Nothing, if there are no lines."""
    indented = [_INDENT + line for line in lines]
    return [title, *indented, ""] if indented else []


def aligned(rows: list[list[str]]) -> list[list[str]]:
    """Each text padded to its column's width on a terminal. A very long one overhangs, and is never cut."""
    widths = [min(max(map(cell_len, column)), _MAX_ALIGNED_WIDTH) for column in zip(*rows, strict=True)]
    return [[text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)] for row in rows]


@dataclass(frozen=True)
class DocumentReport:
    document: ParsedDocument
    pages: frozenset[int]

    def overview(self) -> list[str]:
        return [
            *section("Header", self._header()),
            *section("Sections", self._sections()),
            *section("References", self._references()),
            *section("Tables", self._tables()),
        ]

    def blocks(self) -> list[str]:
        numbered = enumerate(self.document.blocks)
        return section("Blocks", self._stretches((f"{n} {kind}", (start, end)) for n, (kind, start, end) in numbered))

    def chunks(self) -> list[str]:
        labelled = (
            (f"{number} {kind}" + f" under “{heading}”" * bool(heading), (start, end))
            for number, (kind, start, end, heading) in enumerate(self.document.passages)
        )
        return section("Chunks", self._stretches(labelled))

    def warnings(self) -> list[str]:
        return section("Warnings", (f"{notice.code}: {notice.message}" for notice in self.document.warnings))

    def _header(self) -> Iterator[str]:
        document, header = self.document, self.document.header
        counts = {"page": document.page_count, "block": len(document.blocks), "chunk": len(document.passages)}
        sizes = (f"{count:,} {name}{'s' * (count != 1)}" for name, count in counts.items())
        authors = ["; ".join([author.name, *author.affiliations]) for author in header.authors]
        fields = [
            ("Read as", ", ".join([document.reader, *sizes])),
            ("Title", document.title),
            *(("Author", author) for author in authors),
            ("Date", header.date or document.year),
            ("Venue", header.venue),
            ("DOI", header.doi),
            ("arXiv", header.arxiv_id),
            ("Abstract", header.abstract and self._quote(header.abstract)),
        ]
        return (f"{name:<9} {value}" for name, value in fields if value)

    def _sections(self) -> Iterator[str]:
        for part in self.document.sections:
            if self.shows((part.start, part.end)):
                name = " ".join(filter(None, [part.number, part.title, "[appendix]" * part.appendix]))
                yield f"{_INDENT * (part.level - 1)}{name}  ({self._page(part.start)})"

    def _references(self) -> Iterator[str]:
        """Those that are printed or cited on the chosen pages."""
        shown = (citation for citation in self.document.citations if self.shows((citation.start, citation.end)))
        citing = grouped_by(shown, lambda citation: citation.reference)
        for index, entry in enumerate(self.document.references):
            if citing[index] or self.shows((entry.start, entry.end)):
                yield f"[{entry.label or index + 1}] {_fields(entry) or self._quote((entry.start, entry.end))}"
                for citation in {citation.sentence: citation for citation in citing[index]}.values():
                    yield f"{_INDENT * 2}{self._page(citation.start)}: {self._quote(citation.sentence)}"

    def _tables(self) -> Iterator[str]:
        for table in self.document.tables:
            if table.page in self.pages:
                captions = " ".join(self._quote(extent) for extent in (table.caption, table.subcaption) if extent)
                yield f"p. {table.page}: {captions or 'No caption'}"
                yield from (_INDENT + line for line in grid_lines(table))

    def _stretches(self, labelled: Iterable[tuple[str, Extent]]) -> Iterator[str]:
        for label, (start, end) in labelled:
            if self.shows((start, end)):
                yield f"{label} ({self._page(start)})"
                yield from (_INDENT + line for line in self.document.text[start:end].splitlines())

    def shows(self, extent: Extent) -> bool:
        return not self.pages.isdisjoint([line.page for line in self.document.lines_of(*extent)] or [1])

    def _page(self, offset: int) -> str:
        return f"p. {self.document.locate(offset, offset + 1).page}"

    def _quote(self, extent: Extent) -> str:
        return " ".join(self.document.text[slice(*extent)].split())


def _fields(entry: Reference) -> str:
    fields = ("; ".join(entry.authors), entry.year, entry.title, entry.venue, entry.doi, entry.arxiv_id, entry.url)
    return " | ".join(str(field) for field in fields if field)


def grid_lines(table: Table) -> Iterator[str]:
    texts = {place: sign for cell in table.cells for place, sign in _spanned(cell)}
    own = grouped_by(table.cells, lambda cell: (cell.row, cell.column))
    texts |= {place: " ".join(cell.text for cell in cells) for place, cells in own.items()}
    if not texts:
        return
    height, width = (max(numbers) + 1 for numbers in zip(*texts, strict=True))
    rows = [[texts.get((row, column), "") for column in range(width)] for row in range(height)]
    rows = aligned(rows)
    widths = [min(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        if number and (number == table.header_rows or number in table.breaks):
            stroke = "=" if number == table.header_rows else "-"
            yield f"{stroke}+{stroke}".join(stroke * width for width in widths)
        doubt = "  [does not fit the columns]" * (number in table.irregular_rows)
        yield " | ".join(row).rstrip() + doubt


def _spanned(cell: Cell) -> Iterator[tuple[tuple[int, int], str]]:
    for row in range(cell.row, cell.row + cell.rows):
        for column in range(cell.column, cell.column + cell.columns):
            yield (row, column), _FROM_LEFT if row == cell.row else _FROM_ABOVE


def data_on_pages(report: DocumentReport) -> dict[str, Any]:
    """The document as JSON with named fields. The text, sections and references stay whole: others index them."""
    document = report.document

    def shown(stretches: Sequence[Block | Passage]) -> list[dict[str, Any]]:
        return [
            {
                "page": document.locate(each.start, each.end).page,
                **each._asdict(),
                "text": document.text[each.start : each.end],
            }
            for each in stretches
            if report.shows((each.start, each.end))
        ]

    return document.model_dump(mode="json") | {
        "lines": [line._asdict() for line in document.lines if line.page in report.pages],
        "blocks": shown(document.blocks),
        "passages": shown(document.passages),
        "citations": [each.model_dump() for each in document.citations if report.shows((each.start, each.end))],
        "tables": [
            table.model_dump(mode="json") | {"cells": [cell._asdict() for cell in table.cells]}
            for table in document.tables
            if table.page in report.pages
        ],
    }
