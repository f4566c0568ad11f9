"""Whether a paper's own results were the best when it appeared."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from citeloom_common.research.runs import Run, is_earlier
from citeloom_domain.research.leaderboards.columns import Board
from citeloom_domain.research.leaderboards.rows import Row, higher_is_better, rank
from citeloom_domain.research.leaderboards.sorting import sort_into_boards


class Contest(NamedTuple):
    """A paper's best own result on a board, and the earlier methods that are better."""

    board: Board
    own: Run
    stronger: list[Row]


class Boards:
    """Those of one family of data sets. Each is ranked when it is first needed."""

    def __init__(self, runs: list[Run]) -> None:
        self._by_id = {run.id: run for run in runs}
        self.entries = sort_into_boards(runs)
        self.rows = cache(lambda board: rank(self.entries[board], runs))
        self._sign = cache(lambda board: 1 if higher_is_better(self.entries[board]) else -1)

    def contests(self, paper_id: str) -> Iterator[Contest]:
        for board, own in self._proposed.get(paper_id, {}).items():
            yield self._contest(board, list(map(self._as_corrected, own)))

    def _contest(self, board: Board, own: list[Run]) -> Contest:
        sign = self._sign(board)
        best = max(own, key=lambda run: sign * run.value)
        better = takewhile(lambda row: sign * row.value > sign * best.value, self.rows(board))
        return Contest(board, best, [row for row in better if row.is_ranked and _is_earlier_rival(row.run, best)])

    @cached_property
    def _proposed(self) -> dict[str, dict[Board, list[Run]]]:
        """Each paper's own results, by board."""
        found: dict[str, dict[Board, list[Run]]] = defaultdict(lambda: defaultdict(list))
        for board, entries in self.entries.items():
            for run in (run for run, _ in entries if run.origin == "proposed" and not run.is_superseded):
                found[run.paper_id][board].append(run)
        return found

    def _as_corrected(self, run: Run) -> Run:
        fix = self._by_id.get(run.corrected_by or "")
        return run.model_copy(update={"value": fix.value}) if fix else run


def _is_earlier_rival(run: Run, own: Run) -> bool:
    """An ensemble is no rival to a single model."""
    was_known = is_earlier(run.date, own.date) or (run.paper_id == own.paper_id and run.origin != "proposed")
    is_comparable = own.is_ensemble or not run.is_ensemble
    return was_known and is_comparable and not run.is_superseded and run.method.family != own.method.family
