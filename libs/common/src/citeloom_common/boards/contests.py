"""Whether a paper's own results were the best when it appeared."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from citeloom_common.boards.columns import Board
from citeloom_common.boards.rows import Row, higher_is_better, rank
from citeloom_common.boards.sorting import sort_into_boards
from citeloom_common.research.runs import Run, is_earlier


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

    def contests(self, paper_id: str) -> Iterator[Contest]:
        for board, entries in self.entries.items():
            own = [
                self._as_corrected(run) for run, _ in entries if run.paper_id == paper_id and run.origin == "proposed"
            ]
            sign = 1 if higher_is_better(entries) else -1
            if best := max(
                (run for run in own if not run.is_superseded), key=lambda run: sign * run.value, default=None
            ):
                rivals = [row for row in self.rows(board) if row.is_ranked and _is_earlier_rival(row.run, best)]
                yield Contest(board, best, [row for row in rivals if sign * row.value > sign * best.value])

    def _as_corrected(self, run: Run) -> Run:
        fix = self._by_id.get(run.corrected_by or "")
        return run.model_copy(update={"value": fix.value}) if fix else run


def _is_earlier_rival(run: Run, own: Run) -> bool:
    """An ensemble is no rival to a single model."""
    was_known = is_earlier(run.date, own.date) or (run.paper_id == own.paper_id and run.origin != "proposed")
    is_comparable = own.is_ensemble or not run.is_ensemble
    return was_known and is_comparable and not run.is_superseded and run.method.family != own.method.family
