"""Where papers disagree: claim against claim, claim against number, and number against number."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Query

from citeloom_common.graph.queries import queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.base.fields import MAX_ID_LENGTH
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.papers.records import require_paper_id
from citeloom_query_api.library.statements import Link
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
# The sharpest come first.
Disagreement = Literal["contradicts", "beaten", "misquotes", "corrects", "qualifies"]
router = APIRouter(tags=["analyses"])


async def read_links(workspace: Workspace, types: list[str], paper_ids: list[str] | None = None) -> list[Link]:
    if paper_ids is None:
        return list(await cached(workspace, _read_links, tuple(types)))
    return await _read_links(workspace, types, paper_ids)


async def _read_links(workspace: Workspace, types: Sequence[str], paper_ids: list[str] | None = None) -> list[Link]:
    hidden = await hidden_sources(workspace)
    rows = await workspace.graph.rows(
        QUERIES["links_between_statements"], types=list(types), paper_ids=paper_ids, hidden=hidden
    )
    return sorted(map(Link.model_validate, rows), key=lambda link: types.index(link.type))


@router.get("/disagreements")
async def list_disagreements(
    handle: Readable,
    paging: Paged,
    type: Disagreement | None = None,  # noqa: A002
    paper_id: Annotated[str | None, Query(max_length=MAX_ID_LENGTH)] = None,
) -> Page[Link]:
    """With `paper_id`: those in which that paper is on either side."""
    links = await read_links(handle, [type] if type else list(get_args(Disagreement)))
    if paper_id is not None:
        current = await require_paper_id(handle, paper_id)
        links = [link for link in links if current in (link.source.paper.id, link.target.paper.id)]
    return paging.of(links)
