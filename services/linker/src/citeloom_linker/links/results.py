"""Keeps each paper's sheets: its resolved results, as one text for each family of data sets."""

from collections import defaultdict

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.results import resolve_results, results_json
from citeloom_domain.research.results import ResolvedResult

QUERIES = queries_beside(__file__)


async def rewrite_sheets(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """A paper's edges depend on those that it cites only through their sheets, so a change spreads no further."""
    runs: dict[str, dict[str, list[ResolvedResult]]] = defaultdict(lambda: defaultdict(list))
    for run in await resolve_results(transaction, paper_ids, with_links=False):
        runs[run.paper_id][run.family_key].append(run)
    stored = await transaction.rows(QUERIES["read_stored_sheets"], ids=paper_ids)
    papers = [paper for row in stored if (paper := _rewritten(row, runs[row["id"]]))["changed"] != []]
    citer_ids = (await transaction.one(QUERIES["write_sheets"], papers=papers))["citer_ids"] if papers else []
    return dirty.dirty_keys(dirty.LINKS, [*paper_ids, *citer_ids])


def _rewritten(stored: Row, runs: dict[str, list[ResolvedResult]]) -> Row:
    sheets = {family: results_json(runs[family]) for family in sorted(runs)}
    return {
        "id": stored["id"],
        "family_keys": list(sheets),
        "sheets": list(sheets.values()),
        "written_in": stored["written_in"],
        "changed": _changed_families(stored, sheets),
    }


def _changed_families(stored: Row, sheets: dict[str, str]) -> list[str] | None:
    """None for any. A result that was deleted and written again looks the same, but has lost its edges."""
    if stored["family_keys"] is None or stored["written_in"] != stored["was_written_in"]:
        return None
    before = dict(zip(stored["family_keys"], stored["sheets"], strict=True))
    return sorted(family for family in before.keys() | sheets.keys() if before.get(family) != sheets.get(family))
