"""Finding the numbers that a claim rests on, and those that can be set beside them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from citeloom_common.names import plain_name
from citeloom_common.research.families import member_of
from citeloom_common.research.runs import Run, Thing, measure_alike
from citeloom_critic.claims.model import Claim

# Of one method in one paper. It bounds the work on a paper with huge tables.
_MAX_RUNS = 200


class Duel(NamedTuple):
    """Two methods' numbers for one measure."""

    first: Run
    second: Run

    @property
    def lead(self) -> float:
        return self.first.score - self.second.score

    @property
    def result_ids(self) -> tuple[str, str]:
        return self.first.id, self.second.id

    def __str__(self) -> str:
        return f"{stated(self.first)} against {stated(self.second)} on {self.first.measure}"


def stated(run: Run) -> str:
    setting = f" ({run.setting})" if run.setting else ""
    return f"{run.value:g} for {run.method.name}{setting}"


def is_among(thing: Thing, others: Iterable[Thing]) -> bool:
    """A name without a size stands for every size of its family."""
    return any(
        thing.id == other.id
        or (thing.family == other.family and not (member_of(thing.name).size and member_of(other.name).size))
        for other in others
    )


def share(first: list[Thing], second: list[Thing]) -> bool:
    return any(is_among(thing, second) for thing in first)


def runs_of(methods: list[Thing], runs: list[Run]) -> list[Run]:
    """Without ablations, which are not the method that a claim speaks of."""
    known = {method: is_among(method, methods) for method in {run.method for run in runs}}
    found = (run for run in runs if known[run.method] and not run.is_variant and run.split != "train")
    return sorted(found, key=lambda run: run.id)[:_MAX_RUNS]


def in_scope(run: Run, claim: Claim) -> bool:
    subsets = {plain_name(subset) for subset in claim.subsets}
    return (
        (not claim.datasets or is_among(run.dataset, claim.datasets))
        and (not subsets or not run.subset or plain_name(run.subset) in subsets)
        and (not claim.metrics or run.metric is None or any(run.metric.id == metric.id for metric in claim.metrics))
    )


def duels(firsts: list[Run], seconds: list[Run]) -> Iterator[Duel]:
    """For each measure of one paper, the best number of each side. Ensembles meet only ensembles."""
    rivals = best_by_measure(seconds)
    for run in best_by_measure(firsts):
        for rival in rivals:
            if (
                run.dataset.id == rival.dataset.id
                and run.is_ensemble == rival.is_ensemble
                and measure_alike(run, rival)
            ):
                yield Duel(run, rival)


def best_by_measure(runs: list[Run]) -> list[Run]:
    best: dict[tuple[str, bool], Run] = {}
    for run in sorted(runs, key=lambda run: (-run.score, run.id)):
        if run.higher_is_better is not None or run.metric is None:
            best.setdefault((run.measure, run.is_ensemble), run)
    return [best[key] for key in sorted(best)]
