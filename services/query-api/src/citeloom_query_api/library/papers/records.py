"""Papers as the graph stores them, and the ids by which they are found."""

import json

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_domain.research.paper_keys import PAPER_PREFIX
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.library.catalogue.labels import Narrowed
from citeloom_query_api.library.papers.findings import read_findings
from citeloom_query_api.library.papers.model import Author, Paper, PaperSummary
from citeloom_query_api.library.visibility import hidden_sources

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
    current, hidden = await find_paper_id(workspace, paper_id), await hidden_sources(workspace)
    row = await workspace.graph.first(QUERIES["read_paper"], id=current, hidden=hidden) if current else None
    if row is None:
        raise not_found("paper")
    summary, header = dict(_summary(row)) | row["errata"], row["header"]
    if header is None:
        return Paper.model_validate(summary)
    references = await workspace.graph.rows(QUERIES["read_references"], header_id=header["id"])
    return Paper.model_validate(
        summary
        | dict(await read_findings(workspace, header["source_id"]))
        | {
            "abstract": header["abstract"],
            "sections": json.loads(header["sections_json"]),
            "versions": json.loads(row["paper"].get("versions_json", "[]")),
            "claims": [
                each["claim"] for each in await workspace.graph.rows(QUERIES["read_claims"], id=header["source_id"])
            ],
            "references": [each["reference"] for each in references],
        }
    )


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
    parameters = {"in_library": in_library, "hidden": await hidden_sources(workspace), **paging.parameters}
    return paging.page(await workspace.graph.rows(QUERIES["list_papers"], **parameters), _summary)
