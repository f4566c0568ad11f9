"""Which papers' claims are judged against each other, and the edges that result."""

from collections import defaultdict

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.results import read_results
from citeloom_common.records.verdicts import read_verdicts
from citeloom_critic.claims.model import ClaimRelation, PaperClaims
from citeloom_critic.claims.relations import VERDICT_KIND, by_model, pair_key, relate

QUERIES = queries_beside(__file__)
# Papers that compare the same two methods, and that neither cite this one nor are cited by it.
MAX_UNCITED_PARTNERS = 50


async def pick_pairs(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """Clears each paper's verdicts, and returns the dirty keys of the pairs and numbers to judge again."""
    families = [row["family_key"] for row in await transaction.rows(QUERIES["clear_verdicts"], ids=paper_ids)]
    pairs = (key_of_pair(*pair) for pair in await read_partners(transaction, paper_ids))
    return [*dirty.dirty_keys(dirty.PAIR, pairs), *dirty.dirty_keys(dirty.NUMBERS, families)]


async def read_partners(transaction: Transaction, paper_ids: list[str]) -> list[tuple[str, str]]:
    rows = await transaction.rows(QUERIES["read_partners"], ids=paper_ids, max_uncited=MAX_UNCITED_PARTNERS)
    return [(row["id"], row["partner_id"]) for row in rows]


def key_of_pair(first_id: str, second_id: str) -> str:
    return " ".join(sorted((first_id, second_id)))


async def judge_pairs(transaction: Transaction, keys: list[str]) -> list[str]:
    pairs = [key.split() for key in keys]
    papers = await read_papers(transaction, sorted({each for pair in pairs for each in pair}))
    ordered = [newer_first(papers[one], papers[other]) for one, other in pairs if one in papers and other in papers]
    asked = (pair_key(new, old) for newer, older in ordered for new in newer.claims for old in older.claims)
    verdicts = await read_verdicts(transaction, VERDICT_KIND, asked)
    relations = []
    for newer, older in ordered:
        by_rules = relate(newer, older)
        relations += by_rules + by_model(newer, older, by_rules, verdicts)
    await transaction.rows(QUERIES["replace_relations"], pairs=pairs, relations=list(map(_row, relations)))
    return []


async def read_papers(transaction: Transaction, ids: list[str]) -> dict[str, PaperClaims]:
    results = defaultdict(list)
    for result in await read_results(transaction, paper_ids=ids):
        if not result.is_superseded and result.open_part is None:
            results[result.paper_id].append(result)
    rows = await transaction.rows(QUERIES["read_claims"], ids=ids)
    return {
        row["id"]: PaperClaims.model_validate(row | {"results": results[row["id"]], "cites": dict(row["cites"])})
        for row in rows
    }


def newer_first(first: PaperClaims, second: PaperClaims) -> list[PaperClaims]:
    """Ordered by who cites whom, which is more reliable than dates."""
    order = {first.id: second.id in first.cites, second.id: first.id in second.cites}
    return sorted((first, second), key=lambda paper: (order[paper.id], paper.date, paper.id), reverse=True)


def _row(relation: ClaimRelation) -> Row:
    shown = {
        "basis": relation.basis,
        "decided_by": relation.decided_by,
        "result_ids": list(relation.result_ids),
        "origin": relation.origin,
    }
    return {"start": relation.claim_id, "type": relation.type.upper(), "end": relation.other_id, "properties": shown}
