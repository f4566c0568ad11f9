"""A later and better number limits a claim to be best to its own time."""

from citeloom_common.research.runs import ResolvedResult, is_earlier, measure_alike
from citeloom_critic.claims.measures import Duel, best_by_measure, duels, figures_in, in_scope, is_among, runs_of, share
from citeloom_critic.claims.model import Claim, Paper, Relation


def by_later_best(new: Claim, newer: Paper, old: Claim, older: Paper) -> Relation | None:
    """The newer claim has to say that it is the best too, or that it beats the older one's method."""
    beats_it = new.direction > 0 and share(new.rivals, old.subjects)
    if old.type != "sota" or not (new.type == "sota" or beats_it) or is_earlier(newer.date, older.date):
        return None
    records = claimed_runs(old, older)
    later = _own_best(new, newer) if beats_it else claimed_runs(new, newer)
    found = _across_papers(later, records) + _side_by_side(later, records, old, newer)
    better = [duel for duel in found if duel.lead > 0]
    if 2 * len(better) <= len(found):
        return None
    duel = max(better, key=lambda duel: (_is_quoted(duel.second, old), _is_quoted(duel.first, new), _detail(duel)))
    return Relation(new.id, "qualifies", old.id, f"A later result is better: {duel}.", "numbers", duel.result_ids)


def _is_quoted(run: ResolvedResult, claim: Claim) -> bool:
    return run.value in figures_in(claim.text)


def _own_best(claim: Claim, paper: Paper) -> list[ResolvedResult]:
    """Where the sentence gives its number for a data set, it speaks only of that number's metric there."""
    runs = [run for run in paper.runs if run.origin == "proposed" and in_scope(run, claim)]
    quoted = {(run.dataset.id, run.metric) for run in runs if run.metric and _is_quoted(run, claim)}
    given = {dataset for dataset, _ in quoted}
    return best_by_measure(
        [run for run in runs if run.dataset.id not in given or (run.dataset.id, run.metric) in quoted]
    )


def claimed_runs(claim: Claim, paper: Paper) -> list[ResolvedResult]:
    """The paper's best numbers in the claim's scope. With no scope, those that lead the paper's own comparisons."""
    own = _own_best(claim, paper)
    if claim.datasets:
        return own
    others = [run for run in paper.runs if run.origin != "proposed" and "human" not in run.method.name.lower()]
    return [duel.first for duel in duels(own, others) if duel.lead > 0]


def _across_papers(later: list[ResolvedResult], records: list[ResolvedResult]) -> list[Duel]:
    return [duel for duel in duels(later, records) if duel.first.metric]


def _side_by_side(later: list[ResolvedResult], records: list[ResolvedResult], old: Claim, newer: Paper) -> list[Duel]:
    """Where two papers head their columns differently, the newer one's own row for the older method joins them."""
    rows = [run for run in runs_of(old.subjects, newer.runs) if run.origin != "proposed"]
    found = []
    for duel in duels(later, rows):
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


def _detail(duel: Duel) -> tuple[bool, ...]:
    """The plainest comparison is shown: of single models, on a named metric, on the test set."""
    run = duel.first
    return run.metric is not None, not run.is_ensemble, run.split == "test", run.split is not None
