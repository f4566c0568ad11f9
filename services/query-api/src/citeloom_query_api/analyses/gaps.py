"""What nobody in the library has done. A gap may also be a table that was not read."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from fastapi import APIRouter
from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.research.families import member_of
from citeloom_common.research.runs import Thing
from citeloom_common.research.terms import COST_METRICS
from citeloom_common.stores import Workspace
from citeloom_query_api.access.callers import Readable
from citeloom_query_api.entities.finding import Entity, OptionalName, require_entity
from citeloom_query_api.graph.hidden import hidden_sources
from citeloom_query_api.paging import Page, Paging

QUERIES = queries_beside(__file__)
GapKind = Literal["never_run", "metric_unreported", "never_reproduced", "task_without_method"]
# Where the caller names no data set, gaps are sought on this many of the most used.
MAX_DATASETS = 30
router = APIRouter(tags=["analyses"])


class Gap(BaseModel):
    kind: GapKind
    text: str
    method: Thing | None = None
    dataset: Thing | None = None
    metric: Thing | None = None
    task: Thing | None = None
    paper_ids: list[str] = Field(description="The papers that show it to be a gap. More of them rank it higher.")


class _Measurement(NamedTuple):
    paper_id: str
    family: str
    dataset: Thing
    dataset_family: str
    metric: Thing | None
    is_reproduction: bool


@router.get("/gaps")
async def list_gaps(
    handle: Readable,
    paging: Paging,
    kind: GapKind | None = None,
    dataset: OptionalName = None,
    method: OptionalName = None,
) -> Page[Gap]:
    """Of the methods that the library proposes, in any of their sizes."""
    on = await require_entity(handle.graph, dataset, "Dataset") if dataset else None
    of = await require_entity(handle.graph, method, "Method") if method else None
    return paging.of([gap for gap in await find_gaps(handle, on, of) if kind in (None, gap.kind)])


async def find_gaps(workspace: Workspace, dataset: Entity | None, method: Entity | None) -> list[Gap]:
    graph, hidden = workspace.graph, await hidden_sources(workspace)
    proposed = await graph.rows(QUERIES["proposed_methods"], hidden=hidden)
    methods = [row for row in proposed if method is None or row["family"] == method.family_key]
    measured = list(map(_measurement, await graph.rows(QUERIES["measurements"], hidden=hidden)))
    gaps = await asyncio.to_thread(lambda: list(_unmeasured(methods, measured, dataset)))
    gaps = [gap for gap in gaps if gap.method or method is None]
    if dataset is None:
        gaps += _unreproduced(methods, measured)
    if dataset is None and method is None:
        for row in await graph.rows(QUERIES["tasks_without_methods"], hidden=hidden):
            gaps.append(
                Gap(kind="task_without_method", text=f"No method is proposed for {row['task']['name']}.", **row)
            )
    return sorted(gaps, key=lambda gap: (-len(gap.paper_ids), gap.kind, gap.text))


def _measurement(row: Row) -> _Measurement:
    things: Row = {"dataset": Thing(**row["dataset"]), "metric": Thing(**row["metric"]) if row["metric"] else None}
    return _Measurement(**row | things)


def _unmeasured(methods: list[Row], measured: list[_Measurement], only: Entity | None) -> Iterator[Gap]:
    by_dataset, by_method = defaultdict(list), defaultdict(list)
    for each in measured:
        by_dataset[each.dataset].append(each)
        by_method[each.family].append(each)
    most_used = sorted(
        by_dataset, key=lambda dataset: (-len({each.paper_id for each in by_dataset[dataset]}), dataset.id)
    )
    for dataset in [only.thing] if only else most_used[:MAX_DATASETS]:
        on_it = by_dataset[dataset]
        elsewhere = {(e.dataset, e.metric): e for family in {each.family for each in on_it} for e in by_method[family]}
        yield from _costs_unreported(dataset, on_it, elsewhere.values())
        for row in methods:
            own = by_method[row["family"]]
            if here := [each for each in own if each.dataset == dataset]:
                yield from _unreported(Thing(**row["method"]), here, on_it)
            elif not _may_be_on(dataset, own):
                peers = {
                    each.family for e in own if (e.dataset, e.metric) in elsewhere for each in by_dataset[e.dataset]
                }
                yield from _never_run(Thing(**row["method"]), dataset, [each for each in on_it if each.family in peers])


def _may_be_on(dataset: Thing, own: list[_Measurement]) -> bool:
    """A table that names no version may mean this one."""
    is_bare = not member_of(dataset.name).size
    return any(
        each.dataset.family == dataset.family and (is_bare or not member_of(each.dataset.name).size) for each in own
    )


def _never_run(method: Thing, dataset: Thing, of_peers: list[_Measurement]) -> Iterator[Gap]:
    """It is a gap only if methods that it is compared with elsewhere have been run there."""
    if of_peers:
        text = f"{method.name} has no result on {dataset.name}."
        yield Gap(kind="never_run", text=text, method=method, dataset=dataset, paper_ids=_papers(of_peers))


def _unreported(method: Thing, own: list[_Measurement], on_it: list[_Measurement]) -> Iterator[Gap]:
    """Only its rivals' metrics apply to it. A result with no known metric may be the one that seems lacking."""
    reported, dataset = {each.metric for each in own}, own[0].dataset
    rivals = {each.family for each in on_it if each.metric in reported}
    theirs = [each for each in on_it if each.family in rivals and None not in reported]
    for metric in {each.metric for each in theirs if each.metric and not _may_be_among(each.metric, reported)}:
        text = f"{method.name} has no {metric.name} on {dataset.name}."
        papers = _papers([each for each in theirs if each.metric == metric])
        yield Gap(kind="metric_unreported", text=text, method=method, dataset=dataset, metric=metric, paper_ids=papers)


def _may_be_among(metric: Thing, reported: set[Thing | None]) -> bool:
    """One paper's "AP" is another's "box AP"."""
    words = set(metric.name.split())
    return any(words <= theirs or theirs <= words for theirs in (set(each.name.split()) for each in reported if each))


def _costs_unreported(dataset: Thing, on_it: list[_Measurement], elsewhere: Iterable[_Measurement]) -> Iterator[Gap]:
    """A score suits only some data sets, but a cost can be measured on any."""
    costs = [each for each in elsewhere if each.metric and each.metric.name in COST_METRICS]
    reported = {each.metric for each in on_it}
    for metric in {each.metric for each in costs if each.metric and each.metric not in reported}:
        text = f"No paper reports {metric.name} on {dataset.name}."
        yield Gap(kind="metric_unreported", text=text, dataset=dataset, metric=metric, paper_ids=_papers(costs))


def _unreproduced(methods: list[Row], measured: list[_Measurement]) -> Iterator[Gap]:
    reproduced_by = defaultdict(set)
    for each in (each for each in measured if each.is_reproduction):
        reproduced_by[each.family].add(each.paper_id)
    for row in methods:
        if not row["is_reproduced"] and not reproduced_by[row["family"]] - {row["paper_id"]}:
            text = f"No paper reproduces {row['method']['name']}."
            yield Gap(kind="never_reproduced", text=text, method=row["method"], paper_ids=[row["paper_id"]])


def _papers(measured: list[_Measurement]) -> list[str]:
    return sorted({each.paper_id for each in measured})
