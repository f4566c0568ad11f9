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
from citeloom_critic.claims.wording import doubts, says_not_reproduced
from citeloom_domain.research.ontology import RelationType
from citeloom_domain.research.results import (
    EntityRef,
    ResolvedResult,
    is_earlier,
    may_measure_alike,
    measure_alike,
    same_number,
)

# Runs of one method differ by a few percent. A larger shortfall is a failed reproduction.
_FAILED_SHARE = 0.05
_REPRODUCED_SHARE = 0.02


def by_correction(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """Whether the older comparison survives an erratum."""
    direction = old.direction or int(old.type == "sota")
    if not (direction and have_common(new.subjects, old.subjects)):
        return None
    corrected = [
        result
        for result in results_of(old.subjects, newer.results)
        if result.origin == "corrected" and in_scope(result, old)
    ]
    others = [result for result in older.results if not (is_among(result.method, old.subjects) or result.is_variant)]
    found = list(compare(corrected, results_of(old.rivals, older.results) if old.rivals else others))
    if not found:
        return None
    closest = min(found, key=lambda comparison: comparison.lead * direction)
    if closest.lead * direction > 0:
        return _relation(new, "supports", old, f"The order holds after the correction: {closest}.", closest)
    return _relation(new, "contradicts", old, f"The order no longer holds after the correction: {closest}.", closest)


def by_reproduction(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """Whether the newer paper, running the older one's method again, got its numbers."""
    # Many papers rerun a baseline in passing. That counts only if they set out to test it, or find it worse.
    is_a_study = newer.cites.get(older.id) == "reproduces" or says_not_reproduced(new)
    if not ((is_a_study or new.direction < 0) and have_common(new.subjects, old.subjects)) or have_common(
        new.subjects, newer.proposes
    ):
        return None
    published = [
        result
        for result in results_of(old.subjects, older.results)
        if result.origin == "proposed" and in_scope(result, old)
    ]
    # A study's table seldom marks its rows, since all of them are its own runs.
    origins = ("reproduced", "baseline_run") if is_a_study else ("reproduced",)
    again = [
        result
        for result in results_of(old.subjects, newer.results)
        if result.origin in origins and in_scope(result, new)
    ]
    found = [
        Comparison(result, original)
        for original in best_by_measure(published)
        for result in again
        if result.method.id == original.method.id and original.value and _comparable(result, original)
        if result.is_measured and (result.origin == "reproduced" or not same_number(result.value, original.value))
    ]
    if not found:
        return None
    worst = min(found, key=lambda comparison: comparison.lead / abs(comparison.second.value))
    shortfall = -worst.lead / abs(worst.second.value)
    setting = f" ({worst.first.setting})" if worst.first.setting else ""
    numbers = f"{score_text(worst.first)}{setting} on {worst.first.measure}, where {worst.second.value:g} was published"
    kind = _reproduction_verdict(new, shortfall)
    return _relation(new, kind, old, f"Running it again gave {numbers}.", worst) if kind else None


def _reproduction_verdict(new: LinkedClaim, shortfall: float) -> RelationType | None:
    """The sentence must agree with the numbers. If the authors call a small gap a failure, that is trusted."""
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
    results = [result for result in newer.results if result.is_measured and in_scope(result, new)]
    found = list(compare(results_of(subjects, results), results_of(rivals, results)))
    agreeing = [comparison for comparison in found if comparison.lead * old.direction > 0]
    opposed = [comparison for comparison in found if comparison.lead * old.direction < 0]
    # A sentence that doubts the lead is about another setting, or finds the lead too small, so it is no support.
    if agreeing and not opposed and not doubts(new):
        comparison = max(agreeing, key=lambda comparison: abs(comparison.lead))
        return _relation(new, "supports", old, f"The newer paper measures the same order: {comparison}.", comparison)
    rested_on = [result for result in results_of(subjects, older.results) if in_scope(result, old)]
    same = [comparison for comparison in opposed if any(_comparable(comparison.first, result) for result in rested_on)]
    if same and not agreeing:
        return _relation(new, "contradicts", old, f"On the same measure, the order is reversed: {same[0]}.", same[0])
    if opposed:
        comparison = (same or opposed)[0]
        return _relation(new, "qualifies", old, f"The order does not hold everywhere: {comparison}.", comparison)
    return None


def _compares(claim: LinkedClaim, paper: PaperClaims, first: list[EntityRef], second: list[EntityRef]) -> bool:
    """Naming both methods is not enough if the paper proposes a third, since the claim may be that it beats both."""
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


def _relation(
    new: LinkedClaim, kind: RelationType, old: LinkedClaim, basis: str, comparison: Comparison
) -> ClaimRelation:
    return ClaimRelation(new.id, kind, old.id, basis, "numbers", comparison.result_ids)


def by_later_best(new: LinkedClaim, newer: PaperClaims, old: LinkedClaim, older: PaperClaims) -> ClaimRelation | None:
    """A later, better result qualifies a claim to be best, if its claim also says "best" or beats that method."""
    beats_it = new.direction > 0 and have_common(new.rivals, old.subjects)
    if old.type != "sota" or not (new.type == "sota" or beats_it) or is_earlier(newer.date, older.date):
        return None
    records = claimed_results(old, older)
    later = _own_best(new, newer) if beats_it else claimed_results(new, newer)
    found = _across_papers(later, records) + _side_by_side(later, records, old, newer)
    better = [comparison for comparison in found if comparison.lead > 0]
    if 2 * len(better) <= len(found):
        return None
    comparison = max(
        better,
        key=lambda comparison: (
            _is_quoted(comparison.second, old),
            _is_quoted(comparison.first, new),
            _plainness(comparison),
        ),
    )
    return ClaimRelation(
        new.id, "qualifies", old.id, f"A later result is better: {comparison}.", "numbers", comparison.result_ids
    )


def _is_quoted(result: ResolvedResult, claim: LinkedClaim) -> bool:
    return result.value in figures_in(claim.text)


def _own_best(claim: LinkedClaim, paper: PaperClaims) -> list[ResolvedResult]:
    """The paper's best results. If the sentence quotes a number for a dataset, only that metric counts there."""
    results = [result for result in paper.results if result.origin == "proposed" and in_scope(result, claim)]
    quoted = {(result.dataset.id, result.metric) for result in results if result.metric and _is_quoted(result, claim)}
    given = {dataset for dataset, _ in quoted}
    return best_by_measure(
        [result for result in results if result.dataset.id not in given or (result.dataset.id, result.metric) in quoted]
    )


def claimed_results(claim: LinkedClaim, paper: PaperClaims) -> list[ResolvedResult]:
    """The paper's best numbers in the claim's scope. With no scope, those that lead the paper's own comparisons."""
    own = _own_best(claim, paper)
    if claim.datasets:
        return own
    others = [
        result for result in paper.results if result.origin != "proposed" and "human" not in result.method.name.lower()
    ]
    return [comparison.first for comparison in compare(own, others) if comparison.lead > 0]


def _across_papers(later: list[ResolvedResult], records: list[ResolvedResult]) -> list[Comparison]:
    return [comparison for comparison in compare(later, records) if comparison.first.metric]


def _side_by_side(
    later: list[ResolvedResult], records: list[ResolvedResult], old: LinkedClaim, newer: PaperClaims
) -> list[Comparison]:
    """If two papers' columns do not match, compares with the newer paper's own row for the older method."""
    rows = [result for result in results_of(old.subjects, newer.results) if result.origin != "proposed"]
    found = []
    for comparison in compare(later, rows):
        related = [record for record in records if is_among(record.dataset, [comparison.first.dataset])]
        if any(measure_alike(comparison.first, record) and record.metric for record in related):
            continue
        # That row may be of a smaller model than the one that set the record.
        alike = [record for record in related if _may_share_metric(comparison.first, record)]
        if alike and (comparison.lead <= 0 or all(comparison.first.score > record.score for record in alike)):
            found.append(comparison)
    return found


def _may_share_metric(result: ResolvedResult, record: ResolvedResult) -> bool:
    is_same = result.metric is None or record.metric is None or result.metric.id == record.metric.id
    return is_same and result.is_ensemble == record.is_ensemble


def _plainness(comparison: Comparison) -> tuple[bool, ...]:
    """Ranks comparisons for display: a named metric, single models and the test split come first."""
    result = comparison.first
    return result.metric is not None, not result.is_ensemble, result.split == "test", result.split is not None
