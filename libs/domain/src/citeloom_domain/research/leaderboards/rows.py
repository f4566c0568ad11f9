"""The one number that counts for each method on a leaderboard.

Results are grouped by method first, since papers name one with and without its size, or in other words.
"""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Literal, NamedTuple

import regex

from citeloom_domain.grouping import Groups, grouped_by
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.sorting import LeaderboardEntry
from citeloom_domain.research.results import EntityRef, ResolvedResult

Standing = Literal["proposer", "independent", "quoted"]
STANDINGS: tuple[Standing, ...] = ("proposer", "independent", "quoted")
_ABLATED = regex.compile(r"(?i)\b(?:no|w/o?|without|only|sota|(?:previous|prior) best)\b|^(?:our )?baseline$|: ")
_NO_METHOD = regex.compile(r"(?i)(?:humans?|oracle|upper bound|ground truth)\b|(?:default|baseline)$")
# A label of this many words describes a method, which others may have given a name.
_DESCRIPTION_WORDS = 3
_WORD = regex.compile(r"\p{L}{2,}")


class RankedMethod(NamedTuple):
    method: EntityRef
    result: ResolvedResult
    standing: Standing
    # The erratum's result, where one has replaced the number.
    correction: ResolvedResult | None
    other_runs: list[ResolvedResult]
    # False for a label that is no method: people, an oracle, or what seems to be a setting within one paper.
    is_ranked: bool
    assumed: tuple[str, ...]

    @property
    def value(self) -> float:
        return (self.correction or self.result).value


def rank(entries: list[LeaderboardEntry], everywhere: list[ResolvedResult]) -> list[RankedMethod]:
    """Best first. `everywhere` are the results on all leaderboards of the family."""
    results = [entry.result for entry in entries]
    assumed = {entry.result.id: entry.assumed for entry in entries}
    by_id = {result.id: result for result in everywhere}
    corrections = {result.corrected_by for result in everywhere} | {
        result.id for result in results if result.origin == "corrected"
    }
    known_families = {result.method.family for result in everywhere if _is_known([result])}
    own_columns = {(result.document_id, result.table) for result in results if result.origin == "proposed"}
    proposers = {result.paper_id for result in everywhere if result.origin == "proposed"}
    sign = 1 if higher_is_better(entries) else -1
    rows = []
    for group in results_by_method(results):
        counted, *others = _in_order(group, sign, corrections)
        correction = by_id.get(counted.corrected_by or "")
        is_known = _is_known(group) or counted.method.family in known_families
        is_method = is_known or counted.paper_id not in proposers or _is_baseline(counted, own_columns)
        is_ranked = is_method and not _NO_METHOD.match(counted.method.name)
        others = [result for result in others if result is not correction]
        rows.append(
            RankedMethod(
                _usual_name(counted, group),
                counted,
                standing(counted),
                correction,
                others,
                is_ranked,
                assumed[counted.id],
            )
        )
    return sorted(rows, key=lambda row: (-sign * row.value, row.result.date, row.result.method.name))


def higher_is_better(entries: list[LeaderboardEntry]) -> bool:
    votes = Counter(entry.result.higher_is_better for entry in entries)
    return votes[True] >= votes[False]


def standing(result: ResolvedResult) -> Standing:
    if result.origin in ("proposed", "corrected") and result.is_measured:
        return "proposer"
    return "independent" if result.is_measured else "quoted"


def _in_order(group: list[ResolvedResult], sign: int, corrections: set[str | None]) -> list[ResolvedResult]:
    """One model before an ensemble; the proposer's best, or else the earliest; the method before its ablations."""
    ids = {result.id for result in group}
    # The last step of an ablation is the method itself, as others show by quoting its number so.
    plain_values = {result.value for result in group if not _is_ablation(result)}
    sized_values = {result.value for result in group if member_of(result.method.name).size}

    def precedence(result: ResolvedResult) -> tuple[bool, bool, int, bool, str, float, bool, str]:
        is_of_unknown_size = bool(sized_values) and result.value not in sized_values and result.origin != "proposed"
        is_secondary = (
            result.is_superseded or result.id in corrections or result.quoted_from in ids or is_of_unknown_size
        )
        rank_of_standing = STANDINGS.index(standing(result))
        date = (result.date or "~") if rank_of_standing else ""
        is_ablated = result.value not in plain_values if rank_of_standing else _is_ablation(result)
        kind = (is_secondary, result.is_ensemble, rank_of_standing, is_ablated)
        return *kind, date, -sign * result.value, _is_ablation(result), result.id

    return sorted(group, key=precedence)


def _usual_name(counted: ResolvedResult, group: list[ResolvedResult]) -> EntityRef:
    """A name with no remark: the proposer's, or else that of most papers, and with its size where one is given."""
    plain = [result for result in group if not member_of(result.method.name).remark]
    own = [
        result
        for result in plain
        if result.origin == "proposed" and len(result.method.name.split()) < _DESCRIPTION_WORDS
    ]
    names = Counter(
        result.method for result in [result for result in own or plain if result.value == counted.value] or own or plain
    )
    # A size in front, as in "Base Quillnet", names the start of an ablation.
    sized = {name for name in names if member_of(name.name).size and name.name.startswith(member_of(name.name).stem)}
    return min(
        names, key=lambda name: (name not in sized, -names[name], len(name.name), name.name), default=counted.method
    )


def _is_ablation(result: ResolvedResult) -> bool:
    remark = member_of(result.method.name).remark
    return result.is_variant or (bool(remark) and (not remark.startswith("(") or "+" in remark))


def _is_known(group: list[ResolvedResult]) -> bool:
    is_sourced = any(result.origin in ("proposed", "quoted") or result.cited_paper_id for result in group)
    return is_sourced or len({result.paper_id for result in group}) > 1


def _is_baseline(result: ResolvedResult, own_columns: set[tuple[str, str | None]]) -> bool:
    """A name that stands beside the paper's own method. Tables of settings leave that out, or describe their rows."""
    return (result.document_id, result.table) in own_columns and not (
        result.is_described or _ABLATED.search(result.method.name)
    )


class _Name(NamedTuple):
    family: str
    size: str
    # What tells apart two methods that are spelt alike.
    sense: str


def results_by_method(results: list[ResolvedResult]) -> list[list[ResolvedResult]]:
    """A quotation goes with the number that it repeats, whatever it calls the method."""
    by_id = {result.id: result for result in results}
    by_name = grouped_by(results, _name)
    groups: Groups[_Name] = Groups()
    shared = _shared_numbers(results, by_id)
    for first, second in sorted(shared, key=lambda pair: (-shared[pair], pair)):
        if _may_join(groups.of(first), groups.of(second), by_name, shared):
            groups.join([first, second])
    for name in [name for name in by_name if len(groups.of(name)) == 1]:
        groups.join([name, _nearest_size(name, by_name)])
    by_method = grouped_by(results, lambda result: min(groups.of(_name(by_id.get(result.quoted_from or "", result)))))
    return list(by_method.values())


def _name(result: ResolvedResult) -> _Name:
    member = member_of(result.method.name)
    return _Name(member.family, member.size, result.method.id.partition("-")[2])


def _shared_numbers(results: list[ResolvedResult], by_id: dict[str, ResolvedResult]) -> Counter[tuple[_Name, _Name]]:
    by_value: dict[float, dict[_Name, ResolvedResult]] = defaultdict(dict)
    for result in results:
        by_value[result.value].setdefault(_name(result), result)
    pairs = [pair for same in by_value.values() for pair in combinations(same.values(), 2) if _are_akin(*pair)]
    pairs += [(result, by_id[result.quoted_from]) for result in results if result.quoted_from in by_id]
    return Counter((min(names), max(names)) for pair in pairs if len(names := set(map(_name, pair))) > 1)


def _are_akin(first: ResolvedResult, second: ResolvedResult) -> bool:
    """Rows of one table are different methods, even when they tie."""
    if (first.document_id, first.table) == (second.document_id, second.table):
        return False
    ours, theirs = (set(_WORD.findall(member_of(result.method.name).stem.casefold())) for result in (first, second))
    return first.method.family == second.method.family or ours < theirs or theirs < ours


def _may_join(
    first: set[_Name],
    second: set[_Name],
    results: dict[_Name, list[ResolvedResult]],
    shared: Counter[tuple[_Name, _Name]],
) -> bool:
    """A bare name may stand for two sizes, and must not join them. Two proposed methods are never joined."""
    own = {name for name in first | second if any(result.origin == "proposed" for result in results[name])}
    if len({(name.family, name.sense) for name in own}) > 1 or sum(bool(name.size) for name in own) > 1:
        return False
    sized = [(min(a, b), max(a, b)) for a in first for b in second if a.size and b.size]
    return not sized or any(pair in shared for pair in sized)


def _nearest_size(name: _Name, results: dict[_Name, list[ResolvedResult]]) -> _Name:
    """Others' results under a bare name are of one of the sizes that its own paper gives."""
    own = {
        other: result
        for other in results
        if other.family == name.family
        for result in results[other]
        if result.origin == "proposed"
    }
    if name.size or name in own:
        return name
    return min(own, key=lambda other: (abs(own[other].value - results[name][0].value), other), default=name)
