"""The one number that counts for each method on a board."""

from typing import Literal, NamedTuple

import regex

from citeloom_common.boards.methods import runs_by_method
from citeloom_common.boards.sorting import Entry
from citeloom_common.research.families import member_of
from citeloom_common.research.runs import Run

Standing = Literal["proposer", "independent", "quoted"]
STANDINGS: tuple[Standing, ...] = ("proposer", "independent", "quoted")
_ABLATED = regex.compile(r"(?i)\b(?:no|w/o?|without|only)\b|^(?:our )?baseline$")


class Row(NamedTuple):
    run: Run
    standing: Standing
    # The erratum's result, where one has replaced the number.
    correction: Run | None
    other_runs: list[Run]
    # False for a label that seems to name a setting within one paper, and no method.
    is_ranked: bool
    assumed: tuple[str, ...]

    @property
    def value(self) -> float:
        return (self.correction or self.run).value


def rank(entries: list[Entry], everywhere: list[Run]) -> list[Row]:
    """Best first. `everywhere` are the runs on all boards of the family."""
    runs = [entry.run for entry in entries]
    assumed = {entry.run.id: entry.assumed for entry in entries}
    by_id = {run.id: run for run in everywhere}
    corrections = {run.corrected_by for run in everywhere}
    own_columns = {(run.document_id, run.table) for run in runs if run.origin == "proposed"}
    proposers = {run.paper_id for run in everywhere if run.origin == "proposed"}
    sign = 1 if higher_is_better(entries) else -1
    rows = []
    for group in runs_by_method(runs):
        counted, *others = sorted(group, key=lambda run: _precedence(run, sign, is_correction=run.id in corrections))
        correction = by_id.get(counted.corrected_by or "")
        is_ranked = _is_known(group) or counted.paper_id not in proposers or _is_baseline(counted, own_columns)
        others = [run for run in others if run is not correction]
        rows.append(Row(counted, standing(counted), correction, others, is_ranked, assumed[counted.id]))
    return sorted(rows, key=lambda row: (-sign * row.value, row.run.date, row.run.method.name))


def higher_is_better(entries: list[Entry]) -> bool:
    return all(entry.run.higher_is_better is not False for entry in entries)


def standing(run: Run) -> Standing:
    if run.origin in ("proposed", "corrected") and run.is_measured:
        return "proposer"
    return "independent" if run.is_measured else "quoted"


def _precedence(run: Run, sign: int, *, is_correction: bool) -> tuple[bool, bool, bool, int, bool, str, float, str]:
    """One model before an ensemble; the proposer's best, or else the earliest; the method before its ablations."""
    rank_of_standing = STANDINGS.index(standing(run))
    date = (run.date or "~") if rank_of_standing else ""
    first = (run.is_superseded, is_correction, run.is_ensemble, rank_of_standing, _is_ablation(run))
    return *first, date, -sign * run.value, run.id


def _is_ablation(run: Run) -> bool:
    remark = member_of(run.method.name).remark
    return run.is_variant or (bool(remark) and (not remark.startswith("(") or "+" in remark))


def _is_known(group: list[Run]) -> bool:
    is_sourced = any(run.origin in ("proposed", "quoted") or run.cited_paper_id for run in group)
    return is_sourced or len({run.paper_id for run in group}) > 1


def _is_baseline(run: Run, own_columns: set[tuple[str, str | None]]) -> bool:
    """A name that stands beside the paper's own method. Tables of settings leave that out, or describe their rows."""
    return (run.document_id, run.table) in own_columns and not (run.is_described or _ABLATED.search(run.method.name))
