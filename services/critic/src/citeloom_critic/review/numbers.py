"""Checks against the numbers: claims to be the best, and quotations."""

from collections.abc import Iterator

from pydantic import BaseModel

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records.results import read_results
from citeloom_critic.claims.comparisons import figures_in
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.rankings import Leaderboards, Ranking
from citeloom_domain.research.ontology import COST_METRICS
from citeloom_domain.research.results import EntityRef, ResolvedResult, same_number
from citeloom_domain.text.names import plain_name

QUERIES = queries_beside(__file__)
MAX_CONFLICTS_PER_BOARD = 3


class BestClaim(BaseModel):
    """A claim to the state of the art, with its scope in one family of data sets."""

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
            runs = await read_results(transaction, family_keys=[row["key"]])
            claims = [BestClaim.model_validate(claim) for claim in row["claims"]]
            edges = [*check_claims(claims, runs), *check_quotations(row["quotations"], runs)]
        await _replace(transaction, row["edges"], [edge | {"family_key": row["key"]} for edge in edges])
    return []


async def _replace(transaction: Transaction, stored: list[Row], wanted: list[Row]) -> None:
    """Only what differs is written, since a new paper changes few of a much-used data set's edges."""
    before, after = ({frozenset(edge.items()) for edge in edges} for edges in (stored, wanted))
    if before != after:
        outdated, new = list(map(dict, before - after)), list(map(dict, after - before))
        await transaction.rows(QUERIES["replace_conflicts"], outdated=outdated, edges=new)


def check_claims(claims: list[BestClaim], runs: list[ResolvedResult]) -> Iterator[Row]:
    boards = Leaderboards(runs if claims else [])
    for claim in claims:
        contests = _headline([each for each in boards.rankings(claim.paper_id) if _is_in_scope(each, claim)], claim)
        for contest in contests:
            own = contest.own
            yield _edge(claim.id, "RESTS_ON", own.id, f"{own.method.name} has {own.value:g} on {contest.leaderboard}.")
            for row in contest.stronger[:MAX_CONFLICTS_PER_BOARD] if _is_lost(contest, contests, claim) else ():
                basis = f"{row.method.name} had {row.value:g} on {contest.leaderboard}, against its {own.value:g}."
                yield _edge(claim.id, "CONFLICTS_WITH_RESULT", (row.correction or row.result).id, basis)


def _is_in_scope(contest: Ranking, claim: BestClaim) -> bool:
    """A name with no version covers them all. A claim that names no metric is not about a cost."""
    board = contest.leaderboard
    is_on_dataset = any(each == board.dataset or not member_of(each.name).size for each in claim.datasets)
    is_on_subset = not claim.subsets or plain_name(board.subset or "") in map(plain_name, claim.subsets)
    if claim.metric_ids and board.metric:
        return is_on_dataset and is_on_subset and board.metric.id in claim.metric_ids
    return is_on_dataset and is_on_subset and not (board.metric and board.metric.name in COST_METRICS)


def _headline(contests: list[Ranking], claim: BestClaim) -> list[Ranking]:
    """The numbers that the sentence gives; or else the whole data set, and its test split, where the paper has them."""
    contests = [contest for contest in contests if contest.own.value in figures_in(claim.text)] or contests
    contests = [contest for contest in contests if not contest.leaderboard.subset] or contests
    for split in ("test", "dev", None):
        if chosen := [contest for contest in contests if contest.leaderboard.split == split]:
            return chosen
    return []


def _is_lost(contest: Ranking, contests: list[Ranking], claim: BestClaim) -> bool:
    """A claim that names no metric stands if it is best by any one."""
    by_other_metrics = (each for each in contests if each.leaderboard[:3] == contest.leaderboard[:3])
    return bool(claim.metric_ids) or all(each.stronger for each in by_other_metrics)


def check_quotations(pairs: list[list[str]], runs: list[ResolvedResult]) -> Iterator[Row]:
    """Each pair is a quotation and the differing number of its source. To quote the corrected number is no fault."""
    by_id = {run.id: run for run in runs}
    for quoted, source in ((by_id[a], by_id[b]) for a, b in pairs if a in by_id and b in by_id):
        if not same_number(quoted.value, by_id.get(source.corrected_by or "", source).value):
            basis = f"{quoted.method.name} on {quoted.measure} is quoted as {quoted.value:g}, and is {source.value:g}."
            yield _edge(quoted.id, "CONFLICTS_WITH_RESULT", source.id, basis)


def _edge(start: str, kind: str, end: str, basis: str) -> Row:
    return {"start": start, "type": kind, "end": end, "basis": basis}
