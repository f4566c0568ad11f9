"""Checks against the numbers: claims to be the best, and quotations."""

from collections.abc import Iterator

from pydantic import BaseModel

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records.results import read_results
from citeloom_critic.claims.comparisons import figures_in
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.rankings import Leaderboards, Ranking
from citeloom_domain.research.ontology import COST_METRICS
from citeloom_domain.research.results import EntityRef, ResolvedResult, same_number
from citeloom_domain.text.names import plain_name

QUERIES = queries_beside(__file__)
MAX_CONFLICTS_PER_LEADERBOARD = 3


class BestClaim(BaseModel):
    """A claim to the state of the art, with its scope in one family of datasets."""

    id: str
    paper_id: str
    text: str = ""
    datasets: list[EntityRef]
    metric_ids: list[str] = []
    subsets: list[str] = []


async def check_numbers(transaction: Transaction, family_keys: list[str]) -> list[str]:
    for row in await transaction.rows(QUERIES["read_checks"], family_keys=family_keys):
        edges: list[Row] = []
        if row["claims"] or row["quotations"]:
            results = await read_results(transaction, family_keys=[row["key"]])
            claims = [BestClaim.model_validate(claim) for claim in row["claims"]]
            edges = [*check_claims(claims, results), *check_quotations(row["quotations"], results)]
        await _replace(transaction, row["edges"], [edge | {"family_key": row["key"]} for edge in edges])
    return []


async def _replace(transaction: Transaction, stored: list[Row], wanted: list[Row]) -> None:
    """Only what differs is written, since a new paper changes few of a much-used dataset's edges."""
    before, after = ({frozenset(edge.items()) for edge in edges} for edges in (stored, wanted))
    if before != after:
        outdated, new = list(map(dict, before - after)), list(map(dict, after - before))
        await transaction.rows(QUERIES["replace_conflicts"], outdated=outdated, edges=new)


def check_claims(claims: list[BestClaim], results: list[ResolvedResult]) -> Iterator[Row]:
    leaderboards = Leaderboards(results if claims else [])
    for claim in claims:
        rankings = _headline(
            [each for each in leaderboards.rankings(claim.paper_id) if _is_in_scope(each, claim)], claim
        )
        for ranking in rankings:
            own = ranking.own
            yield _edge(claim.id, "RESTS_ON", own.id, f"{own.method.name} has {own.value:g} on {ranking.leaderboard}.")
            for row in ranking.stronger[:MAX_CONFLICTS_PER_LEADERBOARD] if _is_lost(ranking, rankings, claim) else ():
                basis = f"{row.method.name} had {row.value:g} on {ranking.leaderboard}, against its {own.value:g}."
                yield _edge(claim.id, "CONFLICTS_WITH_RESULT", (row.correction or row.result).id, basis)


def _is_in_scope(ranking: Ranking, claim: BestClaim) -> bool:
    """A dataset name with no version covers all versions. A claim that names no metric is not about a cost."""
    key = ranking.leaderboard
    is_on_dataset = any(each == key.dataset or not member_of(each.name).size for each in claim.datasets)
    is_on_subset = not claim.subsets or plain_name(key.subset or "") in map(plain_name, claim.subsets)
    if claim.metric_ids and key.metric:
        return is_on_dataset and is_on_subset and key.metric.id in claim.metric_ids
    return is_on_dataset and is_on_subset and not (key.metric and key.metric.name in COST_METRICS)


def _headline(rankings: list[Ranking], claim: BestClaim) -> list[Ranking]:
    """The rankings whose numbers the sentence quotes. Failing that, prefers the whole dataset and its test split."""
    rankings = [ranking for ranking in rankings if ranking.own.value in figures_in(claim.text)] or rankings
    rankings = [ranking for ranking in rankings if not ranking.leaderboard.subset] or rankings
    for split in ("test", "dev", None):
        if chosen := [ranking for ranking in rankings if ranking.leaderboard.split == split]:
            return chosen
    return []


def _is_lost(ranking: Ranking, rankings: list[Ranking], claim: BestClaim) -> bool:
    """A claim that names no metric stands if it is best by any one."""
    by_other_metrics = (each for each in rankings if each.leaderboard[:3] == ranking.leaderboard[:3])
    return bool(claim.metric_ids) or all(each.stronger for each in by_other_metrics)


def check_quotations(pairs: list[list[str]], results: list[ResolvedResult]) -> Iterator[Row]:
    """Each pair is a quoted result and its source's differing one. Quoting a corrected number is no conflict."""
    by_id = {result.id: result for result in results}
    for quoted, source in ((by_id[a], by_id[b]) for a, b in pairs if a in by_id and b in by_id):
        if not same_number(quoted.value, by_id.get(source.corrected_by or "", source).value):
            basis = f"{quoted.method.name} on {quoted.measure} is quoted as {quoted.value:g}, and is {source.value:g}."
            yield _edge(quoted.id, "CONFLICTS_WITH_RESULT", source.id, basis)


def _edge(start: str, kind: str, end: str, basis: str) -> Row:
    return {"start": start, "type": kind, "end": end, "basis": basis}
