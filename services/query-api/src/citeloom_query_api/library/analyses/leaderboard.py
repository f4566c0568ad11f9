"""Which number counts for each method on one dataset, subset, split and metric."""

import asyncio

from pydantic import BaseModel, Field

from citeloom_common.records.results import read_results
from citeloom_common.stores import Workspace
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.columns import LeaderboardKey
from citeloom_domain.research.leaderboards.rankings import Leaderboards
from citeloom_domain.research.leaderboards.rows import RankedMethod, Standing, higher_is_better, standing
from citeloom_domain.research.leaderboards.sorting import is_release
from citeloom_domain.research.ontology import COST_METRICS, Split
from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_domain.text.names import plain_name
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.entities import Entity, find_entities
from citeloom_query_api.library.visibility import left_out_of

# Where the caller names no split.
SPLIT_PREFERENCE = ("test", "dev", None, "train")


class Number(BaseModel):
    method: EntityRef
    value: float
    standing: Standing = Field(description="Whose number it is. `quoted` was only copied from elsewhere.")
    label: str = Field(description="The method as this result's own row names it.")
    setting: str | None
    ensemble: bool
    paper_id: str
    result_id: str
    document_id: str
    table: str | None
    page: int
    quote: str
    earlier_version: bool = Field(description="Whether a later version of its paper speaks in its place.")


class LeaderboardRow(Number):
    corrected: Number | None = Field(description="The erratum's number, which `value` is. `quote` is the old one.")
    assumed: list[str] = Field(description="What its table does not state, and other tables show.")
    other_runs: list[Number]


class LeaderboardName(BaseModel, title="BoardName"):
    dataset: EntityRef
    subset: str | None
    split: Split | None
    metric: EntityRef | None
    results: int


class Leaderboard(LeaderboardName, title="Leaderboard"):
    higher_is_better: bool = True
    rows: list[LeaderboardRow] = []
    unranked: list[LeaderboardRow] = Field([], description="People, oracles, and what seem to be one paper's settings.")
    other_boards: list[LeaderboardName] = Field([], description="The other versions, subsets, splits and metrics.")


async def require_metrics(workspace: Workspace, name: str, vocabulary: Vocabulary) -> list[EntityRef]:
    known = vocabulary.metric_called(name.strip())
    for spelling in (name, *([known.name] if known else [])):
        if found := await find_entities(workspace.graph, spelling, "Metric"):
            return [entity.ref for entity in found]
    raise Problem(404, "metric_not_found", f"No result is measured by “{name}”. Leave it out to see the metrics.")


async def read_leaderboard(
    workspace: Workspace,
    entity: Entity,
    metrics: list[EntityRef],
    split: Split | None,
    subset: str | None,
    *,
    exact: bool = False,
) -> Leaderboard:
    leaderboards = await read_leaderboards(workspace, entity)
    if subset and not any(plain_name(key.subset or "") == plain_name(subset) for key in leaderboards.entries):
        known = ", ".join(sorted({key.subset for key in leaderboards.entries if key.subset})) or "none"
        raise Problem(404, "subset_not_found", f"{entity.name} has no subset “{subset}”. It has: {known}.")
    asked = LeaderboardKey(entity.ref, subset, split, next(iter(metrics), None))
    fitting = [asked] if exact and asked in leaderboards.entries else fitting_leaderboards(leaderboards, asked, metrics)
    chosen = next(iter(fitting), _as_whole(asked, leaderboards))
    return await asyncio.to_thread(_shown, chosen, leaderboards)


async def read_leaderboards(workspace: Workspace, entity: Entity) -> Leaderboards:
    """Those of a dataset in all its versions."""
    results, leaderboards = await read_family(workspace, entity.family_key)
    # Another dataset of the same name is in the family too.
    namesakes = {each for each in {result.dataset for result in results} if _is_namesake(each, entity)}
    if not namesakes:
        return leaderboards
    return await asyncio.to_thread(Leaderboards, [result for result in results if result.dataset not in namesakes])


def _is_namesake(dataset: EntityRef, entity: Entity) -> bool:
    return dataset.id != entity.id and plain_name(dataset.name) == plain_name(entity.name)


@cached
async def read_family(workspace: Workspace, family_key: str) -> tuple[list[ResolvedResult], Leaderboards]:
    results, left_out = await read_results(workspace.graph, family_keys=[family_key]), left_out_of(workspace)
    # A number is still corrected if its erratum is filed elsewhere.
    corrections = {result.corrected_by for result in results if result.document_id not in left_out}
    results = [result for result in results if result.document_id not in left_out or result.id in corrections]
    return results, await asyncio.to_thread(Leaderboards, results)


def fitting_leaderboards(
    leaderboards: Leaderboards, asked: LeaderboardKey, metrics: list[EntityRef]
) -> list[LeaderboardKey]:
    """The leaderboards that have what is asked, the one most likely meant first."""
    asked = _as_whole(asked, leaderboards)
    fitting = [key for key in leaderboards.entries if _fits(key, asked, metrics)]
    return sorted(fitting, key=lambda key: _preference(key, asked, leaderboards))


def is_cost(key: LeaderboardKey) -> bool:
    return key.metric is not None and key.metric.name in COST_METRICS


def _as_whole(asked: LeaderboardKey, leaderboards: Leaderboards) -> LeaderboardKey:
    """Results on "FenBench-h" are filed as the subset h of FenBench."""
    entries = leaderboards.entries
    moved = (key for key in entries if any(result.dataset == asked.dataset for result, _ in entries[key]))
    whole = next(moved, None) if member_of(asked.dataset.name).remark.startswith("-") else None
    return asked._replace(dataset=whole.dataset, subset=asked.subset or whole.subset) if whole else asked


def _fits(key: LeaderboardKey, asked: LeaderboardKey, metrics: list[EntityRef]) -> bool:
    # FenBench may mean FenBench 1.1, but FenBench-20K or FenBench-2012 may be something else altogether.
    is_dataset = key.dataset == asked.dataset or (is_release(key.dataset) and not member_of(asked.dataset.name).size)
    is_subset = not asked.subset or plain_name(key.subset or "") == plain_name(asked.subset)
    return is_dataset and is_subset and asked.split in (None, key.split) and (not metrics or key.metric in metrics)


def _preference(
    key: LeaderboardKey, asked: LeaderboardKey, leaderboards: Leaderboards
) -> tuple[bool, bool, bool, int, int, str]:
    """A leaderboard that holds only one paper's results is chosen only where there is no other."""
    entries = leaderboards.entries[key]
    is_lone = len({result.paper_id for result, _ in entries}) == 1
    # If some papers name no subset for its results, its subset is the default one.
    is_whole = any(result.dataset.family == asked.dataset.family and not result.subset for result, _ in entries)
    return is_cost(key), is_lone, not is_whole, SPLIT_PREFERENCE.index(key.split), -len(entries), str(key)


def _shown(chosen: LeaderboardKey, leaderboards: Leaderboards) -> Leaderboard:
    others = sorted(leaderboards.entries.keys() - {chosen}, key=lambda key: (-len(leaderboards.entries[key]), str(key)))
    entries = leaderboards.entries.get(chosen, [])
    rows = leaderboards.rows(chosen) if entries else []
    return Leaderboard(
        **chosen._asdict(),
        results=len(entries),
        higher_is_better=higher_is_better(entries),
        rows=[_row(row) for row in rows if row.is_ranked],
        unranked=[_row(row) for row in rows if not row.is_ranked],
        other_boards=[LeaderboardName(**key._asdict(), results=len(leaderboards.entries[key])) for key in others],
    )


def _row(row: RankedMethod) -> LeaderboardRow:
    return LeaderboardRow(
        **dict(_number(row.result)) | {"value": row.value, "method": row.method},
        corrected=_number(row.correction) if row.correction else None,
        assumed=list(row.assumed),
        other_runs=list(map(_number, row.other_runs)),
    )


def _number(result: ResolvedResult) -> Number:
    flags = {"standing": standing(result), "ensemble": result.is_ensemble, "earlier_version": result.is_superseded}
    return Number.model_validate({**dict(result), **flags, "result_id": result.id, "label": result.method.name})
