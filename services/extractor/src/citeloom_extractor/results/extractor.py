"""From a paper's tables to its results."""

from collections.abc import Iterator

import regex

from citeloom_domain import limits
from citeloom_domain.parsed import Table
from citeloom_extractor.paper.context import PaperContext, TableContext
from citeloom_extractor.paper.model import ExtractedResult, Named
from citeloom_extractor.results.axes import ResultCell, has_methods_in_columns
from citeloom_extractor.results.captions import Remarks
from citeloom_extractor.results.cells import RowReader, column_cells
from citeloom_extractor.results.confidence import assign_confidence
from citeloom_extractor.results.facets import read_facets
from citeloom_extractor.results.measures import CellNumber, MeasureReader, on_one_scale
from citeloom_extractor.results.panels import Panel, read_panels
from citeloom_extractor.results.values import read_values

_REPORTS_RESULTS = regex.compile(
    r"(?i)\b(?:results?|performances?|compar\w+|ablation|evaluat\w+|scores?|effect|impact|benchmark\w*|outperform\w*)\b"
)
_CAPTION_OPENING = 70
# Enough of a table to tell whether it holds results, once the document's limit has been reached.
_CELLS_SAMPLED = 200


def find_results(paper: PaperContext) -> list[ExtractedResult]:
    """A listing of data gives no results, so it neither counts towards the limit nor is reported as cut."""
    results: list[ExtractedResult] = []
    room = limits.RESULT_CELLS.most
    for table in (table for table in paper.parsed.tables if table.cells):
        head = _first_rows(table, max(room, _CELLS_SAMPLED))
        if found := assign_confidence(list(_read_table(head, paper))):
            cells_read = len(head.cells) if len(head.cells) <= room else 0
            results += found if cells_read else []
            room -= cells_read
            paper.left_out.add(limits.RESULT_CELLS, len(table.cells) - cells_read, table.page)
    return results


def _first_rows(table: Table, most_cells: int) -> Table:
    """Whole rows, and never less than the header and one more."""
    if len(table.cells) <= most_cells:
        return table
    end = max(table.cells[most_cells].row, table.header_rows + 1)
    return table.model_copy(update={"cells": [cell for cell in table.cells if cell.row < end]})


def _read_table(table: Table, paper: PaperContext) -> Iterator[ExtractedResult]:
    caption = paper.roles.text[slice(*table.caption)] if table.caption else ""
    remarks = Remarks(caption)
    panels = [result_cells for panel in read_panels(table) if (result_cells := _result_cells(panel, paper, remarks))]
    contexts = paper.table_contexts(table) if panels else []
    for result_cells in panels:
        reader = MeasureReader([result_cell.path for result_cell in result_cells], contexts, paper)
        if _holds_results(caption, result_cells, reader, contexts, paper):
            for number in on_one_scale(list(_numbers(result_cells, reader)), caption_says_percent="%" in caption):
                yield _result(table, number, paper)


def _result_cells(panel: Panel, paper: PaperContext, remarks: Remarks) -> list[ResultCell]:
    if not panel.number_columns:
        return []
    headers = {
        column: [read_facets(label, paper.vocabulary) for label in panel.headers.get(column, [])]
        for column in panel.number_columns
    }
    if has_methods_in_columns(panel, headers, paper):
        return list(column_cells(panel, headers, paper, remarks))
    return list(RowReader(panel, headers, paper, remarks).result_cells())


def _holds_results(
    caption: str,
    result_cells: list[ResultCell],
    reader: MeasureReader,
    contexts: list[TableContext],
    paper: PaperContext,
) -> bool:
    """Whether a panel holds results: it names a metric, or else has a dataset or split and other signs of results."""

    def names_metric(text: str) -> bool:
        return any(not use.metric.cost and use.metric.name != "correlation" for use in paper.vocabulary.metrics(text))

    if any(not metric.cost for result_cell in result_cells for facets in result_cell.path for metric in facets.metrics):
        return True
    opening = caption[:_CAPTION_OPENING]
    if paper.vocabulary.not_result_tables.search(opening) and not names_metric(opening):
        return False
    if names_metric(caption):
        return True
    has_split = any(facets.splits for result_cell in result_cells for facets in result_cell.path)
    has_dataset = reader.datasets or has_split or any(each.datasets for each in contexts if each.source != "section")
    has_methods = any(not result_cell.subject.doubts for result_cell in result_cells)
    is_proven = any(map(paper.roles.can_be_measured_on, reader.datasets))
    return bool(has_dataset and (_REPORTS_RESULTS.search(caption) or (is_proven and has_methods)))


def _numbers(result_cells: list[ResultCell], reader: MeasureReader) -> Iterator[CellNumber]:
    for result_cell in result_cells:
        values = read_values(result_cell.cell) or []
        names_dataset = any(facets.name in reader.datasets for facets in result_cell.path)
        for part, (value, measure) in enumerate(zip(values, reader.read(result_cell.path, len(values)), strict=True)):
            # A time that is not tied to a dataset describes the model, as its size does.
            is_bare_cost = measure.metric and measure.metric.metric.cost and not names_dataset
            if value and not value.is_difference and not is_bare_cost:
                yield CellNumber(result_cell, part, value, measure)


def _result(table: Table, number: CellNumber, paper: PaperContext) -> ExtractedResult:
    cell, subject, measure = number.result_cell.cell, number.result_cell.subject, number.measure
    use = measure.metric
    is_irregular = cell.columns > 1 or any(row == cell.row or row < table.header_rows for row in table.irregular_rows)
    table_doubts = ["irregular_grid"] * is_irregular + ["no_caption"] * (table.caption is None)
    page = paper.parsed.locate(cell.start, cell.end).page
    table_doubts += ["read_by_ocr"] * (page in paper.scanned_pages)
    return ExtractedResult(
        method=subject.method,
        label=subject.label,
        dataset=measure.dataset,
        metric=Named(name=use.metric.name, kind="metric", start=use.start, end=use.end) if use else None,
        higher_is_better=use.metric.higher_is_better if use else None,
        split=measure.split,
        subset=", ".join(dict.fromkeys(measure.subsets)) or None,
        setting="; ".join(dict.fromkeys(subject.settings + measure.settings)) or None,
        value=number.value.number,
        spread=number.value.spread,
        printed=cell.text,
        origin=subject.origin,
        doubts=[*subject.doubts, *measure.doubts, *table_doubts],
        table=table.number,
        page=page,
        start=cell.start,
        end=cell.end,
        box=cell.box,
        part=number.part,
    )
