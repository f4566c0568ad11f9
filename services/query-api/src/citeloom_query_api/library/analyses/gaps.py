"""What nobody in the library has done. A gap may also be a table that was not read."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.families import member_of
from citeloom_domain.research.ontology import COST_METRICS
from citeloom_domain.research.results import EntityRef
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.entities import Entity
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
GapKind = Literal["never_run", "metric_unreported", "never_reproduced", "task_without_method"]
# Where the caller names no dataset, gaps are sought on this many of the most used.
MAX_DATASETS = 30


class Gap(BaseModel):
    kind: GapKind
    text: str
    method: EntityRef | None = None
    dataset: EntityRef | None = None
    metric: EntityRef | None = None
    task: EntityRef | None = None
    paper_ids: list[str] = Field(description="The papers that show it to be a gap. More of them rank it higher.")


class _Measurement(NamedTuple):
    paper_id: str
    family: str
    dataset: EntityRef
    dataset_family: str
    metric: EntityRef | None
    is_reproduction: bool
    # The ids of its dataset and metric.
    measure: tuple[str, str | None]


_Grouped = Mapping[str, list[_Measurement]]


async def find_gaps(workspace: Workspace, dataset: Entity | None, method: Entity | None) -> list[Gap]:
    return await _read_gaps(workspace, dataset.ref if dataset else None, method.family_key if method else None)


@cached
async def _read_gaps(workspace: Workspace, dataset: EntityRef | None, family: str | None) -> list[Gap]:
    proposed, measured, tasks = await _read_library(workspace)
    methods = [row for row in proposed if family in (None, row["family"])]
    gaps = await asyncio.to_thread(lambda: list(_unmeasured(methods, measured, dataset)))
    gaps = [gap for gap in gaps if gap.method or family is None]
    if dataset is None:
        gaps += _unreproduced(methods, measured)
    if dataset is None and family is None:
        gaps += [
            Gap(kind="task_without_method", text=f"No method is proposed for {row['task']['name']}.", **row)
            for row in tasks
        ]
    return sorted(gaps, key=lambda gap: (-len(gap.paper_ids), gap.kind, gap.text))


@cached
async def _read_library(workspace: Workspace) -> tuple[list[Row], list[_Measurement], list[Row]]:
    hidden = await hidden_sources(workspace)
    names = ("proposed_methods", "measurements", "tasks_without_methods")
    proposed, measured, tasks = [await workspace.graph.rows(QUERIES[name], hidden=hidden) for name in names]
    methods = [row | {"method": EntityRef(**row["method"])} for row in proposed]
    return methods, list(map(_measurement, measured)), tasks


def _measurement(row: Row) -> _Measurement:
    dataset, metric = EntityRef(**row["dataset"]), EntityRef(**row["metric"]) if row["metric"] else None
    refs: Row = {"dataset": dataset, "metric": metric, "measure": (dataset.id, metric.id if metric else None)}
    return _Measurement(**row | refs)


def _unmeasured(methods: list[Row], measured: list[_Measurement], only: EntityRef | None) -> Iterator[Gap]:
    by_dataset, by_method = defaultdict(list), defaultdict(list)
    for each in measured:
        by_dataset[each.dataset.id].append(each)
        by_method[each.family].append(each)
    most_used = sorted(by_dataset.values(), key=lambda runs: (-len(_papers(runs)), runs[0].dataset.id))
    for dataset in [only] if only else [runs[0].dataset for runs in most_used[:MAX_DATASETS]]:
        finder = _DatasetGaps(dataset, by_dataset, by_method)
        yield from _costs_unreported(dataset, finder.on_dataset, finder.elsewhere.values())
        for row in methods:
            yield from finder.gaps_of(row["method"], by_method[row["family"]])


class _DatasetGaps:
    """Finds the gaps on one dataset. Most methods need the same lookups, so those are cached."""

    def __init__(self, dataset: EntityRef, by_dataset: _Grouped, by_method: _Grouped) -> None:
        self._dataset, self._by_dataset = dataset, by_dataset
        self.on_dataset = by_dataset[dataset.id]
        self._papers_by_family = defaultdict(set)
        for each in self.on_dataset:
            self._papers_by_family[each.family].add(each.paper_id)
        # All that the methods which were run on it were measured on.
        self.elsewhere = {each.measure: each for family in self._papers_by_family for each in by_method[family]}
        self._papers_of_peers = cache(self._find_papers_of_peers)
        self._papers_by_dataset = cache(self._find_papers_by_dataset)
        self._lacking_metrics = cache(partial(_lacking_metrics, self.on_dataset))

    def gaps_of(self, method: EntityRef, own: list[_Measurement]) -> Iterator[Gap]:
        """A method that was never run here is a gap only if methods that it is compared with elsewhere were."""
        dataset = self._dataset
        if reported := frozenset(each.metric for each in own if each.dataset.id == dataset.id):
            for metric, papers in self._lacking_metrics(reported).items():
                text = f"{method.name} has no {metric.name} on {dataset.name}."
                yield Gap(
                    kind="metric_unreported", text=text, method=method, dataset=dataset, metric=metric, paper_ids=papers
                )
        elif not _may_be_on(dataset, own):
            shared = frozenset(each.dataset.id for each in own if each.measure in self.elsewhere)
            if papers := self._papers_of_peers(shared):
                text = f"{method.name} has no result on {dataset.name}."
                # Validation would copy the list, which hundreds of gaps share.
                yield Gap.model_construct(kind="never_run", text=text, method=method, dataset=dataset, paper_ids=papers)

    def _find_papers_of_peers(self, dataset_ids: frozenset[str]) -> list[str]:
        return sorted(set().union(*map(self._papers_by_dataset, dataset_ids)))

    def _find_papers_by_dataset(self, dataset_id: str) -> set[str]:
        """The papers that run here the methods which were run on that dataset."""
        families = {each.family for each in self._by_dataset[dataset_id]} & self._papers_by_family.keys()
        return {paper_id for family in families for paper_id in self._papers_by_family[family]}


def _may_be_on(dataset: EntityRef, own: list[_Measurement]) -> bool:
    """A table that names no version may mean this one."""
    is_bare, family = not member_of(dataset.name).size, dataset.family
    return any(each.dataset.family == family and (is_bare or not member_of(each.dataset.name).size) for each in own)


def _lacking_metrics(
    on_dataset: list[_Measurement], reported: frozenset[EntityRef | None]
) -> dict[EntityRef, list[str]]:
    """Only its rivals' metrics apply to a method. If one of its own metrics is unknown, none counts as lacking."""
    rivals = {each.family for each in on_dataset if each.metric in reported}
    theirs = [each for each in on_dataset if each.family in rivals and None not in reported]
    metrics = [metric for metric in {each.metric for each in theirs} if metric and not _may_be_among(metric, reported)]
    return {metric: _papers([each for each in theirs if each.metric == metric]) for metric in metrics}


def _may_be_among(metric: EntityRef, reported: frozenset[EntityRef | None]) -> bool:
    """One paper's "AP" is another's "box AP"."""
    words = set(metric.name.split())
    return any(words <= theirs or theirs <= words for theirs in (set(each.name.split()) for each in reported if each))


def _costs_unreported(
    dataset: EntityRef, on_dataset: list[_Measurement], elsewhere: Iterable[_Measurement]
) -> Iterator[Gap]:
    """A score suits only some datasets, but a cost can be measured on any."""
    costs = [each for each in elsewhere if each.metric and each.metric.name in COST_METRICS]
    reported = {each.metric for each in on_dataset}
    for metric in {each.metric for each in costs if each.metric and each.metric not in reported}:
        text = f"No paper reports {metric.name} on {dataset.name}."
        yield Gap(kind="metric_unreported", text=text, dataset=dataset, metric=metric, paper_ids=_papers(costs))


def _unreproduced(methods: list[Row], measured: list[_Measurement]) -> Iterator[Gap]:
    reproduced_by = defaultdict(set)
    for each in (each for each in measured if each.is_reproduction):
        reproduced_by[each.family].add(each.paper_id)
    for row in methods:
        if not row["is_reproduced"] and not reproduced_by[row["family"]] - {row["paper_id"]}:
            text = f"No paper reproduces {row['method'].name}."
            yield Gap(kind="never_reproduced", text=text, method=row["method"], paper_ids=[row["paper_id"]])


def _papers(measured: list[_Measurement]) -> list[str]:
    return sorted({each.paper_id for each in measured})
