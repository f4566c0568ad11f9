"""A table's column of results, and the leaderboard that it belongs on.

A column's missing facets are learnt from other columns that have the same numbers for the same methods.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from citeloom_domain.research.families import may_be_one_size, member_of
from citeloom_domain.research.ontology import Split
from citeloom_domain.research.results import EntityRef, ResolvedResult, in_words
from citeloom_domain.text.names import plain_name

# Headers may give the size of a dataset under its name.
_COUNT = regex.compile(r"[,(]? ?\b\d[\d.,]*[kKM]\b\)?")
# A value must have this many times the votes of all the others.
CLEAR_MAJORITY = 2
# What one column learns may pass to another.
ROUNDS = 3

# Each facet of a leaderboard, or None where the column does not know it.
_Known = tuple[Any, ...]


class LeaderboardKey(NamedTuple):
    dataset: EntityRef
    subset: str | None
    split: Split | None
    metric: EntityRef | None

    def __str__(self) -> str:
        return in_words(*self)


@dataclass(eq=False)
class Column:
    stated: LeaderboardKey
    results: list[ResolvedResult]
    learnt: dict[str, Any] = field(default_factory=dict)

    @property
    def leaderboard(self) -> LeaderboardKey:
        return self.stated._replace(**self.learnt)

    def knows(self, facet: str) -> bool:
        leaderboard = self.leaderboard
        return bool(member_of(leaderboard.dataset.name).size if facet == "dataset" else getattr(leaderboard, facet))

    @property
    def table(self) -> tuple[str, int, str | None]:
        return self.results[0].document_id, self.results[0].page, self.results[0].table


def read_columns(results: list[ResolvedResult]) -> list[Column]:
    plain = {member_of(result.dataset.name): result.dataset for result in results}
    spellings: dict[str, str] = {}
    by_column = defaultdict(list)
    for result in results:
        # One paper's "FenBench-h" is the subset h of another's FenBench.
        member = member_of(result.dataset.name)
        whole = plain.get(member._replace(remark="")) if member.remark.startswith("-") else None
        subset = _COUNT.sub("", f"{member.remark[1:] if whole else ''} {result.subset or ''}").strip()
        leaderboard = LeaderboardKey(
            whole or result.dataset,
            spellings.setdefault(plain_name(subset), subset) or None,
            result.split,
            result.metric,
        )
        by_column[result.document_id, result.page, result.table, result.open_part, leaderboard].append(result)
    return [Column(key[-1], column) for key, column in by_column.items()]


def learn_from_numbers(columns: list[Column]) -> None:
    witnesses, subsets = _witnesses(columns), _established_subsets(columns)
    for _ in range(ROUNDS):
        lessons = [
            (column, facet, winner)
            for (facet, learners), votes in _votes(dict(_agreeing(witnesses))).items()
            if (winner := _clear_winner(votes)) and (facet != "subset" or winner in subsets)
            for column in learners
        ]
        for column, facet, winner in lessons:
            column.learnt[facet] = winner
        if not lessons:
            return


def _established_subsets(columns: list[Column]) -> set[str]:
    """A label that only one paper uses may be anything, and must not spread to the columns that have none."""
    stated = {(column.stated.subset, column.results[0].paper_id) for column in columns}
    return {subset for subset, papers in Counter(subset for subset, _ in stated).items() if subset and papers > 1}


def _known(column: Column) -> _Known:
    return tuple(value if column.knows(facet) else None for facet, value in column.leaderboard._asdict().items())


def _agreeing(witnesses: dict[Column, list[Column]]) -> Iterator[tuple[Column, dict[_Known, int]]]:
    """What each column's witnesses know, unless it contradicts the column, and how many know it.

    A much-quoted number has hundreds of witnesses. They know few different things, so those are numbered and counted.
    """
    numbers: dict[_Known, int] = {}
    number_of = {column: numbers.setdefault(_known(column), len(numbers)) for column in witnesses}
    known = list(numbers)
    for column, others in witnesses.items():
        own, counts = known[number_of[column]], Counter(map(number_of.__getitem__, others))
        yield column, {known[number]: count for number, count in counts.items() if _agree(own, known[number])}


def _agree(first: _Known, second: _Known) -> bool:
    return all(ours is None or theirs is None or ours == theirs for ours, theirs in zip(first, second, strict=True))


def _votes(agreeing: dict[Column, dict[_Known, int]]) -> dict[tuple[str, tuple[Column, ...]], Counter[Any]]:
    """A table that names no split has one for all its columns, so they vote together and outvote a coincidence."""
    learners = defaultdict(list)
    for column in agreeing:
        for facet in (facet for facet in LeaderboardKey._fields if not column.knows(facet)):
            learners[facet, column.table if facet == "split" else column].append(column)
    return {
        (facet, tuple(group)): _tally(LeaderboardKey._fields.index(facet), [agreeing[column] for column in group])
        for (facet, _), group in learners.items()
    }


def _tally(facet_index: int, testimonies: list[dict[_Known, int]]) -> Counter[Any]:
    votes: Counter[Any] = Counter()
    for known, count in (each for testimony in testimonies for each in testimony.items()):
        if known[facet_index] is not None:
            votes[known[facet_index]] += count
    return votes


def _witnesses(columns: list[Column]) -> dict[Column, list[Column]]:
    """For each column, those of other tables that have one of its numbers, once for each number."""
    by_number: dict[tuple[str, float, bool], dict[str, list[Column]]] = defaultdict(lambda: defaultdict(list))
    quoting, neighbours = defaultdict(list), defaultdict(set)
    for column in columns:
        neighbours[column.table].add(column)
        for result in column.results:
            by_number[_number(result)][result.method.name].append(column)
            quoting[result.quoted_from].append((result, column))
    witnesses = {}
    for column in columns:
        found, own_table = [], neighbours[column.table]
        for result in column.results:
            by_name = by_number[_number(result)]
            found += [other for name in by_name if may_be_one_size(result.method.name, name) for other in by_name[name]]
            found += [other for twin, other in quoting[result.id] if twin.method.family != result.method.family]
        witnesses[column] = [other for other in found if other not in own_table]
    return witnesses


def _number(result: ResolvedResult) -> tuple[str, float, bool]:
    return result.method.family, result.value, result.is_ensemble


def _clear_winner(votes: Counter[Any]) -> Any:
    winner, count = next(iter(votes.most_common(1)), (None, 0))
    return winner if count >= CLEAR_MAJORITY * (votes.total() - count) else None
