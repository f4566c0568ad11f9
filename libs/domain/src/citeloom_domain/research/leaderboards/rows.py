"""The one number that counts for each method on a board."""

from collections import Counter
from typing import Literal, NamedTuple

import regex

from citeloom_common.research.runs import Run, Thing
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.methods import runs_by_method
from citeloom_domain.research.leaderboards.sorting import Entry

Standing = Literal["proposer", "independent", "quoted"]
STANDINGS: tuple[Standing, ...] = ("proposer", "independent", "quoted")
_ABLATED = regex.compile(r"(?i)\b(?:no|w/o?|without|only|sota|(?:previous|prior) best)\b|^(?:our )?baseline$|: ")
_NO_METHOD = regex.compile(r"(?i)(?:humans?|oracle|upper bound|ground truth)\b|(?:default|baseline)$")
# A label of this many words describes a method, which others may have given a name.
_DESCRIPTION_WORDS = 3


class Row(NamedTuple):
    method: Thing
    run: Run
    standing: Standing
    # The erratum's result, where one has replaced the number.
    correction: Run | None
    other_runs: list[Run]
    # False for a label that is no method: people, an oracle, or what seems to be a setting within one paper.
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
    corrections = {run.corrected_by for run in everywhere} | {run.id for run in runs if run.origin == "corrected"}
    known_families = {run.method.family for run in everywhere if _is_known([run])}
    own_columns = {(run.document_id, run.table) for run in runs if run.origin == "proposed"}
    proposers = {run.paper_id for run in everywhere if run.origin == "proposed"}
    sign = 1 if higher_is_better(entries) else -1
    rows = []
    for group in runs_by_method(runs):
        counted, *others = _in_order(group, sign, corrections)
        correction = by_id.get(counted.corrected_by or "")
        is_known = _is_known(group) or counted.method.family in known_families
        is_method = is_known or counted.paper_id not in proposers or _is_baseline(counted, own_columns)
        is_ranked = is_method and not _NO_METHOD.match(counted.method.name)
        others = [run for run in others if run is not correction]
        rows.append(
            Row(
                _usual_name(counted, group),
                counted,
                standing(counted),
                correction,
                others,
                is_ranked,
                assumed[counted.id],
            )
        )
    return sorted(rows, key=lambda row: (-sign * row.value, row.run.date, row.run.method.name))


def higher_is_better(entries: list[Entry]) -> bool:
    votes = Counter(entry.run.higher_is_better for entry in entries)
    return votes[True] >= votes[False]


def standing(run: Run) -> Standing:
    if run.origin in ("proposed", "corrected") and run.is_measured:
        return "proposer"
    return "independent" if run.is_measured else "quoted"


def _in_order(group: list[Run], sign: int, corrections: set[str | None]) -> list[Run]:
    """One model before an ensemble; the proposer's best, or else the earliest; the method before its ablations."""
    ids = {run.id for run in group}
    # The last step of an ablation is the method itself, as others show by quoting its number so.
    plain_values = {run.value for run in group if not _is_ablation(run)}
    sized_values = {run.value for run in group if member_of(run.method.name).size}

    def precedence(run: Run) -> tuple[bool, bool, int, bool, str, float, bool, str]:
        is_of_unknown_size = bool(sized_values) and run.value not in sized_values and run.origin != "proposed"
        is_secondary = run.is_superseded or run.id in corrections or run.quoted_from in ids or is_of_unknown_size
        rank_of_standing = STANDINGS.index(standing(run))
        date = (run.date or "~") if rank_of_standing else ""
        is_ablated = run.value not in plain_values if rank_of_standing else _is_ablation(run)
        kind = (is_secondary, run.is_ensemble, rank_of_standing, is_ablated)
        return *kind, date, -sign * run.value, _is_ablation(run), run.id

    return sorted(group, key=precedence)


def _usual_name(counted: Run, group: list[Run]) -> Thing:
    """A name with no remark: the proposer's, or else that of most papers, and with its size where one is given."""
    plain = [run for run in group if not member_of(run.method.name).remark]
    own = [run for run in plain if run.origin == "proposed" and len(run.method.name.split()) < _DESCRIPTION_WORDS]
    names = Counter(run.method for run in [run for run in own or plain if run.value == counted.value] or own or plain)
    # A size in front, as in "Base Quillnet", names the start of an ablation.
    sized = {name for name in names if member_of(name.name).size and name.name.startswith(member_of(name.name).stem)}
    return min(
        names, key=lambda name: (name not in sized, -names[name], len(name.name), name.name), default=counted.method
    )


def _is_ablation(run: Run) -> bool:
    remark = member_of(run.method.name).remark
    return run.is_variant or (bool(remark) and (not remark.startswith("(") or "+" in remark))


def _is_known(group: list[Run]) -> bool:
    is_sourced = any(run.origin in ("proposed", "quoted") or run.cited_paper_id for run in group)
    return is_sourced or len({run.paper_id for run in group}) > 1


def _is_baseline(run: Run, own_columns: set[tuple[str, str | None]]) -> bool:
    """A name that stands beside the paper's own method. Tables of settings leave that out, or describe their rows."""
    return (run.document_id, run.table) in own_columns and not (run.is_described or _ABLATED.search(run.method.name))
