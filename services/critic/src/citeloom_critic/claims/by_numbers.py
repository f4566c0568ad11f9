"""Relations that a correction, a reproduction or a new comparison of the same methods decides."""

from citeloom_common.research.runs import ResolvedResult, Thing, may_measure_alike, same_number
from citeloom_critic.claims.measures import Duel, best_by_measure, duels, in_scope, is_among, runs_of, share, stated
from citeloom_critic.claims.model import Claim, Paper, Relation
from citeloom_critic.claims.stance import doubts, says_not_reproduced
from citeloom_domain.research.terms import RelationType

# Runs of one method differ by a few percent of their value. Beyond this, the number was not reproduced.
_FAILED_SHARE = 0.05
_REPRODUCED_SHARE = 0.02


def by_correction(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the older comparison survives an erratum."""
    direction = old.direction or int(old.type == "sota")
    if not (direction and share(new.subjects, old.subjects)):
        return None
    corrected = [run for run in runs_of(old.subjects, newer.runs) if run.origin == "corrected" and in_scope(run, old)]
    others = [run for run in older.runs if not (is_among(run.method, old.subjects) or run.is_variant)]
    found = list(duels(corrected, runs_of(old.rivals, older.runs) if old.rivals else others))
    if not found:
        return None
    closest = min(found, key=lambda duel: duel.lead * direction)
    if closest.lead * direction > 0:
        return _relation(new, "supports", old, f"The order holds after the correction: {closest}.", closest)
    return _relation(new, "contradicts", old, f"The order no longer holds after the correction: {closest}.", closest)


def by_reproduction(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the newer paper, running the older one's method again, got its numbers."""
    # Many papers run a baseline again in passing. Only one that sets out to test it, or finds it wanting, counts.
    is_a_study = newer.cites.get(older.id) == "reproduces" or says_not_reproduced(new)
    if not ((is_a_study or new.direction < 0) and share(new.subjects, old.subjects)) or share(
        new.subjects, newer.proposes
    ):
        return None
    published = [run for run in runs_of(old.subjects, older.runs) if run.origin == "proposed" and in_scope(run, old)]
    # A study's table seldom marks its rows, since all of them are its own runs.
    origins = ("reproduced", "baseline_run") if is_a_study else ("reproduced",)
    again = [run for run in runs_of(old.subjects, newer.runs) if run.origin in origins and in_scope(run, new)]
    found = [
        Duel(run, original)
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
    numbers = f"{stated(worst.first)}{setting} on {worst.first.measure}, where {worst.second.value:g} was published"
    kind = _verdict(new, shortfall)
    return _relation(new, kind, old, f"Running it again gave {numbers}.", worst) if kind else None


def _verdict(new: Claim, shortfall: float) -> RelationType | None:
    """The sentence has to go with the numbers. Authors who call a small gap a failure know their own noise."""
    if shortfall <= _REPRODUCED_SHARE:
        return "supports" if new.direction >= 0 and not doubts(new) else None
    if says_not_reproduced(new):
        return "contradicts"
    if shortfall <= _FAILED_SHARE:
        return None
    return "qualifies" if new.direction > 0 else "contradicts"


def by_order(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the newer paper's own measurements put the older claim's methods in the same order."""
    if not (old.direction and _compares(new, newer, old.subjects, old.rivals)):
        return None
    parties = new.subjects + new.rivals
    subjects = [method for method in old.subjects if is_among(method, parties)]
    rivals = [method for method in old.rivals if is_among(method, parties)]
    if share(subjects, rivals):
        return None
    runs = [run for run in newer.runs if run.is_measured and in_scope(run, new)]
    found = list(duels(runs_of(subjects, runs), runs_of(rivals, runs)))
    agreeing = [duel for duel in found if duel.lead * old.direction > 0]
    opposed = [duel for duel in found if duel.lead * old.direction < 0]
    # A sentence that doubts the lead speaks of another setting than these numbers, or finds the lead too small.
    if agreeing and not opposed and not doubts(new):
        duel = max(agreeing, key=lambda duel: abs(duel.lead))
        return _relation(new, "supports", old, f"The newer paper measures the same order: {duel}.", duel)
    rested_on = [run for run in runs_of(subjects, older.runs) if in_scope(run, old)]
    same = [duel for duel in opposed if any(_comparable(duel.first, run) for run in rested_on)]
    if same and not agreeing:
        return _relation(new, "contradicts", old, f"On the same measure, the order is reversed: {same[0]}.", same[0])
    if opposed:
        duel = (same or opposed)[0]
        return _relation(new, "qualifies", old, f"The order does not hold everywhere: {duel}.", duel)
    return None


def _compares(claim: Claim, paper: Paper, first: list[Thing], second: list[Thing]) -> bool:
    """To name both is not enough where the paper has a third method, which may be said to beat the two."""
    rivals = claim.rivals or ([] if paper.proposes else claim.subjects)
    return any(share(claim.subjects, one) and share(rivals, other) for one, other in ((first, second), (second, first)))


def _comparable(first: ResolvedResult, second: ResolvedResult) -> bool:
    return (
        first.dataset.id == second.dataset.id
        and first.is_ensemble == second.is_ensemble
        and may_measure_alike(first, second)
    )


def _relation(new: Claim, kind: RelationType, old: Claim, basis: str, duel: Duel) -> Relation:
    return Relation(new.id, kind, old.id, basis, "numbers", duel.result_ids)
