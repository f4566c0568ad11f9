"""Sorts the results on one family of datasets into leaderboards. What tables leave unsaid is learnt or assumed."""

from collections import Counter, defaultdict
from typing import NamedTuple

import regex

from citeloom_domain.grouping import grouped_by
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.columns import Column, LeaderboardKey, learn_from_numbers, read_columns
from citeloom_domain.research.results import EntityRef, ResolvedResult

# A dataset is measured by one metric if this share of the columns that name a metric name that one.
USUAL_METRIC = 0.8
_RELEASE = regex.compile(r"(?i).*(?:v ?\d+|\d\.\d)")


class LeaderboardEntry(NamedTuple):
    result: ResolvedResult
    # What its table does not state: "dataset" (for the version), "subset", "split" or "metric".
    assumed: tuple[str, ...] = ()


def sort_into_leaderboards(results: list[ResolvedResult]) -> dict[LeaderboardKey, list[LeaderboardEntry]]:
    columns = read_columns(results)
    learn_from_numbers(columns)
    columns = _explained(columns)
    for assume in (_assume_first_release, _assume_usual_subset, _assume_usual_metric):
        assume(columns)
    leaderboards: dict[LeaderboardKey, list[LeaderboardEntry]] = defaultdict(list)
    for column in columns:
        leaderboards[column.leaderboard] += [
            LeaderboardEntry(result, tuple(sorted(column.learnt))) for result in column.results
        ]
    return dict(leaderboards)


def is_release(dataset: EntityRef) -> bool:
    return _RELEASE.fullmatch(dataset.name) is not None


def _explained(columns: list[Column]) -> list[Column]:
    """A part of unexplained "a/b" cells counts once it has a subset or metric that the other parts have not."""
    parts = grouped_by(columns, lambda column: (column.table, column.stated))

    def is_told_apart(column: Column, facet: str) -> bool:
        others = [other.learnt.get(facet) for other in parts[column.table, column.stated] if other is not column]
        return facet in column.learnt and column.learnt[facet] not in others

    return [
        each
        for each in columns
        if each.results[0].open_part is None or is_told_apart(each, "subset") or is_told_apart(each, "metric")
    ]


def _assume_first_release(columns: list[Column]) -> None:
    """Until a second release was in use, the first needed no number."""
    released = [column for column in columns if is_release(column.stated.dataset)]
    releases = sorted({column.stated.dataset for column in released}, key=lambda each: member_of(each.name).size)
    later_years = [column.results[0].date[:4] for column in released if column.stated.dataset != releases[0]]
    if not later_years or not member_of(releases[0].name).size.startswith("1"):
        return
    for column in columns:
        if not column.knows("dataset") and "" < column.results[0].date[:4] <= min(later_years):
            column.learnt["dataset"] = releases[0]


def _assume_usual_subset(columns: list[Column]) -> None:
    """Where most columns with no subset have proved to be one subset, that is what the plain name means."""
    for unstated in _by_dataset([column for column in columns if not column.stated.subset]):
        subset, count = Counter(column.leaderboard.subset for column in unstated).most_common(1)[0]
        for column in unstated if subset and 2 * count > len(unstated) else ():
            column.learnt.setdefault("subset", subset)


def _assume_usual_metric(columns: list[Column]) -> None:
    for group in _by_dataset(columns):
        votes = Counter(column.stated.metric for column in group if column.stated.metric)
        for metric, count in votes.most_common(1):
            for column in group if count > 1 and count >= USUAL_METRIC * votes.total() else ():
                if not column.knows("metric"):
                    column.learnt["metric"] = metric


def _by_dataset(columns: list[Column]) -> list[list[Column]]:
    return list(grouped_by(columns, lambda column: column.leaderboard.dataset).values())
