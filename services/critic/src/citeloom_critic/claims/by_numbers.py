"""Relations that the two papers' results decide."""

from citeloom_common.research.runs import Run, may_measure_alike
from citeloom_common.research.terms import RelationType
from citeloom_critic.claims.measures import Duel, best_by_measure, duels, in_scope, is_among, runs_of, share, stated
from citeloom_critic.claims.model import Claim, Paper, Relation

# Runs of one method differ by a few percent of their value. Beyond this, the number was not reproduced.
_FAILED_SHARE = 0.05
_REPRODUCED_SHARE = 0.02


def by_correction(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the older comparison survives an erratum."""
    if not (old.direction and share(new.subjects, old.subjects)):
        return None
    corrected = [run for run in runs_of(old.subjects, newer.runs) if run.origin == "corrected" and in_scope(run, old)]
    others = [run for run in older.runs if not (is_among(run.method, old.subjects) or run.is_variant)]
    found = list(duels(corrected, runs_of(old.rivals, older.runs) if old.rivals else others))
    if not found:
        return None
    closest = min(found, key=lambda duel: duel.lead * old.direction)
    if closest.lead * old.direction > 0:
        return _relation(new, "supports", old, f"The order holds after the correction: {closest}.", closest)
    return _relation(new, "contradicts", old, f"The order no longer holds after the correction: {closest}.", closest)


def by_reproduction(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the newer paper, running the older one's method again, got its numbers."""
    if not share(new.subjects, old.subjects) or share(new.subjects, newer.proposes):
        return None
    published = [run for run in runs_of(old.subjects, older.runs) if run.origin == "proposed" and in_scope(run, old)]
    again = [run for run in runs_of(old.subjects, newer.runs) if run.origin == "reproduced" and in_scope(run, new)]
    found = [
        Duel(run, original)
        for original in best_by_measure(published)
        for run in again
        if run.method.id == original.method.id and original.value and _comparable(run, original)
    ]
    if not found:
        return None
    worst = min(found, key=lambda duel: duel.lead / abs(duel.second.value))
    shortfall = -worst.lead / abs(worst.second.value)
    numbers = f"{stated(worst.first)} on {worst.first.measure}, where {worst.second.value:g} was published"
    if shortfall > _FAILED_SHARE and new.direction <= 0:
        return _relation(new, "contradicts", old, f"Running it again gave {numbers}.", worst)
    if shortfall <= _REPRODUCED_SHARE and new.direction >= 0:
        return _relation(new, "supports", old, f"Running it again gave {numbers}.", worst)
    return None


def by_order(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """Whether the newer paper's own measurements put the older claim's methods in the same order."""
    parties = new.subjects + new.rivals
    subjects = [method for method in old.subjects if is_among(method, parties)]
    rivals = [method for method in old.rivals if is_among(method, parties)]
    if not (old.direction and subjects and rivals) or share(subjects, rivals):
        return None
    runs = [run for run in newer.runs if run.is_measured and in_scope(run, new)]
    found = list(duels(runs_of(subjects, runs), runs_of(rivals, runs)))
    agreeing = [duel for duel in found if duel.lead * old.direction > 0]
    opposed = [duel for duel in found if duel.lead * old.direction < 0]
    if agreeing and not opposed:
        duel = max(agreeing, key=lambda duel: abs(duel.lead))
        return _relation(new, "supports", old, f"The newer paper measures the same order: {duel}.", duel)
    rested_on = [run for run in runs_of(subjects, older.runs) if in_scope(run, old)]
    same = [duel for duel in opposed if any(_comparable(duel.first, run) for run in rested_on)]
    if same and not agreeing:
        return _relation(new, "contradicts", old, f"On the same measure, the order is reversed: {same[0]}.", same[0])
    if opposed:
        return _relation(new, "qualifies", old, f"The order does not hold everywhere: {opposed[0]}.", opposed[0])
    return None


def by_later_best(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """A later and better number limits a claim to be best to its own time."""
    if old.type != "sota" or not (new.type == "sota" or new.direction > 0):
        return None
    is_named = share(new.rivals, old.subjects)
    if not (is_named or share(new.datasets, old.datasets)):
        return None
    records = best_by_measure([run for run in older.runs if run.origin == "proposed" and in_scope(run, old)])
    later = best_by_measure([run for run in newer.runs if run.origin == "proposed" and in_scope(run, new)])
    found = [Duel(run, record) for record in records for run in later if _comparable(run, record)]
    better = [duel for duel in found if duel.lead > 0]
    if not better or len(better) <= len(found) - len(better):
        return None
    duel = better[0]
    return _relation(new, "qualifies", old, f"It was the best only until this later result: {duel}.", duel)


def _comparable(first: Run, second: Run) -> bool:
    return (
        first.dataset.id == second.dataset.id
        and first.is_ensemble == second.is_ensemble
        and may_measure_alike(first, second)
    )


def _relation(new: Claim, kind: RelationType, old: Claim, basis: str, duel: Duel) -> Relation:
    return Relation(new.id, kind, old.id, basis, "numbers", duel.result_ids)
