"""Replaces the edges that each paper's evidence gives."""

import json

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.results import read_results
from citeloom_common.records.verdicts import read_verdicts
from citeloom_domain.research.results import ResolvedResult
from citeloom_linker.links.citations import KIND, citation_edges
from citeloom_linker.links.contributions import contribution_edges
from citeloom_linker.links.evidence import Account, Edge
from citeloom_linker.links.numbers import number_edges
from citeloom_linker.links.people import people_edges

QUERIES = queries_beside(__file__)


async def relink_edges(transaction: Transaction, paper_ids: list[str]) -> list[str]:
    """A paper that is gone or is a stub has no account, and so only loses its edges."""
    rows = await transaction.rows(QUERIES["read_accounts"], ids=paper_ids)
    accounts = [Account.model_validate(row["account"]) for row in rows]
    cleared = await transaction.rows(QUERIES["clear_edges"], ids=paper_ids, kept=[each.id for each in accounts])
    marks = [key for row in cleared for key in row["keys"]]
    for account in accounts:
        runs = await read_results(transaction, paper_ids=[account.id])
        edges = _rows(await _edges(transaction, account, [run for run in runs if not run.is_superseded]))
        keys = [
            *dirty.dirty_keys(dirty.REVIEW, [account.id, *account.corrected_ids]),
            *dirty.dirty_keys(dirty.NUMBERS, {run.family_key for run in runs}),
        ]
        await transaction.rows(
            QUERIES["write_edges"], id=account.id, edges=edges, dirty_keys=keys, quotations_json=_quotations(edges)
        )
        marks += keys
    return marks


async def _edges(transaction: Transaction, account: Account, own: list[ResolvedResult]) -> list[Edge]:
    cited_ids = sorted({entry.paper_id for entry in account.entries if entry.in_library} - {account.id})
    borrowed = [run for run in own if run.origin != "proposed" or account.is_erratum]
    cited = []
    if borrowed and cited_ids:
        families = {run.family_key for run in borrowed}
        cited = await read_results(transaction, paper_ids=cited_ids, family_keys=families, like=borrowed)
    unsure = (each.id for entry in account.entries for each in entry.sentences if each.intent == "background")
    return [
        *people_edges(account),
        *contribution_edges(account),
        *citation_edges(account, own, await read_verdicts(transaction, KIND, unsure)),
        *number_edges(own, cited, account),
    ]


def _quotations(edges: list[Row]) -> str:
    """What a reader of the paper's sheets needs of its edges: the result that each of its own repeats."""
    repeats = (edge for edge in edges if edge["type"] == "QUOTED_FROM" and not edge["properties"]["differs"])
    return json.dumps({edge["start"]: edge["end"] for edge in repeats}, sort_keys=True)


def _rows(edges: list[Edge]) -> list[Row]:
    """Two spellings may be one entity, so an edge may come twice, or join a node to itself."""
    first = {edge[:3]: edge for edge in reversed(edges) if edge.start != edge.end}
    return [edge._asdict() | {"properties": edge.properties or {}} for edge in first.values()]
