"""Copies the whole graph into a new Neo4j. The Community edition has no tool that leaves deleted records out."""

import asyncio
import shutil
from array import array
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path

from citeloom_common.bus.events import Topic
from citeloom_common.errors import refusal_is_final
from citeloom_common.graph.store import Graph, Query, Row, queries_beside
from citeloom_common.jobs.ledger import FOLLOW_UP_PREFIX
from citeloom_common.process.terminal import tally
from citeloom_common.settings import MEGABYTE, Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.scrub.server_pair import running_pair
from citeloom_launcher.stores import PASSWORD_MARK

QUERIES = queries_beside(__file__)
IDS_AT_ONCE = 2000
# Of text in one transaction, which must fit in the heap.
CHARACTERS_AT_ONCE = 4 * MEGABYTE
# For a statement that reads or indexes the whole graph.
LONG_SECONDS = 3600


async def copy(settings: Settings, old: DataFolder, new: DataFolder) -> bool:
    await asyncio.to_thread(_copy_all_but_the_graph, old.neo4j, new.neo4j)
    async with (
        running_pair("neo4j", settings, old, new, _reach) as (old_settings, new_settings),
        Graph.open(old_settings) as source,
        Graph.open(new_settings) as target,
    ):
        await copy_graph(source, target)
        topics = [topic.value for topic in Topic if topic.erases]
        (row,) = await _run_long(source, QUERIES["find_unfinished_erasure"], topics=topics, follow_up=FOLLOW_UP_PREFIX)
        return not row["found"]


def _copy_all_but_the_graph(old: Path, new: Path) -> None:
    """The system database holds the passwords, and nothing of the users'."""
    shutil.copytree(old / "data", new / "data", ignore=shutil.ignore_patterns("neo4j"))
    if (old / PASSWORD_MARK).exists():
        (new / PASSWORD_MARK).touch()


async def _reach(settings: Settings) -> None:
    async with Graph.open(settings) as graph:
        with refusal_is_final():
            await graph.ping()


async def copy_graph(source: Graph, target: Graph) -> None:
    (totals,) = await source.read(QUERIES["count_graph"])
    (last,) = await _run_long(source, QUERIES["find_last_ids"])
    # By old id. A dictionary would take ten times the memory.
    new_ids = array("q", [-1]) * (last["node"] + 1)
    with tally() as show:
        async for rows in _read(source, "node", last["node"], show):
            for row in await target.rows(QUERIES["write_nodes"], rows=rows):
                new_ids[row["old"]] = row["new"]
        async for rows in _read(source, "edge", last["edge"], show):
            rows = [row | {"start": new_ids[row["start"]], "end": new_ids[row["end"]]} for row in rows]
            await target.rows(QUERIES["write_edges"], rows=rows)
        show("Building the graph's indexes.")
        await _copy_schema(source, target)
    if (copied := await target.one(QUERIES["count_graph"])) != totals:
        raise CiteloomError(f"The graph has {totals}, and its copy {copied}.")


async def _read(source: Graph, kind: str, last_id: int, show: Callable[[str], None]) -> AsyncIterator[list[Row]]:
    for first in range(0, last_id + 1, IDS_AT_ONCE):
        show(f"Copied {first * 100 // (last_id + 1)}% of the graph's {kind}s.")
        rows = await _run_long(source, QUERIES[f"read_{kind}s"], first=first, last=first + IDS_AT_ONCE - 1)
        for batch in _bounded(rows):
            yield batch


def _bounded(rows: list[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(map(_characters, row["properties"].values()))
        if size > CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _characters(value: object) -> int:
    if isinstance(value, list):
        return sum(map(_characters, value))
    return len(value) if isinstance(value, str | bytes) else 1


async def _copy_schema(source: Graph, target: Graph) -> None:
    """After the data, since an index is built faster than it is kept up."""
    for listing in ("read_constraints", "read_indexes"):
        for row in await source.read(QUERIES[listing]):
            await _run_long(target, Query(listing, row["statement"]))
    await _run_long(target, QUERIES["await_indexes"], seconds=LONG_SECONDS)


async def _run_long(graph: Graph, query: Query, **parameters: object) -> list[Row]:
    return await graph.atomically(lambda transaction: transaction.rows(query, **parameters), seconds=LONG_SECONDS)
