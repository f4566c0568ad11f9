"""A panel's orientation: methods in rows, as is usual, or in columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from citeloom_domain.parsed import Cell
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.results.datasets import CONDITION
from citeloom_extractor.results.facets import Facets, read_facets
from citeloom_extractor.results.labels import TableLabel
from citeloom_extractor.results.methods import METHOD_HEADING, TableMethod, is_known_method
from citeloom_extractor.results.panels import Panel, PanelRow
from citeloom_extractor.results.values import read_values

DATASET_HEADING = regex.compile(r"(?i)data ?sets?|tasks?|benchmarks?|corpus|corpora")
METRIC_HEADING = regex.compile(r"(?i)metrics?|measures?")
# The weight of a corner cell that says "Dataset" or "Model", beside shares of labels from 0 to 1.
_HEADING_WEIGHT = 0.4
_MAJORITY = 0.5
_MAX_GROUP_NAME_WORDS = 2

Headers = dict[int, list[Facets]]


@dataclass
class ResultCell:
    """One cell, with all that its row and column say of it."""

    cell: Cell
    subject: TableMethod
    # The labels that say what was measured, the most general first.
    path: list[Facets]
    # Cells of one series measure the same quantity, and so share a scale.
    series: int


def share(flags: Iterable[object]) -> float:
    found = [bool(flag) for flag in flags]
    return sum(found) / len(found) if found else 0.0


def names_dataset(label: TableLabel, paper: PaperContext) -> bool:
    name = read_facets(label, paper.vocabulary).name
    return bool(name) and paper.roles.can_be_measured_on(name) and not paper.is_own(name)


def names_measure(label: TableLabel, paper: PaperContext) -> bool:
    facets = read_facets(label, paper.vocabulary)
    return names_dataset(label, paper) if facets.name else bool(facets.metrics or facets.splits or facets.is_average)


def has_methods_in_columns(panel: Panel, headers: Headers, paper: PaperContext) -> bool:
    if not panel.label_columns or any(METHOD_HEADING.search(panel.heading(c)) for c in panel.label_columns[1:]):
        return False
    first = panel.label_columns[0]
    tops = [[facets.label for facets in path] for path in headers.values() if not any(f.is_excluded for f in path)]
    methods_across = share(any(is_known_method(label, paper) for label in labels) for labels in tops)
    datasets_across = share(any(names_dataset(label, paper) for label in labels) for labels in tops)
    measures_across = share(all(names_measure(label, paper) for label in labels) for labels in tops if labels)
    if not methods_across and share(any(f.metrics for f in path) for path in headers.values()) >= _MAJORITY:
        return False
    measures_down = share(names_measure(label, paper) for label in panel.labels(first))
    methods_down = max(
        share(
            is_known_method(label, paper) or (label.cited and not names_dataset(label, paper))
            for label in panel.labels(c)
        )
        for c in panel.label_columns
        # A column of authors that stands among the numbers names the method of the next column alone.
        if c == first or methods_across < _MAJORITY
    )
    heading = panel.heading(first)
    hint = bool(DATASET_HEADING.fullmatch(heading) or METRIC_HEADING.fullmatch(heading)) - bool(
        METHOD_HEADING.search(heading)
    )
    for_columns = methods_across + measures_down + _HEADING_WEIGHT * hint
    return datasets_across < _MAJORITY and for_columns > methods_down + max(datasets_across, measures_across)


def holds_scores(cells: list[Cell], path: list[Facets]) -> bool:
    """Whole numbers are counts or settings, unless they are percentages or their header names a metric."""
    parsed = [read_values(cell) for cell in cells]
    values = [value for each in parsed for value in each or () if value]
    if not values or any(facets.is_excluded for facets in path):
        return False
    if share(each is None for each in parsed) >= _MAJORITY or share(v.is_difference for v in values) > _MAJORITY:
        return False
    return any(facets.metrics for facets in path) or share(v.has_decimals or v.is_percent for v in values) >= _MAJORITY


def group_facets(row: PanelRow, panel: Panel, paper: PaperContext) -> list[Facets]:
    """A group's label gives a split or a dataset, or else it is a setting."""
    if row.group is None:
        return []
    facets = read_facets(row.group, paper.vocabulary)
    is_short = len(facets.name.split()) <= _MAX_GROUP_NAME_WORDS and not CONDITION.search(facets.name)
    groups = {each.group for each in panel.rows if each.group}
    # If one group is a dataset, the others that are names are too.
    facets.is_dataset = is_short and paper.roles.is_name(facets.name) and any(names_dataset(g, paper) for g in groups)
    if is_short and (facets.is_dataset or names_measure(row.group, paper)):
        return [facets]
    return [Facets(row.group, splits=[s for s in facets.splits if s != "train"], setting=row.group.text.rstrip(":"))]
