"""Lays a model's readings over what the rules found. Nothing that the rules were sure of changes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from citeloom_common.research.edits import Change, CorrectCell
from citeloom_common.research.vocabulary import MetricUse
from citeloom_domain.text.names import plain_name
from citeloom_extractor.findings.borrowed import distinct
from citeloom_extractor.findings.model import Findings, Named, Result
from citeloom_extractor.papers.corrections import find_cell
from citeloom_extractor.readings.headers import TableReading
from citeloom_extractor.readings.prose import ProseReading
from citeloom_extractor.results.reading import judged


@dataclass
class Readings:
    prose: list[ProseReading] = field(default_factory=list)
    tables: list[TableReading] = field(default_factory=list)


def settle_headers(findings: Findings, readings: Iterable[TableReading], changes: Collection[Change]) -> None:
    """Changes the results in place. A cell that the user has edited as the rules read it stays as they saw it."""
    results = findings.results
    anchors = (each.anchor for each in changes if isinstance(each, CorrectCell) and not each.anchor.read_by_llm)
    edited = [find_cell(results, anchor) for anchor in anchors]
    for question, reply, origin in readings:
        for choice in {choice.series: choice for choice in reply.series}.values():
            series = question.series[choice.series - 1]
            dataset = question.datasets[choice.dataset - 1] if choice.dataset else None
            metric = question.metrics[choice.metric - 1] if choice.metric and "metric" in series.wanted else None
            for result in (results[index] for index in series.results):
                if result not in edited:
                    _settle(result, dataset, metric, origin)
    _judge_again(results)
    settled = (result.dataset for result in results if result.read_by and result.dataset and not result.held)
    findings.evaluates_on = distinct([*findings.evaluates_on, *settled])


def _settle(result: Result, dataset: Named | None, use: MetricUse | None, origin: str) -> None:
    if dataset:
        result.dataset, result.read_by = dataset, origin
        others = [doubt for doubt in result.doubts if not doubt.startswith("dataset_")]
        result.doubts = [*others, "dataset_from_model"]
    if use and not (result.dataset and plain_name(result.dataset.name) == plain_name(use.metric.name)):
        result.metric = Named(name=use.metric.name, kind="metric", start=use.start, end=use.end)
        result.higher_is_better, result.read_by = use.metric.higher_is_better, origin
        result.doubts = ["metric_from_model" if doubt == "metric_unknown" else doubt for doubt in result.doubts]
        # The rules put a table's fractions on the scale of per cent only where they know its metric.
        if use.metric.percent and not 1 < result.value <= 100:
            result.doubts.append("scale_unclear" if 0 <= result.value <= 1 else "out_of_range")
    if result.read_by and result.subset:
        named = {plain_name(each.name) for each in (result.dataset, result.metric) if each}
        result.subset = ", ".join(part for part in result.subset.split(", ") if plain_name(part) not in named) or None


def _judge_again(results: list[Result]) -> None:
    """Two numbers that now stand for one thing are held, but only the model's."""
    by_table = defaultdict(list)
    for result in results:
        by_table[result.page, result.table].append(result if result.read_by else result.model_copy(deep=True))
    for table in by_table.values():
        for result in table:
            result.doubts = [doubt for doubt in result.doubts if doubt != "conflict"]
        judged(table)
