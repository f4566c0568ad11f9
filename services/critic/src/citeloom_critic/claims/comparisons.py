"""The results that a claim rests on, and those that are comparable with them."""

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


def score_text(result: ResolvedResult) -> str:
    return f"{result.value:g} for {result.method.name}"


@lru_cache(maxsize=_CACHED_SENTENCES)
def figures_in(text: str) -> frozenset[float]:
    return frozenset(map(float, _DECIMAL.findall(text)))


def is_among(entity: EntityRef, others: Iterable[EntityRef]) -> bool:
    """A name without a size matches every size of its family."""
    return any(
        entity.id == other.id
        or (entity.family == other.family and not (member_of(entity.name).size and member_of(other.name).size))
        for other in others
    )


def have_common(first: list[EntityRef], second: list[EntityRef]) -> bool:
    return any(is_among(entity, second) for entity in first)


def results_of(methods: list[EntityRef], results: list[ResolvedResult]) -> list[ResolvedResult]:
    """The results of these methods without their ablations, which a claim is not about."""
    known = {method: is_among(method, methods) for method in {result.method for result in results}}
    return [result for result in results if known[result.method] and not result.is_variant]


def in_scope(result: ResolvedResult, claim: LinkedClaim) -> bool:
    return (
        (not claim.datasets or is_among(result.dataset, claim.datasets))
        and (not claim.subsets or not result.subset or plain_name(result.subset) in map(plain_name, claim.subsets))
        and (
            not claim.metrics or result.metric is None or any(result.metric.id == metric.id for metric in claim.metrics)
        )
    )


def compare(firsts: list[ResolvedResult], seconds: list[ResolvedResult]) -> list[Comparison]:
    """Compares each side's best result, on every measure that both sides have."""
    rivals = {_measure(result): result for result in best_by_measure(seconds)}
    return [
        Comparison(result, rivals[key]) for result in best_by_measure(firsts) if (key := _measure(result)) in rivals
    ]


def best_by_measure(results: list[ResolvedResult]) -> list[ResolvedResult]:
    """Skips metrics whose direction is unknown. A column with no metric is taken as higher is better."""
    best: dict[_Measure, ResolvedResult] = {}
    for result in sorted(results, key=lambda result: (-result.score, result.id)):
        if result.split != "train" and (result.higher_is_better is not None or result.metric is None):
            best.setdefault(_measure(result), result)
    return [best[key] for key in sorted(best)]


def _measure(result: ResolvedResult) -> _Measure:
    """An ensemble is compared only with other ensembles."""
    return result.facets, result.is_ensemble
