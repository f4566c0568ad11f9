"""A table's column of results, and the leaderboard that it belongs on."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from citeloom_domain.research.families import member_of
from citeloom_domain.research.ontology import Split
from citeloom_domain.research.results import EntityRef, ResolvedResult, in_words
from citeloom_domain.text.names import plain_name

# Headers may give the size of a dataset under its name.
_COUNT = regex.compile(r"[,(]? ?\b\d[\d.,]*[kKM]\b\)?")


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
