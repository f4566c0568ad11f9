"""What has come into the library since a time, and which of it bears on a session."""

from datetime import UTC, datetime

from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.links import Links, links_of
from citeloom_query_api.answering.sessions.model import MAX_LINKS, Arrival

QUERIES = queries_beside(__file__)

LABELS: tuple[store.Label, ...] = ("Insight", "Reading", "Question")


async def interests(workspace: Workspace, sessions: str) -> Links:
    """What the latest items of some sessions are about."""
    read = [
        await store.read_items(workspace.graph, sessions, each, newest_first=True, limit=MAX_LINKS) for each in LABELS
    ]
    return await links_of(workspace, [row for rows in read for row in rows])


async def read_news(workspace: Workspace, since: datetime, about: Links) -> list[Arrival]:
    """Those that concern something come first."""
    current = Links({node["id"]: node for node in about.nodes.values()})
    moment, ids = since.astimezone(UTC).isoformat(), sorted(current.nodes)
    rows = await workspace.graph.rows(QUERIES["arrivals"], since=moment, ids=ids, limit=store.MAX_ITEMS_READ)
    arrivals = [Arrival(**row, concerns=current.about(row["concern_ids"])) for row in rows]
    return sorted(arrivals, key=lambda arrival: not arrival.concerns)
