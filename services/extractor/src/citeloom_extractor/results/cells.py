"""The result cells of a panel, which has a method in each row or else in each column."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.results import axes, methods
from citeloom_extractor.results.axes import Headers, ResultCell, share
from citeloom_extractor.results.captions import Remarks
from citeloom_extractor.results.facets import Facets, read_facets
from citeloom_extractor.results.labels import TableLabel
from citeloom_extractor.results.methods import (
    METHOD_HEADING,
    SIZE,
    TableMethod,
    is_known_method,
    is_ours,
    looks_like_method,
    read_subject,
)
from citeloom_extractor.results.panels import Panel, PanelRow

_SOURCE_HEADING = regex.compile(r"(?i)sources?|ref(?:erences?|\.)?|origin|notes?")
_TICK = regex.compile(r"[✓✔√☑]")
_SAYS_SOMETHING = regex.compile(r"[\p{L}\d✓✔√☑]")
_NOT_A_SCORE = regex.compile(r"(?i)[Δ∆]|\b(?:standard deviation|std|p-value|improvement|gain|difference)\b")
_SPLIT_PREFIX = regex.compile(r"(?P<split>[\w ]{3,20}): (?P<rest>.+)")
_MAJORITY = 0.5
_MIN_METHOD_SHARE = 0.3
_MAX_BASE_WORDS = 3


class RowReader:
    def __init__(self, panel: Panel, headers: Headers, paper: PaperContext, remarks: Remarks) -> None:
        self._panel, self._headers, self._paper, self._remarks = panel, headers, paper, remarks
        self._scored = [c for c in panel.number_columns if axes.holds_scores(panel.cells(c), headers[c])]
        self._measure_columns = [column for column in panel.label_columns if self._holds_measures(column)]
        self._naming = [column for column in panel.label_columns if column not in self._measure_columns]
        self._main = max(self._naming, key=self._method_column_score, default=-1)

    def result_cells(self) -> Iterator[ResultCell]:
        panel, paper = self._panel, self._paper
        # The corner of a table may name its dataset.
        corner = [
            self._facets(label) for label in panel.headers.get(self._main, []) if axes.names_measure(label, paper)
        ]
        is_list = share(looks_like_method(label, paper) for label in panel.labels(self._main)) >= _MIN_METHOD_SHARE
        among_methods = is_list or bool(METHOD_HEADING.search(panel.heading(self._main)))
        above = None
        for row in panel.rows:
            label, prefix = self._without_split(self._label(row))
            if label is None or _NOT_A_SCORE.search(label.text):
                continue
            base = self._base(row, label, above)
            subject = methods.read_subject(label, base, self._notes(row, label), paper, among_methods=among_methods)
            subject.settings += self._settings(row, label)
            above = label if not subject.doubts else above if "method_inherited" in subject.doubts else None
            group = [] if base is row.group and subject.label != label.text else axes.group_facets(row, panel, paper)
            path = [*corner, *group, *prefix, *self._side_facets(row)]
            for column in self._scored:
                if (cell := row.cells.get(column)) and cell.row == row.number:
                    yield ResultCell(cell, subject, [*path, *self._headers[column]], column)

    def _facets(self, label: TableLabel) -> Facets:
        return read_facets(label, self._paper.vocabulary)

    def _holds_measures(self, column: int) -> bool:
        """Whether a column beside the methods names each row's dataset or metric."""
        panel, paper, heading = self._panel, self._paper, self._panel.heading(column)
        if len(panel.label_columns) == 1:
            return False
        if heading:
            return bool(axes.DATASET_HEADING.fullmatch(heading) or axes.METRIC_HEADING.fullmatch(heading))
        labels = panel.labels(column)
        spans_rows = column == panel.label_columns[0] and all(cell.rows > 1 for cell in panel.cells(column))
        has_methods_beside = any(share(label.cited for label in panel.labels(c)) for c in panel.label_columns[1:])
        is_unclaimed = all(paper.roles.is_name(label.text) and not is_known_method(label, paper) for label in labels)
        is_named = share(axes.names_measure(label, paper) for label in labels) >= _MAJORITY
        return is_named or (spans_rows and has_methods_beside and is_unclaimed)

    def _method_column_score(self, column: int) -> float:
        """How likely a column is to name the methods. Of two that are alike, the left one does."""
        labels, heading = self._panel.labels(column), self._panel.heading(column)
        if _SOURCE_HEADING.fullmatch(heading):
            return -1
        words = sum(any(map(str.isalpha, label.text)) for label in labels) / len(self._panel.rows)
        names = share(looks_like_method(label, self._paper) for label in labels)
        return words * (1 + 2 * names + bool(METHOD_HEADING.search(heading))) - self._naming.index(column) / 2

    def _label(self, row: PanelRow) -> TableLabel | None:
        """A family's name that spans rows is completed by the size beside it."""
        main, panel = self._main, self._panel
        label = row.label(main)
        if label is None:
            return next((row.label(c) for c in self._naming if c in row.cells and row.cells[c].columns > 1), None)
        if size := self._size(row):
            return label._replace(text=f"{label.text} {size.text}")
        beside = row.label(main + 1) if main + 1 in self._naming else None
        headings = {panel.heading(main), panel.heading(main + 1)} - {""}
        if beside and row.cells[main].rows > 1 and len(headings) < 2 and any(map(str.isalpha, beside.text)):
            return label._replace(text=f"{label.text} {beside.text}", cited=label.cited or beside.cited)
        return label

    def _size(self, row: PanelRow) -> TableLabel | None:
        """A count of parameters beside a name is part of it, if it has no header or tells rows of one name apart."""
        column = self._main + 1
        size = row.label(column)
        if size is None or not SIZE.fullmatch(size.text):
            return None
        return size if not self._panel.heading(column) or self._distinguishes_rows(row, column) else None

    def _without_split(self, label: TableLabel | None) -> tuple[TableLabel | None, list[Facets]]:
        """As in "Test set: Quillnet"."""
        if label and (match := _SPLIT_PREFIX.fullmatch(label.text)):
            prefix = self._facets(label._replace(text=match["split"]))
            if prefix.splits and not prefix.name:
                return label._replace(text=match["rest"]), [prefix]
        return label, []

    def _base(self, row: PanelRow, label: TableLabel, above: TableLabel | None) -> TableLabel | None:
        """The method that a row is a variant of: the one that heads its group, or the last one named above."""
        group = row.group
        if group and len(group.text.split()) <= _MAX_BASE_WORDS and is_known_method(group, self._paper):
            return group
        follows_ours = above is not None and is_ours(above, self._paper) and not row.follows_break
        return above if methods.is_variant(label) or follows_ours else None

    def _notes(self, row: PanelRow, label: TableLabel) -> list[TableLabel]:
        sources = (
            row.label(column) for column in self._naming if _SOURCE_HEADING.fullmatch(self._panel.heading(column))
        )
        # A group's citation is not the source of the paper's own rows in it.
        group = None if is_ours(label, self._paper) else row.group
        return list(filter(None, [*sources, *self._remarks.about(label), group]))

    def _side_facets(self, row: PanelRow) -> list[Facets]:
        found = []
        for column in self._measure_columns:
            if label := row.label(column):
                found.append(self._facets(label))
                found[-1].is_dataset = not axes.METRIC_HEADING.fullmatch(self._panel.heading(column))
        return found

    def _settings(self, row: PanelRow, label: TableLabel) -> Iterator[str]:
        """What tells this row from others of the same method."""
        panel = self._panel
        for column in sorted({*panel.label_columns, *panel.number_columns} - {*self._scored, *self._measure_columns}):
            each, heading = row.label(column), panel.heading(column)
            if each is None or each.text in label.text or heading == "#" or not _SAYS_SOMETHING.search(each.text):
                continue
            if _SOURCE_HEADING.fullmatch(heading):
                yield from (part.strip() for part in each.text.split(",")[1:])
            elif _TICK.fullmatch(each.text):
                yield heading
            elif column in panel.label_columns or self._distinguishes_rows(row, column):
                yield f"{heading}: {each.text}" if heading else each.text

    def _distinguishes_rows(self, row: PanelRow, column: int) -> bool:
        def labels(each: PanelRow) -> list[str | None]:
            return [cell.text if (cell := each.cells.get(c)) else None for c in self._panel.label_columns]

        same_label = [other for other in self._panel.rows if other.group == row.group and labels(other) == labels(row)]
        return len({other.cells[column].text for other in same_label if column in other.cells}) > 1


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
