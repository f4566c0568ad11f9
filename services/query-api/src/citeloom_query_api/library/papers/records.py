"""Papers as the graph stores them, and the ids by which they are found."""

import json

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.ids import stable_id
from citeloom_domain.research.paper_keys import PAPER_PREFIX
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import not_found, required
from citeloom_query_api.library.papers.model import Author, Findings, Paper, PaperSummary
from citeloom_query_api.library.visibility import Narrowed, hidden_sources, visible_rows

QUERIES = queries_beside(__file__)


async def find_paper_id(workspace: Workspace, paper_id: str) -> str | None:
    """A paper's current id. An old id resolves through the key in it, which a header or reference still has."""
    if not paper_id.startswith(PAPER_PREFIX):
        return None
    row = await workspace.graph.first(QUERIES["resolve_paper"], id=paper_id, key=paper_id.removeprefix(PAPER_PREFIX))
    return row["id"] if row else None


async def require_paper_id(workspace: Workspace, paper_id: str) -> str:
    """As `find_paper_id`, for a paper that is not being erased."""
    current = await find_paper_id(workspace, paper_id)
    if current is None or current in await hidden_sources(workspace):
        raise not_found("paper")
    return current


async def read_paper(workspace: Workspace, paper_id: str) -> Paper:
    current = required(await find_paper_id(workspace, paper_id), "paper")
    row = await workspace.graph.first(QUERIES["read_paper"], id=current, hidden=await hidden_sources(workspace))
    row = required(row, "paper")
    fields = dict(_summary(row)) | row["errata"]
    if row["header"]:
        fields |= await _contents(workspace.graph, row["header"])
        fields["versions"] = json.loads(row["paper"].get("versions_json", "[]"))
    return Paper.model_validate(fields)


async def _contents(graph: Graph, header: Row) -> Row:
    """What was read from the document that speaks for a paper."""
    document_id = header["source_id"]
    references = await graph.rows(QUERIES["read_references"], header_id=header["id"])
    results = await graph.rows(QUERIES["read_results"], document_id=document_id)
    mentions = await graph.rows(QUERIES["read_roles"], document_id=document_id)
    by_role = {role: [row for row in mentions if role in row["roles"]] for role in Findings.model_fields}
    return by_role | {
        "abstract": header["abstract"],
        "sections": json.loads(header["sections_json"]),
        "results": [_result(row, document_id) for row in results],
        "claims": [row["claim"] for row in await graph.rows(QUERIES["read_claims"], id=document_id)],
        "references": [row["reference"] for row in references],
    }


def _summary(row: Row) -> PaperSummary:
    paper, header = row["paper"], row["header"]
    names = paper.get("authors") or []
    entities = dict(row["author_ids"])
    affiliations = dict(enumerate(json.loads(header["affiliations_json"]) if header else []))
    authors = [
        Author(id=entities.get(position), name=name, affiliations=affiliations.get(position, []))
        for position, name in enumerate(names)
    ]
    return PaperSummary.model_validate(paper | {"authors": authors, "citation_key": row["citation_key"]})


async def page_of_papers(workspace: Workspace, paging: Paging, *, in_library: bool) -> Page[PaperSummary]:
    if isinstance(workspace, Narrowed) and not in_library:
        return Page(items=[])
    rows = await visible_rows(workspace, QUERIES["list_papers"], in_library=in_library, **paging.parameters)
    return paging.page(rows, _summary)


def _result(row: Row, document_id: str) -> Row:
    stored, names = row["result"], dict(row["names"])
    # An id of the table's own, so that two tables with no dataset are never taken for one.
    unknown = {"id": stable_id("unknown", document_id, stored["page"], stored.get("table")), "name": "unknown"}
    return {
        **stored,
        **row["links"],
        "method": names["OF_METHOD"],
        "dataset": names.get("ON_DATASET", unknown),
        "metric": names.get("MEASURED_BY"),
        "origin": stored["reported_as"],
        "document_id": document_id,
    }
