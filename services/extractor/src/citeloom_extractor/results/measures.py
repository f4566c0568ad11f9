"""What a cell's numbers measure: for each, its dataset, metric, split and subset, with percentages on one scale."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from citeloom_domain.research.ontology import Split
from citeloom_domain.research.vocabulary import Metric, MetricUse
from citeloom_extractor.paper.context import PaperContext, TableContext
from citeloom_extractor.paper.model import Named
from citeloom_extractor.paper.roles import STRONG, family
from citeloom_extractor.results.axes import ResultCell
from citeloom_extractor.results.captions import stated_metrics
from citeloom_extractor.results.datasets import CONDITION, VERSION, abbreviates, choose_dataset, dataset_names
from citeloom_extractor.results.facets import Facets
from citeloom_extractor.results.values import Value

T = TypeVar("T")
_MIN_METRIC_SHARE = 0.25
_LONGEST_QUALIFIER = 4

_PERCENT = 100
_DIGITS = 6


@dataclass
class Measure:
    dataset: Named | None = None
    metric: MetricUse | None = None
    split: Split | None = None
    subsets: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


class MeasureReader:
    """Reads the measures of one panel. A path is the labels that say what was measured, the most general first."""

    def __init__(self, paths: list[list[Facets]], contexts: list[TableContext], paper: PaperContext) -> None:
        self._paper = paper
        _complete_metrics([path[-1] for path in paths if path], paper)
        self.datasets = dataset_names(paths, contexts, paper)
        # A caption also names the parts that its table is divided into.
        parts = {facets.name for path in paths for facets in path} - self.datasets
        self._contexts = [
            replace(each, datasets=[d for d in each.datasets if d.name not in parts]) for each in contexts
        ]
        named = [*self.datasets, *(named.name for context in contexts for named in context.datasets[:1])]
        self._stated = [stated_metrics(context, set(map(family, named)), paper) for context in contexts]

    def read(self, path: list[Facets], parts: int) -> list[Measure]:
        """One measure for each number in a cell."""
        whole = self._describe(path)
        key = family(whole.dataset.name) if whole.dataset else ""
        metrics = self._metrics(path, whole, parts)
        splits = next((facets.splits for facets in reversed(path) if facets.splits), [])
        variants = next((facets.variants for facets in path if facets.variants), [])
        if parts > 1:
            metrics, variants = self._recall_parts(key, parts, metrics, variants, explained=len(splits) == parts)
        is_explained = parts == 1 or parts in (len(variants), len(metrics), len(splits))
        measures = []
        for part in range(parts):
            measure = replace(whole, subsets=[*whole.subsets], doubts=[*whole.doubts])
            if len(variants) == parts:
                _apply_variant(measure, variants[part])
            measure.metric = _for_part(metrics, part, 1 if len(variants) == parts else parts)
            _apply_cutoff(measure)
            measure.split = _for_part(splits, part, parts) or self._stated_split()
            measure.doubts += [] if is_explained else ["parts_unexplained"]
            measure.doubts += [] if measure.metric else ["metric_unknown"]
            measures.append(measure)
        return measures

    def _describe(self, path: list[Facets]) -> Measure:
        """The dataset, with the other names above it as settings and those below as subsets."""
        named = [facets for facets in path if facets.name in self.datasets]
        chosen = max(reversed(named), key=lambda facets: self._paper.roles.leaning(facets.name) >= STRONG, default=None)
        choice = choose_dataset(chosen, self._contexts, self._paper)
        measure = Measure(choice.dataset, subsets=[choice.subset] if choice.subset else [], doubts=choice.doubts)
        is_above = chosen is not None
        for facets in path:
            is_above = is_above and facets is not chosen
            if facets.name and facets is not chosen and not abbreviates(facets.name, measure.dataset):
                (measure.settings if is_above or CONDITION.search(facets.name) else measure.subsets).append(facets.name)
            measure.subsets += filter(None, [facets.subset, "average" if facets.is_average else None])
            measure.settings += filter(None, [facets.setting])
        has_own_metric = any(facets.metrics and not (facets.name or facets.is_average) for facets in path)
        if self.datasets and chosen is None and not (has_own_metric and len(self.datasets) == 1):
            measure.doubts.append("among_datasets")
        return measure

    def _metrics(self, path: list[Facets], measure: Measure, parts: int) -> list[MetricUse]:
        dataset = measure.dataset.name if measure.dataset else None
        stated = next((uses for each in self._stated if len(uses := each.of(dataset)) in (1, parts)), [])
        headed = next((facets for facets in reversed(path) if facets.metrics), None)
        if headed is None:
            return stated or self._usual_metric(dataset)
        others = [metric for facets in path for metric in facets.metrics] + [use.metric for use in stated]
        metrics = [self._as_error(metric, headed, others) for metric in headed.metrics]
        # An acronym just before the metric is part of it: "EL accuracy".
        last = measure.subsets[-1] if measure.subsets else ""
        if last.isupper() and len(last) <= _LONGEST_QUALIFIER and f" {last} {metrics[0].name}" in headed.label.text:
            metrics = [metric._replace(name=f"{measure.subsets.pop()} {metric.name}") for metric in metrics[:1]]
        return [MetricUse(metric, headed.label.start, headed.label.end) for metric in metrics]

    def _usual_metric(self, dataset: str | None) -> list[MetricUse]:
        """A paper with one dataset and one metric need not repeat them at each table."""
        main = self._paper.main_dataset
        is_main = dataset and main and family(dataset) == family(main.name)
        return [self._paper.main_metric] if is_main and self._paper.main_metric else []

    def _as_error(self, metric: Metric, headed: Facets, others: list[Metric]) -> Metric:
        """A bare "top-1" is an error rate where the table reports errors."""
        reports_errors = any(other.name == "error rate" for other in others) and "acc" not in headed.label.text.lower()
        if metric.name.startswith("top-") and reports_errors:
            return self._paper.vocabulary.metrics(metric.name.replace("accuracy", "error"))[0].metric
        return metric

    def _recall_parts(
        self, key: str, parts: int, metrics: list[MetricUse], variants: list[str], *, explained: bool
    ) -> tuple[list[MetricUse], list[str]]:
        """A paper explains the two numbers of a dataset's cells once, and keeps to that in later tables."""
        paper = self._paper
        if len(variants) == parts:
            paper.part_variants[key] = variants
        elif len(metrics) == parts:
            paper.part_metrics[key] = metrics
        elif key and not explained and len(paper.part_metrics.get(key, [])) == parts:
            return paper.part_metrics[key], variants
        elif key and not explained and not any(map(VERSION.fullmatch, paper.part_variants.get(key, []))):
            return metrics, paper.part_variants.get(key, variants)
        return metrics, variants

    def _stated_split(self) -> Split | None:
        splits = next((each.splits for each in self._contexts if each.splits and each.source != "section"), [])
        return splits[0] if len(splits) == 1 else None


def _complete_metrics(lowest: list[Facets], paper: PaperContext) -> None:
    """Among headers that are metrics, a name that the vocabulary lacks is a metric too."""
    labels = {facets.label.text: facets for facets in lowest if not facets.is_average}
    known = sum(bool(facets.metrics) and not facets.name for facets in labels.values())
    if known < max(_MIN_METRIC_SHARE * len(labels), 1):
        return
    for facets in lowest:
        is_unknown = facets.name and not facets.metrics
        if is_unknown and paper.roles.is_name(facets.name) and paper.roles.leaning(facets.name) <= 0:
            facets.metrics, facets.name = [Metric(facets.name, facets.direction, percent=False, cost=False)], ""


def _for_part(options: list[T], part: int, parts: int) -> T | None:
    return options[0] if len(options) == 1 else options[part] if len(options) == parts else None


def _apply_cutoff(measure: Measure) -> None:
    """A cutoff "@5" under "Recall" is Recall@5."""
    if measure.metric and measure.subsets and measure.subsets[-1].startswith("@"):
        metric = measure.metric.metric
        name = metric.name.partition("@")[0] + measure.subsets.pop()
        measure.metric = measure.metric._replace(metric=metric._replace(name=name))


def _apply_variant(measure: Measure, variant: str) -> None:
    if measure.dataset and VERSION.fullmatch(variant):
        measure.dataset = measure.dataset.model_copy(update={"name": f"{measure.dataset.name} {variant}"})
    else:
        measure.subsets.append(variant)


class CellNumber(NamedTuple):
    """One number of a cell, and what it measures."""

    result_cell: ResultCell
    part: int
    value: Value
    measure: Measure


def on_one_scale(numbers: list[CellNumber], *, caption_says_percent: bool) -> list[CellNumber]:
    """A series with no value above 1 is in fractions, unless it is an error rate whose neighbours are percentages."""
    largest: dict[Hashable, float] = defaultdict(float)
    for result_cell, part, value, measure in numbers:
        is_marked = value.is_percent or any("%" in facets.label.text for facets in result_cell.path)
        for key in ((result_cell.series, part), measure.metric and measure.metric.metric):
            largest[key] = max(largest[key], _PERCENT if is_marked else abs(value.number))

    def is_fraction(number: CellNumber) -> bool:
        metric = number.measure.metric.metric if number.measure.metric else None
        if metric is None or not metric.percent or largest[number.result_cell.series, number.part] > 1:
            return False
        return bool(metric.higher_is_better) or (largest[metric] <= 1 and not caption_says_percent)

    return [_scaled(number) if is_fraction(number) else _checked(number) for number in numbers]


def _scaled(number: CellNumber) -> CellNumber:
    value, measure = number.value, number.measure
    if measure.metric and not measure.metric.metric.higher_is_better:
        measure.doubts.append("scale_unclear")
    spread = value.spread and round(value.spread * _PERCENT, _DIGITS)
    return number._replace(value=value._replace(number=round(value.number * _PERCENT, _DIGITS), spread=spread))


def _checked(number: CellNumber) -> CellNumber:
    metric = number.measure.metric.metric if number.measure.metric else None
    is_signed = metric is not None and ("correlation" in metric.name or not metric.percent)
    if (metric and metric.percent and number.value.number > _PERCENT) or (number.value.number < 0 and not is_signed):
        number.measure.doubts.append("out_of_range")
    return number
