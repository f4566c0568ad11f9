"""A table's column of results, and the board that it belongs on."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from citeloom_common.research.runs import Run, Thing, in_words
from citeloom_domain.research.families import member_of
from citeloom_domain.research.terms import Split
from citeloom_domain.text.names import plain_name

# Headers may give the size of a data set under its name.
_COUNT = regex.compile(r"[,(]? ?\b\d[\d.,]*[kKM]\b\)?")


class Board(NamedTuple):
    dataset: Thing
    subset: str | None
    split: Split | None
    metric: Thing | None

    def __str__(self) -> str:
        return in_words(*self)


@dataclass(eq=False)
class Column:
    stated: Board
    runs: list[Run]
    learnt: dict[str, Any] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return self.stated._replace(**self.learnt)

    def knows(self, facet: str) -> bool:
        board = self.board
        return bool(member_of(board.dataset.name).size if facet == "dataset" else getattr(board, facet))

    @property
    def table(self) -> tuple[str, int, str | None]:
        return self.runs[0].document_id, self.runs[0].page, self.runs[0].table


def read_columns(runs: list[Run]) -> list[Column]:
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
        by_column[run.document_id, run.page, run.table, run.open_part, board].append(run)
    return [Column(key[-1], column) for key, column in by_column.items()]
