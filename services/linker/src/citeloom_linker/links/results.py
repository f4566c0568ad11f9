"""Materialises each paper's resolved results on its Ledger, as one JSON text for each family of datasets."""

from collections import defaultdict

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.results import resolve_results, results_json
from citeloom_domain.research.results import ResolvedResult

QUERIES = queries_beside(__file__)


async def materialise_results(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """A paper's edges depend on those that it cites only through these results, so a change spreads no further."""
    results: dict[str, dict[str, list[ResolvedResult]]] = defaultdict(lambda: defaultdict(list))
    for result in await resolve_results(transaction, paper_ids, with_links=False):
        results[result.paper_id][result.family_key].append(result)
    stored = await transaction.rows(QUERIES["read_materialised"], ids=paper_ids)
    papers = [paper for row in stored if (paper := _rewritten(row, results[row["id"]]))["changed"] != []]
    citer_ids = (await transaction.one(QUERIES["write_materialised"], papers=papers))["citer_ids"] if papers else []
    return dirty.dirty_keys(dirty.LINKS, [*paper_ids, *citer_ids])


def _rewritten(stored: Row, results: dict[str, list[ResolvedResult]]) -> Row:
    texts = {family: results_json(results[family]) for family in sorted(results)}
    return {
        "id": stored["id"],
        "family_keys": list(texts),
        "sheets": list(texts.values()),
        "written_in": stored["written_in"],
        "changed": _changed_families(stored, texts),
    }


def _changed_families(stored: Row, texts: dict[str, str]) -> list[str] | None:
    """None means all of them. A result that was deleted and written again looks the same, but has lost its edges."""
    if stored["family_keys"] is None or stored["written_in"] != stored["was_written_in"]:
        return None
    before = dict(zip(stored["family_keys"], stored["sheets"], strict=True))
    return sorted(family for family in before.keys() | texts.keys() if before.get(family) != texts.get(family))
