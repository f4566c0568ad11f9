"""Finding the numbers that a claim rests on, and those that can be set beside them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_critic.claims.model import LinkedClaim
from citeloom_domain.research.families import member_of
from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.text.names import plain_name

_Measure = tuple[tuple[str, ...], bool]
_DECIMAL = regex.compile(r"(?<![\w.])\d{1,9}\.\d{1,9}")
_CACHED_SENTENCES = 256


class Comparison(NamedTuple):
    """Two methods' numbers for one measure."""

    first: ResolvedResult
    second: ResolvedResult

    @property
    def lead(self) -> float:
        return self.first.score - self.second.score

    @property
    def result_ids(self) -> tuple[str, str]:
        return self.first.id, self.second.id

    def __str__(self) -> str:
        kind = ", both as ensembles" if self.first.is_ensemble else ""
        return f"{score_text(self.first)} against {score_text(self.second)} on {self.first.measure}{kind}"


def score_text(run: ResolvedResult) -> str:
    return f"{run.value:g} for {run.method.name}"


@lru_cache(maxsize=_CACHED_SENTENCES)
def figures_in(text: str) -> frozenset[float]:
    return frozenset(map(float, _DECIMAL.findall(text)))


def is_among(thing: EntityRef, others: Iterable[EntityRef]) -> bool:
    """A name without a size stands for every size of its family."""
    return any(
        thing.id == other.id
        or (thing.family == other.family and not (member_of(thing.name).size and member_of(other.name).size))
        for other in others
    )


def have_common(first: list[EntityRef], second: list[EntityRef]) -> bool:
    return any(is_among(thing, second) for thing in first)


def results_of(methods: list[EntityRef], runs: list[ResolvedResult]) -> list[ResolvedResult]:
    """Without ablations, which are not the method that a claim speaks of."""
    known = {method: is_among(method, methods) for method in {run.method for run in runs}}
    return [run for run in runs if known[run.method] and not run.is_variant]


def in_scope(run: ResolvedResult, claim: LinkedClaim) -> bool:
    return (
        (not claim.datasets or is_among(run.dataset, claim.datasets))
        and (not claim.subsets or not run.subset or plain_name(run.subset) in map(plain_name, claim.subsets))
        and (not claim.metrics or run.metric is None or any(run.metric.id == metric.id for metric in claim.metrics))
    )


def compare(firsts: list[ResolvedResult], seconds: list[ResolvedResult]) -> list[Comparison]:
    """For each measure that both sides have, the best number of each."""
    rivals = {_measure(run): run for run in best_by_measure(seconds)}
    return [Comparison(run, rivals[key]) for run in best_by_measure(firsts) if (key := _measure(run)) in rivals]


def best_by_measure(runs: list[ResolvedResult]) -> list[ResolvedResult]:
    """Without a metric that has no known better end. A column with no metric at all is taken for a score."""
    best: dict[_Measure, ResolvedResult] = {}
    for run in sorted(runs, key=lambda run: (-run.score, run.id)):
        if run.split != "train" and (run.higher_is_better is not None or run.metric is None):
            best.setdefault(_measure(run), run)
    return [best[key] for key in sorted(best)]


def _measure(run: ResolvedResult) -> _Measure:
    """Ensembles meet only ensembles."""
    return run.facets, run.is_ensemble
