"""Which of a board's results are for one method, when papers name it with and without its size, or in other words."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

import regex

from citeloom_common.research.runs import Run
from citeloom_domain.grouping import Groups
from citeloom_domain.research.families import member_of

_WORD = regex.compile(r"\p{L}{2,}")


class _Name(NamedTuple):
    family: str
    size: str
    # What tells apart two methods that are spelt alike.
    sense: str


def runs_by_method(runs: list[Run]) -> list[list[Run]]:
    """A quotation goes with the number that it repeats, whatever it calls the method."""
    by_id = {run.id: run for run in runs}
    by_name = defaultdict(list)
    for run in runs:
        by_name[_name(run)].append(run)
    groups: Groups[_Name] = Groups()
    shared = _shared_numbers(runs, by_id)
    for first, second in sorted(shared, key=lambda pair: (-shared[pair], pair)):
        if _may_join(groups.of(first), groups.of(second), by_name, shared):
            groups.join([first, second])
    for name in [name for name in by_name if len(groups.of(name)) == 1]:
        groups.join([name, _nearest_size(name, by_name)])
    by_method = defaultdict(list)
    for run in runs:
        by_method[min(groups.of(_name(by_id.get(run.quoted_from or "", run))))].append(run)
    return list(by_method.values())


def _name(run: Run) -> _Name:
    member = member_of(run.method.name)
    return _Name(member.family, member.size, run.method.id.partition("-")[2])


def _shared_numbers(runs: list[Run], by_id: dict[str, Run]) -> Counter[tuple[_Name, _Name]]:
    by_value: dict[float, dict[_Name, Run]] = defaultdict(dict)
    for run in runs:
        by_value[run.value].setdefault(_name(run), run)
    pairs = [pair for same in by_value.values() for pair in combinations(same.values(), 2) if _are_akin(*pair)]
    pairs += [(run, by_id[run.quoted_from]) for run in runs if run.quoted_from in by_id]
    return Counter((min(names), max(names)) for pair in pairs if len(names := set(map(_name, pair))) > 1)


def _are_akin(first: Run, second: Run) -> bool:
    """Rows of one table are different methods, even when they tie."""
    if (first.document_id, first.table) == (second.document_id, second.table):
        return False
    ours, theirs = (set(_WORD.findall(member_of(run.method.name).stem.casefold())) for run in (first, second))
    return first.method.family == second.method.family or ours < theirs or theirs < ours


def _may_join(
    first: set[_Name], second: set[_Name], runs: dict[_Name, list[Run]], shared: Counter[tuple[_Name, _Name]]
) -> bool:
    """A bare name may stand for two sizes, and must not join them. Nor are two things that papers propose ever one."""
    own = {name for name in first | second if any(run.origin == "proposed" for run in runs[name])}
    if len({(name.family, name.sense) for name in own}) > 1 or sum(bool(name.size) for name in own) > 1:
        return False
    sized = [(min(a, b), max(a, b)) for a in first for b in second if a.size and b.size]
    return not sized or any(pair in shared for pair in sized)


def _nearest_size(name: _Name, runs: dict[_Name, list[Run]]) -> _Name:
    """Others' runs under a bare name are of one of the sizes that its own paper gives."""
    own = {
        other: run for other in runs if other.family == name.family for run in runs[other] if run.origin == "proposed"
    }
    if name.size or name in own:
        return name
    return min(own, key=lambda other: (abs(own[other].value - runs[name][0].value), other), default=name)
