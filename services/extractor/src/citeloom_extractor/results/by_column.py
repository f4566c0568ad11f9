"""The result cells of a panel that has a method in each column."""

from collections.abc import Iterator
from dataclasses import replace

from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.results import axes
from citeloom_extractor.results.axes import Headers, ResultCell
from citeloom_extractor.results.captions import Remarks
from citeloom_extractor.results.facets import Facets, read_facets
from citeloom_extractor.results.labels import TableLabel
from citeloom_extractor.results.methods import SIZE, TableMethod, looks_like_method, read_subject
from citeloom_extractor.results.panels import Panel, PanelRow


def column_cells(panel: Panel, headers: Headers, paper: PaperContext, remarks: Remarks) -> Iterator[ResultCell]:
    paths = [_row_path(panel, row, paper) for row in panel.rows]
    for column, levels in headers.items():
        # Numbers beside a column of authors stand under that column's header.
        has_authors = column - 1 in panel.label_columns[1:] and any(label.cited for label in panel.labels(column - 1))
        if has_authors and not levels:
            levels = [read_facets(label, paper.vocabulary) for label in panel.headers.get(column - 1, [])]
        subject = _subject(levels, paper, remarks)
        if subject is None:
            continue
        across = [replace(facets, name="") for facets in levels]
        for row, path in zip(panel.rows, paths, strict=True):
            if path and (cell := row.cells.get(column)) and cell.row == row.number:
                authors = row.label(column - 1) if has_authors else None
                own = (
                    replace(read_subject(authors, None, [], paper, among_methods=True), label=subject.label)
                    if authors
                    else subject
                )
                yield ResultCell(cell, own, [*axes.group_facets(row, panel, paper), *across, *path], row.number)


def _subject(levels: list[Facets], paper: PaperContext, remarks: Remarks) -> TableMethod | None:
    naming = [facets for facets in levels if facets.name]
    if not naming or any(facets.is_excluded and not looks_like_method(facets.label, paper) for facets in levels):
        return None
    # A header level such as "Baselines" only groups the names beneath it.
    if paper.roles.is_name(naming[-1].name) and not SIZE.match(naming[-1].name):
        naming = [facets for facets in naming if paper.roles.is_name(facets.name)]
    text = " ".join(facets.name if facets.metrics or facets.splits else facets.label.text for facets in naming)
    last = naming[-1].label
    label = TableLabel(text, last.start, last.end, cited=any(facets.label.cited for facets in naming))
    notes = [note for facets in naming for note in remarks.about(facets.label)]
    return read_subject(label, None, notes, paper, among_methods=False)


def _row_path(panel: Panel, row: PanelRow, paper: PaperContext) -> list[Facets]:
    """What a row measures. Empty if it holds something else, such as the models' sizes."""
    path: list[Facets] = []
    for column in panel.label_columns:
        label = row.label(column)
        if label and column < panel.number_columns[0] and not (path and label.cited):
            path.append(read_facets(label, paper.vocabulary))
            path[-1].is_dataset = bool(axes.DATASET_HEADING.fullmatch(panel.heading(column)))
    cells = [row.cells[column] for column in panel.number_columns if column in row.cells]
    return path if axes.holds_scores(cells, path[:1] + [facets for facets in path if facets.metrics]) else []
