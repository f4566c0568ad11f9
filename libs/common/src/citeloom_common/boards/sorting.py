"""Sorting the results on one family of data sets into boards. Tables leave much unsaid, and shared numbers say it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from citeloom_common.names import plain_name
from citeloom_common.research.families import member_of
from citeloom_common.research.runs import Run, Thing, in_words
from citeloom_common.research.terms import Split

# A value must have this many times the votes of all the others.
CLEAR_MAJORITY = 2
# A data set is measured by one metric if this share of the columns that name a metric name that one.
USUAL_METRIC = 0.8
# What one column learns may pass to another.
ROUNDS = 2
# Headers may give the size of a data set under its name.
_COUNT = regex.compile(r"[,(]? ?\b\d[\d.,]*[kKM]\b\)?")
_RELEASE = regex.compile(r"(?i).*(?:v ?\d+|\d\.\d)")


class Board(NamedTuple):
    dataset: Thing
    subset: str | None
    split: Split | None
    metric: Thing | None

    def __str__(self) -> str:
        return in_words(*self)


class Entry(NamedTuple):
    run: Run
    # What its table does not state: "dataset" (for the version), "subset", "split" or "metric".
    assumed: tuple[str, ...] = ()


@dataclass
class _Column:
    stated: Board
    runs: list[Run]
    learnt: dict[str, Any] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return self.stated._replace(**self.learnt)

    def knows(self, facet: str) -> bool:
        board = self.board
        return bool(member_of(board.dataset.name).size if facet == "dataset" else getattr(board, facet))


def sort_into_boards(runs: list[Run]) -> dict[Board, list[Entry]]:
    columns = _columns(runs)
    witnesses = _witnesses(columns)
    for _ in range(ROUNDS):
        learnt = [dict(_learn(column, others)) for column, others in zip(columns, witnesses, strict=True)]
        for column, facets in zip(columns, learnt, strict=True):
            column.learnt |= facets
    for assume in (_assume_first_release, _assume_usual_subset, _assume_usual_metric):
        assume(columns)
    boards: dict[Board, list[Entry]] = defaultdict(list)
    for column in columns:
        boards[column.board] += [Entry(run, tuple(sorted(column.learnt))) for run in column.runs]
    return dict(boards)


def _columns(runs: list[Run]) -> list[_Column]:
    plain = {member_of(run.dataset.name): run.dataset for run in runs}
    spellings: dict[str, str] = {}
    by_column = defaultdict(list)
    for run in runs:
        # One paper's "FenBench-h" is the subset h of another's FenBench.
        member = member_of(run.dataset.name)
        whole = plain.get(member._replace(remark="")) if member.remark.startswith("-") else None
        subset = _COUNT.sub("", f"{member.remark[1:] if whole else ''} {run.subset or ''}").strip()
        board = Board(
            whole or run.dataset, spellings.setdefault(plain_name(subset), subset) or None, run.split, run.metric
        )
        by_column[run.document_id, run.page, run.table, board].append(run)
    return [_Column(key[-1], column) for key, column in by_column.items()]


def _witnesses(columns: list[_Column]) -> list[list[_Column]]:
    """For each column, the others that have one of its numbers for the same method, once for each number."""
    by_number = defaultdict(list)
    for column in columns:
        for run in column.runs:
            by_number[run.method.family, run.value].append((member_of(run.method.name).size, column))
    return [
        [
            other
            for run in column.runs
            for size, other in by_number[run.method.family, run.value]
            if other is not column and len({size, member_of(run.method.name).size} - {""}) < 2
        ]
        for column in columns
    ]


def _learn(column: _Column, witnesses: list[_Column]) -> Iterator[tuple[str, Any]]:
    agreeing = [other for other in witnesses if _agree(column, other)]
    for facet in (facet for facet in Board._fields if not column.knows(facet)):
        votes = Counter(getattr(other.board, facet) for other in agreeing if other.knows(facet))
        if winner := _clear_winner(votes):
            yield facet, winner


def _agree(first: _Column, second: _Column) -> bool:
    """Two columns of one table measure different things, though a number in them may coincide."""
    places = {(column.runs[0].document_id, column.runs[0].page, column.runs[0].table) for column in (first, second)}
    known = [facet for facet in Board._fields if first.knows(facet) and second.knows(facet)]
    return len(places) > 1 and all(getattr(first.board, facet) == getattr(second.board, facet) for facet in known)


def _clear_winner(votes: Counter[Any]) -> Any:
    winner, count = next(iter(votes.most_common(1)), (None, 0))
    return winner if count >= CLEAR_MAJORITY * (votes.total() - count) else None


def _assume_first_release(columns: list[_Column]) -> None:
    """Until a second release was in use, the first needed no number."""
    released = [column for column in columns if _RELEASE.fullmatch(column.stated.dataset.name)]
    releases = sorted({column.stated.dataset for column in released}, key=lambda each: member_of(each.name).size)
    later_years = [column.runs[0].date[:4] for column in released if column.stated.dataset != releases[0]]
    if not later_years or not member_of(releases[0].name).size.startswith("1"):
        return
    for column in columns:
        if not column.knows("dataset") and "" < column.runs[0].date[:4] <= min(later_years):
            column.learnt["dataset"] = releases[0]


def _assume_usual_subset(columns: list[_Column]) -> None:
    """Where most columns with no subset have proved to be one subset, that is what the plain name means."""
    for unstated in _by_dataset([column for column in columns if not column.stated.subset]):
        subset, count = Counter(column.board.subset for column in unstated).most_common(1)[0]
        for column in unstated if subset and 2 * count > len(unstated) else ():
            column.learnt.setdefault("subset", subset)


def _assume_usual_metric(columns: list[_Column]) -> None:
    for group in _by_dataset(columns):
        votes = Counter(column.stated.metric for column in group if column.stated.metric)
        for metric, count in votes.most_common(1):
            for column in group if count > 1 and count >= USUAL_METRIC * votes.total() else ():
                if not column.knows("metric"):
                    column.learnt["metric"] = metric


def _by_dataset(columns: list[_Column]) -> list[list[_Column]]:
    groups = defaultdict(list)
    for column in columns:
        groups[column.board.dataset].append(column)
    return list(groups.values())
