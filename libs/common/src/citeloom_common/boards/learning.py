"""Two columns that have the same numbers for the same methods measure one thing, so each says what the other omits."""

from collections import Counter, defaultdict
from typing import Any

from citeloom_common.boards.columns import Board, Column
from citeloom_common.research.families import may_be_one_size
from citeloom_common.research.runs import Run

# A value must have this many times the votes of all the others.
CLEAR_MAJORITY = 2
# What one column learns may pass to another.
ROUNDS = 3


def learn_from_numbers(columns: list[Column]) -> None:
    witnesses, subsets = _witnesses(columns), _established_subsets(columns)
    for _ in range(ROUNDS):
        agreeing = {column: [other for other in witnesses[column] if _agree(column, other)] for column in columns}
        for (facet, learners), votes in _votes(agreeing).items():
            winner = _clear_winner(votes)
            if winner and (facet != "subset" or winner in subsets):
                for column in learners:
                    column.learnt[facet] = winner


def _established_subsets(columns: list[Column]) -> set[str]:
    """A label that only one paper uses may be anything, and must not spread to the columns that have none."""
    stated = {(column.stated.subset, column.runs[0].paper_id) for column in columns}
    return {subset for subset, papers in Counter(subset for subset, _ in stated).items() if subset and papers > 1}


def _votes(agreeing: dict[Column, list[Column]]) -> dict[tuple[str, tuple[Column, ...]], Counter[Any]]:
    """A table that names no split has one for all its columns, so they vote together and outvote a coincidence."""
    learners = defaultdict(list)
    for column in agreeing:
        for facet in (facet for facet in Board._fields if not column.knows(facet)):
            learners[facet, column.table if facet == "split" else column].append(column)
    return {
        (facet, tuple(group)): Counter(
            getattr(other.board, facet) for column in group for other in agreeing[column] if other.knows(facet)
        )
        for (facet, _), group in learners.items()
    }


def _witnesses(columns: list[Column]) -> dict[Column, list[Column]]:
    """For each column, those of other tables that have one of its numbers, once for each number."""
    by_number, quoting = defaultdict(list), defaultdict(list)
    for column in columns:
        for run in column.runs:
            by_number[run.method.family, run.value].append((run, column))
            quoting[run.quoted_from].append((run, column))
    witnesses: dict[Column, list[Column]] = defaultdict(list)
    for column in columns:
        for run in column.runs:
            same = [other for twin, other in by_number[run.method.family, run.value] if _may_be_one(run, twin)]
            renamed = [other for twin, other in quoting[run.id] if twin.method.family != run.method.family]
            witnesses[column] += [other for other in same + renamed if other.table != column.table]
    return witnesses


def _may_be_one(first: Run, second: Run) -> bool:
    return may_be_one_size(first.method.name, second.method.name) and first.is_ensemble == second.is_ensemble


def _agree(first: Column, second: Column) -> bool:
    known = [facet for facet in Board._fields if first.knows(facet) and second.knows(facet)]
    return all(getattr(first.board, facet) == getattr(second.board, facet) for facet in known)


def _clear_winner(votes: Counter[Any]) -> Any:
    winner, count = next(iter(votes.most_common(1)), (None, 0))
    return winner if count >= CLEAR_MAJORITY * (votes.total() - count) else None
