"""Routes that give a file for another program."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response

from citeloom_query_api.answering.markdown import Notes, answer_page, session_page
from citeloom_query_api.base.paging import MAX_LIMIT, Page, Paging, every_item
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.http.routes import sessions
from citeloom_query_api.http.routes.analyses import get_leaderboard
from citeloom_query_api.http.routes.ask import Allowed, Asked, ask_question
from citeloom_query_api.http.routes.library import Filtered
from citeloom_query_api.library import graph
from citeloom_query_api.library.analyses.leaderboard import Leaderboard
from citeloom_query_api.library.exports import bibliographies, tables
from citeloom_query_api.library.exports.graphml import as_graphml
from citeloom_query_api.library.exports.references import read_catalogue
from citeloom_query_api.library.graph import Node, NodeType
from citeloom_query_api.library.visibility import left_out_of

T = TypeVar("T")
# By format: the media type and the file's extension.
FILE_TYPES = {
    "bibtex": ("application/x-bibtex; charset=utf-8", "bib"),
    "ris": ("application/x-research-info-systems; charset=utf-8", "ris"),
    "csl-json": ("application/vnd.citationstyles.csl+json", "json"),
    "csv": ("text/csv", "csv"),
    "markdown": ("text/markdown", "md"),
    "latex": ("application/x-tex; charset=utf-8", "tex"),
    "graphml": ("application/graphml+xml", "graphml"),
}
BIBLIOGRAPHIES = {
    "bibtex": bibliographies.as_bibtex,
    "ris": bibliographies.as_ris,
    "csl-json": bibliographies.as_csl_json,
}
TABLES = {
    "csv": tables.leaderboard_as_csv,
    "markdown": tables.leaderboard_as_markdown,
    "latex": tables.leaderboard_as_latex,
}
RESEARCH_NODES: tuple[NodeType, ...] = ("Paper", "Entity")
# A list is gathered in memory before it is written.
MAX_ITEMS = 200_000

router = APIRouter(prefix="/export", tags=["export"])


def _gives(*formats: str) -> dict[str, Any]:
    content: dict[str, Any] = {FILE_TYPES[each][0].partition(";")[0]: {} for each in formats}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def _file(content: str | bytes, file_format: str, name: str) -> Response:
    media_type, extension = FILE_TYPES[file_format]
    disposition = f"attachment; filename*=UTF-8''{quote(f'{name}.{extension}', safe='')}"
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type)


async def _all(read_page: Callable[..., Awaitable[Page[T]]]) -> list[T]:
    items = []
    async for item in every_item(lambda cursor: read_page(paging=Paging(cursor, MAX_LIMIT))):
        items.append(item)
        if len(items) > MAX_ITEMS:
            detail = f"That is over {MAX_ITEMS:,} items. Ask for less, or page through the list's own route."
            raise Problem(413, "export_too_large", detail)
    return items


@router.get("/references", **_gives(*BIBLIOGRAPHIES))
async def export_references(
    handle: Readable,
    narrowed: Filtered,
    format: Literal["bibtex", "ris", "csl-json"] = "bibtex",  # noqa: A002
    in_library: bool = True,
) -> Response:
    """The library's papers. With `in_library=false`: the works that are only cited, which are in no collection."""
    # Keys are given across the whole library, so that they are the same in every part of it.
    catalogue, left_out = await read_catalogue(handle, in_library=in_library), left_out_of(narrowed)
    entries = [entry for paper_id, entry in catalogue.by_paper.items() if paper_id not in left_out]
    wanted = entries if in_library or narrowed is handle else []
    return _file(await asyncio.to_thread(BIBLIOGRAPHIES[format], wanted), format, handle.name)


@router.get("/leaderboard", **_gives(*TABLES))
async def export_leaderboard(
    handle: Readable,
    leaderboard: Annotated[Leaderboard, Depends(get_leaderboard)],
    format: Literal["csv", "markdown", "latex"] = "csv",  # noqa: A002
) -> Response:
    """The leaderboard that `/leaderboard` gives."""
    table = TABLES[format](leaderboard, (await read_catalogue(handle)).by_paper)
    return _file(table, format, tables.leaderboard_title(leaderboard))


@router.get("/graph", **_gives("graphml"))
async def export_graph(
    handle: Readable,
    type: Annotated[list[NodeType] | None, Query(description="By default, papers and entities.")] = None,  # noqa: A002
) -> Response:
    """The nodes of some types, and the edges among them."""
    nodes: list[Node] = []
    for kind in dict.fromkeys(type or RESEARCH_NODES):
        nodes += await _all(partial(graph.list_nodes, handle, node_type=kind))
    edges = await _all(partial(graph.edges_among, handle, list(type or RESEARCH_NODES)))
    return _file(await asyncio.to_thread(as_graphml, nodes, edges), "graphml", handle.name)


@router.post("/answer", **_gives("markdown"))
async def export_answer(handle: Readable, asked: Asked, context: Ready, request: Allowed) -> Response:
    """Asks as `/ask` does, and gives the answer with a footnote for each fact."""
    answer = await ask_question(asked, context, request)
    notes = Notes((await read_catalogue(handle)).by_document)
    return _file(answer_page(request.question, answer, notes), "markdown", "answer")


@router.get("/sessions/{session_id}", **_gives("markdown"))
async def export_session(handle: Readable, key: sessions.Existing) -> Response:
    """Its questions and answers, insights and reading list."""
    page = session_page(
        await sessions.get_session(handle, key),
        await _all(partial(sessions.list_questions, handle, key)),
        await _all(partial(sessions.list_insights, handle, key)),
        await _all(partial(sessions.get_reading_list, handle, key)),
        Notes((await read_catalogue(handle)).by_document),
    )
    return _file(page, "markdown", key.session_id)
