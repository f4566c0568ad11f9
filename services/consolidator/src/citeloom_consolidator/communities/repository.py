"""Reading an owner's communities from the graph, and writing what has changed."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import groupby

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_consolidator.communities.cache import CachedGraph, GraphCache, StoredCommunity
from citeloom_consolidator.communities.edges import read_edges
from citeloom_consolidator.communities.graph import LIBRARY_SCALE, Edges, SourceGraph, is_source, is_stored
from citeloom_consolidator.communities.hierarchy import SUMMARY_DRIFT
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.summaries.summariser import delete_summaries
from citeloom_domain.grouping import batches
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import community_id, community_number, community_summary_name, summary_id

QUERIES = queries_beside(__file__)
CACHE = GraphCache()
ROWS_PER_WRITE, COMMUNITIES_PER_READ = 500, 10
# Sizes are counted down from this, so that the largest community comes first in the index.
SIZE_CEILING = 10**9 - 1


@asynccontextmanager
async def open_graph(run: PassContext, *, check: bool = False) -> AsyncIterator[SourceGraph]:
    """What is changed in it is settled and saved. With `check`, erasures are looked for first."""
    key = (run.workspace.name, run.owner)
    copy = CACHE.take(key) or _blank(run)
    (head,) = await run.read(QUERIES["read_head"], owner_id=keys.owner_id(run.owner)) or [{"token": None}]
    if head["token"] is None:
        copy = _blank(run)
    elif check or head["token"] != copy.token:
        copy = await _refreshed(run, copy, head)
    yield copy.web
    await asyncio.to_thread(copy.web.settle)
    await _save(run, copy)
    if not run.is_dry:
        CACHE.put(key, copy)


def _blank(run: PassContext) -> CachedGraph:
    return CachedGraph(SourceGraph(LIBRARY_SCALE)) if run.is_library else CachedGraph()


async def _refreshed(run: PassContext, copy: CachedGraph, head: Row) -> CachedGraph:
    """Only the communities that differ are read."""
    (row,) = await run.read(QUERIES["read_communities"])
    stored = [
        StoredCommunity(community_number(node), level, token, parent and community_number(parent), is_broken)
        for node, level, token, parent, is_broken in row["communities"]
    ]
    # With nothing in common, the owner may have been erased and made again.
    if not any(copy.tokens.get(each.number) == each.token for each in stored):
        copy = _blank(run)
    members: dict[str, dict[str, Edges]] = {}
    for batch in batches(copy.outdated(stored), COMMUNITIES_PER_READ):
        for row in await run.read(QUERIES["read_members"], ids=[community_id(run.owner, each) for each in batch]):
            ties = {node: dict(zip(ids or (), weights or (), strict=True)) for node, ids, weights in row["members"]}
            members[community_number(row["id"])] = ties
    web, copy.token = copy.web, head["token"]
    web.hierarchy.last_number = max(web.hierarchy.last_number, head["last_number"])
    web.repaired_degree = head["repaired_degree"]
    web.tie(await read_edges(run, await asyncio.to_thread(copy.restore, stored, members)))
    return copy


async def _save(run: PassContext, copy: CachedGraph) -> None:
    """Communities come before their members, so that a save which is cut off leaves some broken, to be mended."""
    web, token = copy.web, uuid.uuid4().hex
    nodes, communities, drift = await asyncio.to_thread(_changes, web)
    headers = {each: _header(run.owner, web, each, drift.get(each, 0), token) for each in communities}
    kept = [each for each in communities if headers[each]["properties"]["members"]]
    closed = [each for each in communities if each in copy.tokens and not headers[each]["properties"]["members"]]
    parents = web.hierarchy.coarse.community_of
    writes = [
        *(("write_communities", headers[each]) for each in (*kept, *closed)),
        *(("place", _place(run.owner, community_id(run.owner, e), parents[e])) for e in kept if e in parents),
        *(("place", _place(run.owner, n, web.hierarchy.fine.community_of.get(n), web.ties.get(n))) for n in nodes),
        *(("delete_communities", headers[each]) for each in closed),
    ]
    await delete_summaries(run, [summary_id(run.owner, community_summary_name(each)) for each in closed])
    head = {
        "communities_token": token,
        "last_community": web.hierarchy.last_number,
        "repaired_degree": web.repaired_degree,
    }
    for batch in batches(writes, ROWS_PER_WRITE):
        await run.write(partial(_write, run.owner, head, list(batch)))
        copy.token = token
    run.counts["communities_changed"] += sum(bool(drift.get(each)) for each in (*kept, *closed))
    copy.tokens |= dict.fromkeys(kept, token)
    for community in closed:
        del copy.tokens[community]
    web.forget_changes()


def _changes(web: SourceGraph) -> tuple[list[str], list[str], dict[str, int]]:
    """The nodes and the communities that must be written, and each community's drift."""
    fine, coarse = web.hierarchy.fine, web.hierarchy.coarse
    moved = {node for node, old in fine.origins.items() if is_stored(node) and old != fine.community_of.get(node)}
    nodes = moved | web.retied
    touched = {each for node in nodes for each in (fine.earlier(node), fine.community_of.get(node)) if each}
    touched |= web.shaken | {child for child, old in coarse.origins.items() if old != coarse.community_of.get(child)}
    touched |= {each for child in touched for each in (coarse.earlier(child), coarse.community_of.get(child)) if each}
    drift = web.hierarchy.drift(is_source)
    # An erasure always counts.
    return sorted(nodes), sorted(touched), dict(drift) | dict.fromkeys(web.shaken, SIZE_CEILING)


def _header(owner: str, web: SourceGraph, community: str, drift: int, token: str) -> Row:
    fine, coarse = web.hierarchy.fine, web.hierarchy.coarse
    level, size = int(community in coarse.members), len(web.sources_in(community))
    if level:
        members = sum(any(map(is_stored, fine.members[child])) for child in coarse.members[community])
    else:
        members = sum(map(is_stored, fine.members.get(community, ())))
    position = f"{SIZE_CEILING - size:09d} {1 - level} {int(community):09d}"
    properties = {"user_key": owner, "level": level, "size": size, "members": members, "position": position}
    return {"id": community_id(owner, community), "drift": drift, "properties": properties | {"token": token}}


def _place(owner: str, node: str, community: str | None, ties: Edges | None = None) -> Row:
    kept = {"tied_ids": list(ties), "weights": list(ties.values())} if ties else {}
    return {"id": node, "community_id": community and community_id(owner, community), "ties": kept}


async def _write(owner: str, head: Row, writes: list[tuple[str, Row]], transaction: Transaction) -> None:
    await transaction.rows(QUERIES["write_head"], owner_id=keys.owner_id(owner), head=head)
    for name, group in groupby(writes, key=lambda write: write[0]):
        await transaction.rows(QUERIES[name], rows=[row for _, row in group], drift_share=SUMMARY_DRIFT)
