"""Groups a leaderboard's results by method, when papers name one with and without its size, or in other words."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

import regex

from citeloom_domain.grouping import Groups
from citeloom_domain.research.families import member_of
from citeloom_domain.research.results import ResolvedResult

_WORD = regex.compile(r"\p{L}{2,}")


class _Name(NamedTuple):
    family: str
    size: str
    # What tells apart two methods that are spelt alike.
    sense: str


def results_by_method(results: list[ResolvedResult]) -> list[list[ResolvedResult]]:
    """A quotation goes with the number that it repeats, whatever it calls the method."""
    by_id = {result.id: result for result in results}
    by_name = defaultdict(list)
    for result in results:
        by_name[_name(result)].append(result)
    groups: Groups[_Name] = Groups()
    shared = _shared_numbers(results, by_id)
    for first, second in sorted(shared, key=lambda pair: (-shared[pair], pair)):
        if _may_join(groups.of(first), groups.of(second), by_name, shared):
            groups.join([first, second])
    for name in [name for name in by_name if len(groups.of(name)) == 1]:
        groups.join([name, _nearest_size(name, by_name)])
    by_method = defaultdict(list)
    for result in results:
        by_method[min(groups.of(_name(by_id.get(result.quoted_from or "", result))))].append(result)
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
