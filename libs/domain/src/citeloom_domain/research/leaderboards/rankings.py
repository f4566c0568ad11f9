"""Whether a paper's own results were the best when it appeared."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from citeloom_domain.research.leaderboards.columns import LeaderboardKey
from citeloom_domain.research.leaderboards.rows import RankedMethod, higher_is_better, rank
from citeloom_domain.research.leaderboards.sorting import sort_into_leaderboards
from citeloom_domain.research.results import ResolvedResult, is_earlier


class Ranking(NamedTuple):
    """A paper's best own result on a leaderboard, and the earlier methods that are better."""

    leaderboard: LeaderboardKey
    own: ResolvedResult
    stronger: list[RankedMethod]


class Leaderboards:
    """The leaderboards of one family of datasets. Each is ranked when it is first needed."""

    def __init__(self, results: list[ResolvedResult]) -> None:
        self._by_id = {result.id: result for result in results}
        self.entries = sort_into_leaderboards(results)
        self.rows = cache(lambda leaderboard: rank(self.entries[leaderboard], results))
        self._sign = cache(lambda leaderboard: 1 if higher_is_better(self.entries[leaderboard]) else -1)

    def rankings(self, paper_id: str) -> Iterator[Ranking]:
        for leaderboard, own in self._proposed.get(paper_id, {}).items():
            yield self._ranking(leaderboard, list(map(self._as_corrected, own)))

    def _ranking(self, leaderboard: LeaderboardKey, own: list[ResolvedResult]) -> Ranking:
        sign = self._sign(leaderboard)
        best = max(own, key=lambda result: sign * result.value)
        better = takewhile(lambda row: sign * row.value > sign * best.value, self.rows(leaderboard))
        return Ranking(
            leaderboard, best, [row for row in better if row.is_ranked and _is_earlier_rival(row.result, best)]
        )

    @cached_property
    def _proposed(self) -> dict[str, dict[LeaderboardKey, list[ResolvedResult]]]:
        """Each paper's own results, by leaderboard."""
        found: dict[str, dict[LeaderboardKey, list[ResolvedResult]]] = defaultdict(lambda: defaultdict(list))
        for leaderboard, entries in self.entries.items():
            for result in (result for result, _ in entries if result.origin == "proposed" and not result.is_superseded):
                found[result.paper_id][leaderboard].append(result)
        return found

    def _as_corrected(self, result: ResolvedResult) -> ResolvedResult:
        fix = self._by_id.get(result.corrected_by or "")
        return result.model_copy(update={"value": fix.value}) if fix else result


def _is_earlier_rival(result: ResolvedResult, own: ResolvedResult) -> bool:
    """An ensemble is no rival to a single model."""
    was_known = is_earlier(result.date, own.date) or (result.paper_id == own.paper_id and result.origin != "proposed")
    is_comparable = own.is_ensemble or not result.is_ensemble
    return was_known and is_comparable and not result.is_superseded and result.method.family != own.method.family
