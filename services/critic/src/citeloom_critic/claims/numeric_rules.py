"""Claim relations that numbers decide: a correction, a reproduction, a new comparison or a later best result."""

from citeloom_critic.claims.comparisons import (
    Comparison,
    best_by_measure,
    compare,
    figures_in,
    have_common,
    in_scope,
    is_among,
    results_of,
    score_text,
)
from citeloom_critic.claims.model import ClaimRelation, LinkedClaim, PaperClaims
from citeloom_critic.claims.stance import doubts, says_not_reproduced
from citeloom_domain.research.ontology import RelationType
from citeloom_domain.research.results import (
    EntityRef,
    ResolvedResult,
    is_earlier,
    may_measure_alike,
    measure_alike,
    same_number,
)

# Runs of one method differ by a few percent of their value. Beyond this, the number was not reproduced.
_FAILED_SHARE = 0.05
_REPRODUCED_SHARE = 0.02


def by_correction(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """Whether the older comparison survives an erratum."""
    direction = old.direction or int(old.type == "sota")
    if not (direction and have_common(new.subjects, old.subjects)):
        return None
    corrected = [
        run for run in results_of(old.subjects, newer.runs) if run.origin == "corrected" and in_scope(run, old)
    ]
    others = [run for run in older.runs if not (is_among(run.method, old.subjects) or run.is_variant)]
    found = list(compare(corrected, results_of(old.rivals, older.runs) if old.rivals else others))
    if not found:
        return None
    closest = min(found, key=lambda duel: duel.lead * direction)
    if closest.lead * direction > 0:
        return _relation(new, "supports", old, f"The order holds after the correction: {closest}.", closest)
    return _relation(new, "contradicts", old, f"The order no longer holds after the correction: {closest}.", closest)


def by_reproduction(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """Whether the newer paper, running the older one's method again, got its numbers."""
    # Many papers run a baseline again in passing. Only one that sets out to test it, or finds it wanting, counts.
    is_a_study = newer.cites.get(older.id) == "reproduces" or says_not_reproduced(new)
    if not ((is_a_study or new.direction < 0) and have_common(new.subjects, old.subjects)) or have_common(
        new.subjects, newer.proposes
    ):
        return None
    published = [run for run in results_of(old.subjects, older.runs) if run.origin == "proposed" and in_scope(run, old)]
    # A study's table seldom marks its rows, since all of them are its own runs.
    origins = ("reproduced", "baseline_run") if is_a_study else ("reproduced",)
    again = [run for run in results_of(old.subjects, newer.runs) if run.origin in origins and in_scope(run, new)]
    found = [
        Comparison(run, original)
        for original in best_by_measure(published)
        for run in again
        if run.method.id == original.method.id and original.value and _comparable(run, original)
        if run.is_measured and (run.origin == "reproduced" or not same_number(run.value, original.value))
    ]
    if not found:
        return None
    worst = min(found, key=lambda duel: duel.lead / abs(duel.second.value))
    shortfall = -worst.lead / abs(worst.second.value)
    setting = f" ({worst.first.setting})" if worst.first.setting else ""
    numbers = f"{score_text(worst.first)}{setting} on {worst.first.measure}, where {worst.second.value:g} was published"
    kind = _verdict(new, shortfall)
    return _relation(new, kind, old, f"Running it again gave {numbers}.", worst) if kind else None


def _verdict(new: LinkedClaim, shortfall: float) -> RelationType | None:
    """The sentence has to go with the numbers. Authors who call a small gap a failure know their own noise."""
    if shortfall <= _REPRODUCED_SHARE:
        return "supports" if new.direction >= 0 and not doubts(new) else None
    if says_not_reproduced(new):
        return "contradicts"
    if shortfall <= _FAILED_SHARE:
        return None
    return "qualifies" if new.direction > 0 else "contradicts"


def by_order(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """Whether the newer paper's own measurements put the older claim's methods in the same order."""
    if not (old.direction and _compares(new, newer, old.subjects, old.rivals)):
        return None
    parties = new.subjects + new.rivals
    subjects = [method for method in old.subjects if is_among(method, parties)]
    rivals = [method for method in old.rivals if is_among(method, parties)]
    if have_common(subjects, rivals):
        return None
    runs = [run for run in newer.runs if run.is_measured and in_scope(run, new)]
    found = list(compare(results_of(subjects, runs), results_of(rivals, runs)))
    agreeing = [duel for duel in found if duel.lead * old.direction > 0]
    opposed = [duel for duel in found if duel.lead * old.direction < 0]
    # A sentence that doubts the lead speaks of another setting than these numbers, or finds the lead too small.
    if agreeing and not opposed and not doubts(new):
        duel = max(agreeing, key=lambda duel: abs(duel.lead))
        return _relation(new, "supports", old, f"The newer paper measures the same order: {duel}.", duel)
    rested_on = [run for run in results_of(subjects, older.runs) if in_scope(run, old)]
    same = [duel for duel in opposed if any(_comparable(duel.first, run) for run in rested_on)]
    if same and not agreeing:
        return _relation(new, "contradicts", old, f"On the same measure, the order is reversed: {same[0]}.", same[0])
    if opposed:
        duel = (same or opposed)[0]
        return _relation(new, "qualifies", old, f"The order does not hold everywhere: {duel}.", duel)
    return None


def _compares(claim: LinkedClaim, paper: PaperClaims, first: list[EntityRef], second: list[EntityRef]) -> bool:
    """To name both is not enough where the paper has a third method, which may be said to beat the two."""
    rivals = claim.rivals or ([] if paper.proposes else claim.subjects)
    return any(
        have_common(claim.subjects, one) and have_common(rivals, other)
        for one, other in ((first, second), (second, first))
    )


def _comparable(first: ResolvedResult, second: ResolvedResult) -> bool:
    return (
        first.dataset.id == second.dataset.id
        and first.is_ensemble == second.is_ensemble
        and may_measure_alike(first, second)
    )


def _relation(new: LinkedClaim, kind: RelationType, old: LinkedClaim, basis: str, duel: Comparison) -> ClaimRelation:
    return ClaimRelation(new.id, kind, old.id, basis, "numbers", duel.result_ids)


def by_later_best(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """The newer claim has to say that it is the best too, or that it beats the older one's method."""
    beats_it = new.direction > 0 and have_common(new.rivals, old.subjects)
    if old.type != "sota" or not (new.type == "sota" or beats_it) or is_earlier(newer.date, older.date):
        return None
    records = claimed_runs(old, older)
    later = _own_best(new, newer) if beats_it else claimed_runs(new, newer)
    found = _across_papers(later, records) + _side_by_side(later, records, old, newer)
    better = [duel for duel in found if duel.lead > 0]
    if 2 * len(better) <= len(found):
        return None
    duel = max(better, key=lambda duel: (_is_quoted(duel.second, old), _is_quoted(duel.first, new), _detail(duel)))
    return ClaimRelation(new.id, "qualifies", old.id, f"A later result is better: {duel}.", "numbers", duel.result_ids)


def _is_quoted(run: ResolvedResult, claim: LinkedClaim) -> bool:
    return run.value in figures_in(claim.text)


def _own_best(claim: LinkedClaim, paper: PaperClaims) -> list[ResolvedResult]:
    """Where the sentence gives its number for a data set, it speaks only of that number's metric there."""
    runs = [run for run in paper.runs if run.origin == "proposed" and in_scope(run, claim)]
    quoted = {(run.dataset.id, run.metric) for run in runs if run.metric and _is_quoted(run, claim)}
    given = {dataset for dataset, _ in quoted}
    return best_by_measure(
        [run for run in runs if run.dataset.id not in given or (run.dataset.id, run.metric) in quoted]
    )


def claimed_runs(claim: LinkedClaim, paper: PaperClaims) -> list[ResolvedResult]:
    """The paper's best numbers in the claim's scope. With no scope, those that lead the paper's own comparisons."""
    own = _own_best(claim, paper)
    if claim.datasets:
        return own
    others = [run for run in paper.runs if run.origin != "proposed" and "human" not in run.method.name.lower()]
    return [duel.first for duel in compare(own, others) if duel.lead > 0]


def _across_papers(later: list[ResolvedResult], records: list[ResolvedResult]) -> list[Comparison]:
    return [duel for duel in compare(later, records) if duel.first.metric]


def _side_by_side(
    later: list[ResolvedResult], records: list[ResolvedResult], old: LinkedClaim, newer: PaperClaims
) -> list[Comparison]:
    """Where two papers head their columns differently, the newer one's own row for the older method joins them."""
    rows = [run for run in results_of(old.subjects, newer.runs) if run.origin != "proposed"]
    found = []
    for duel in compare(later, rows):
        related = [record for record in records if is_among(record.dataset, [duel.first.dataset])]
        if any(measure_alike(duel.first, record) and record.metric for record in related):
            continue
        # The row may be of a weaker size than the one that set the record.
        alike = [record for record in related if _may_share_metric(duel.first, record)]
        if alike and (duel.lead <= 0 or all(duel.first.score > record.score for record in alike)):
            found.append(duel)
    return found


def _may_share_metric(run: ResolvedResult, record: ResolvedResult) -> bool:
    is_same = run.metric is None or record.metric is None or run.metric.id == record.metric.id
    return is_same and run.is_ensemble == record.is_ensemble


def _detail(duel: Comparison) -> tuple[bool, ...]:
    """The plainest comparison is shown: of single models, on a named metric, on the test set."""
    run = duel.first
    return run.metric is not None, not run.is_ensemble, run.split == "test", run.split is not None
