"""The papers that a user means to read. They may be works that the library only cites."""

from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.links import Links, links_of
from citeloom_query_api.answering.sessions.model import Reading, ReadingChange, SessionKey
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.library.papers.records import find_paper_id


def reading_of(row: Row, links: Links) -> Reading:
    item = row["item"]
    (paper_id,) = item["about_ids"]
    paper = links.nodes.get(paper_id, {})
    return Reading(
        id=item["id"],
        session_id=item["session_id"],
        paper_id=paper.get("id", paper_id),
        title=paper.get("name"),
        in_library=bool(paper.get("in_library")),
        note=item.get("note"),
        read=item["read"],
        added_at=item["created_at"],
    )


async def entries_for(workspace: Workspace, key: SessionKey, paper_id: str) -> list[Reading]:
    """There are two where two papers on the list have turned out to be one."""
    rows = await store.read_items(workspace.graph, key.node_id, "Reading")
    links, current = await links_of(workspace, rows), await find_paper_id(workspace, paper_id) or paper_id
    return [entry for row in rows if (entry := reading_of(row, links)).paper_id == current]


async def put_on_list(workspace: Workspace, key: SessionKey, paper_id: str, change: ReadingChange) -> None:
    """For a paper that is on it already, only the fields that are given change."""
    known = next(iter(await entries_for(workspace, key, paper_id)), None)
    if not known and len(await store.read_items(workspace.graph, key.node_id, "Reading")) >= store.MAX_ITEMS_READ:
        raise Problem(
            409, "reading_list_full", f"A session's reading list holds {store.MAX_ITEMS_READ} papers at most."
        )
    properties = change.model_dump(exclude_unset=known is not None) | {"about_ids": [paper_id]}
    await store.change_session(
        workspace.graph, key, lambda writer: writer.put("Reading", properties, known.id if known else None)
    )
