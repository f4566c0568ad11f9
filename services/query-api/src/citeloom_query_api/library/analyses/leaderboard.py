"""Which number counts for each method on one data set, subset, split and metric."""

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
from citeloom_query_api.library.catalogue.labels import left_out_of
from citeloom_query_api.library.entities import Entity, find_entities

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
            return [entity.thing for entity in found]
    raise Problem(404, "metric_not_found", f"No result is measured by “{name}”. Leave it out to see the metrics.")


async def leaderboard(
    workspace: Workspace,
    entity: Entity,
    metrics: list[EntityRef],
    split: Split | None,
    subset: str | None,
    *,
    exact: bool = False,
) -> Leaderboard:
    boards = await read_leaderboards(workspace, entity)
    if subset and not any(plain_name(board.subset or "") == plain_name(subset) for board in boards.entries):
        known = ", ".join(sorted({board.subset for board in boards.entries if board.subset})) or "none"
        raise Problem(404, "subset_not_found", f"{entity.name} has no subset “{subset}”. It has: {known}.")
    asked = LeaderboardKey(entity.thing, subset, split, next(iter(metrics), None))
    fitting = [asked] if exact and asked in boards.entries else fitting_leaderboards(boards, asked, metrics)
    chosen = next(iter(fitting), _as_whole(asked, boards))
    return await asyncio.to_thread(_shown, chosen, boards)


async def read_leaderboards(workspace: Workspace, entity: Entity) -> Leaderboards:
    """Those of a data set in all its versions."""
    runs, boards = await read_family(workspace, entity.family_key)
    # Another data set of the same name is in the family too.
    namesakes = {each for each in {run.dataset for run in runs} if _is_namesake(each, entity)}
    return (
        await asyncio.to_thread(Leaderboards, [run for run in runs if run.dataset not in namesakes])
        if namesakes
        else boards
    )


def _is_namesake(dataset: EntityRef, entity: Entity) -> bool:
    return dataset.id != entity.id and plain_name(dataset.name) == plain_name(entity.name)


async def read_family(workspace: Workspace, family_key: str) -> tuple[list[ResolvedResult], Leaderboards]:
    return await cached(workspace, _read_family, family_key)


async def _read_family(workspace: Workspace, family_key: str) -> tuple[list[ResolvedResult], Leaderboards]:
    runs, left_out = await read_results(workspace.graph, family_keys=[family_key]), left_out_of(workspace)
    # A number is still corrected if its erratum is filed elsewhere.
    corrections = {run.corrected_by for run in runs if run.document_id not in left_out}
    runs = [run for run in runs if run.document_id not in left_out or run.id in corrections]
    return runs, await asyncio.to_thread(Leaderboards, runs)


def fitting_leaderboards(boards: Leaderboards, asked: LeaderboardKey, metrics: list[EntityRef]) -> list[LeaderboardKey]:
    """The boards that have what is asked, the one most likely meant first."""
    asked = _as_whole(asked, boards)
    fitting = [board for board in boards.entries if _fits(board, asked, metrics)]
    return sorted(fitting, key=lambda board: _preference(board, asked, boards))


def is_cost(board: LeaderboardKey) -> bool:
    return board.metric is not None and board.metric.name in COST_METRICS


def _as_whole(asked: LeaderboardKey, boards: Leaderboards) -> LeaderboardKey:
    """Results on "FenBench-h" are filed as the subset h of FenBench."""
    moved = (b for b, entries in boards.entries.items() if any(run.dataset == asked.dataset for run, _ in entries))
    whole = next(moved, None) if member_of(asked.dataset.name).remark.startswith("-") else None
    return asked._replace(dataset=whole.dataset, subset=asked.subset or whole.subset) if whole else asked


def _fits(board: LeaderboardKey, asked: LeaderboardKey, metrics: list[EntityRef]) -> bool:
    # FenBench may mean FenBench 1.1, but FenBench-20K or FenBench-2012 may be something else altogether.
    is_dataset = board.dataset == asked.dataset or (
        is_release(board.dataset) and not member_of(asked.dataset.name).size
    )
    is_subset = not asked.subset or plain_name(board.subset or "") == plain_name(asked.subset)
    return is_dataset and is_subset and asked.split in (None, board.split) and (not metrics or board.metric in metrics)


def _preference(
    board: LeaderboardKey, asked: LeaderboardKey, boards: Leaderboards
) -> tuple[bool, bool, bool, int, int, str]:
    """A board that one paper has to itself is no contest, and is chosen only where there is no other."""
    entries = boards.entries[board]
    is_lone = len({run.paper_id for run, _ in entries}) == 1
    # A subset that some papers do not bother to name is the one that they all mean.
    is_whole = any(run.dataset.family == asked.dataset.family and not run.subset for run, _ in entries)
    return is_cost(board), is_lone, not is_whole, SPLIT_PREFERENCE.index(board.split), -len(entries), str(board)


def _shown(chosen: LeaderboardKey, boards: Leaderboards) -> Leaderboard:
    others = sorted(boards.entries.keys() - {chosen}, key=lambda board: (-len(boards.entries[board]), str(board)))
    entries = boards.entries.get(chosen, [])
    rows = boards.rows(chosen) if entries else []
    return Leaderboard(
        **chosen._asdict(),
        results=len(entries),
        higher_is_better=higher_is_better(entries),
        rows=[_row(row) for row in rows if row.is_ranked],
        unranked=[_row(row) for row in rows if not row.is_ranked],
        other_boards=[LeaderboardName(**board._asdict(), results=len(boards.entries[board])) for board in others],
    )


def _row(row: RankedMethod) -> LeaderboardRow:
    return LeaderboardRow(
        **dict(_number(row.result)) | {"value": row.value, "method": row.method},
        corrected=_number(row.correction) if row.correction else None,
        assumed=list(row.assumed),
        other_runs=list(map(_number, row.other_runs)),
    )


def _number(run: ResolvedResult) -> Number:
    flags = {"standing": standing(run), "ensemble": run.is_ensemble, "earlier_version": run.is_superseded}
    return Number.model_validate({**dict(run), **flags, "result_id": run.id, "label": run.method.name})
