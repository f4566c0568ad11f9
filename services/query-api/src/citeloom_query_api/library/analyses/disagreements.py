"""Where papers disagree: claim against claim, claim against number, and number against number."""

from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import BaseModel, Field

from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.papers.model import PaperName
from citeloom_query_api.library.papers.records import require_paper_id
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)
# The sharpest come first.
Disagreement = Literal["contradicts", "beaten", "misquotes", "corrects", "qualifies"]


class Statement(BaseModel):
    """A claim or a result."""

    id: str
    paper: PaperName
    document_id: str
    page: int
    text: str = Field(description="A claim's sentence, or a result's row label and cell.")


class Link(BaseModel):
    """From the newer statement to the older."""

    type: Literal["supports", "contradicts", "qualifies", "beaten", "misquotes", "quotes", "reproduces", "corrects"]
    source: Statement
    target: Statement
    basis: str | None = None


async def read_links(workspace: Workspace, types: list[str], paper_ids: list[str] | None = None) -> list[Link]:
    if paper_ids is None:
        return list(await cached(_read_links)(workspace, tuple(types), None))
    return await _read_links(workspace, types, paper_ids)


async def _read_links(workspace: Workspace, types: Sequence[str], paper_ids: list[str] | None) -> list[Link]:
    rows = await visible_rows(workspace, QUERIES["links_between_statements"], types=list(types), paper_ids=paper_ids)
    return sorted(map(Link.model_validate, rows), key=lambda link: types.index(link.type))


async def find_disagreements(workspace: Workspace, kind: Disagreement | None, paper_id: str | None) -> list[Link]:
    links = await read_links(workspace, [kind] if kind else list(get_args(Disagreement)))
    if paper_id is None:
        return links
    current = await require_paper_id(workspace, paper_id)
    return [link for link in links if current in (link.source.paper.id, link.target.paper.id)]
