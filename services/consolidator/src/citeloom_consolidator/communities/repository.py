"""Loading an owner's communities from Neo4j, and saving what has changed."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import groupby

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_consolidator.communities.cache import CachedGraph, GraphCache, StoredCommunity
from citeloom_consolidator.communities.edges import read_edges
from citeloom_consolidator.communities.graph import LIBRARY_SCALE, Edges, SourceGraph, is_source, is_stored
from citeloom_consolidator.communities.hierarchy import SUMMARY_DRIFT
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.summaries.summariser import delete_summaries
from citeloom_domain.grouping import batches
from citeloom_domain.memory.keys import community_id, community_number, community_summary_name, summary_id

QUERIES = queries_beside(__file__)
CACHE = GraphCache()
ROWS_PER_WRITE, COMMUNITIES_PER_READ = 500, 10
# Sizes are counted down from this, so that the largest community comes first in the index.
SIZE_CEILING = 10**9 - 1


@asynccontextmanager
async def open_graph(context: PassContext, *, check: bool = False) -> AsyncIterator[SourceGraph]:
    """On exit, changes to the graph are settled and saved. With `check`, erasures are looked for first."""
    key = (context.workspace.name, context.owner)
    cached = CACHE.take(key) or _blank(context)
    (head,) = await context.read(QUERIES["read_head"]) or [{"token": None}]
    if head["token"] is None:
        cached = _blank(context)
    elif check or head["token"] != cached.token:
        cached = await _refreshed(context, cached, head)
    yield cached.graph
    await asyncio.to_thread(cached.graph.settle)
    await _save(context, cached)
    if not context.is_dry:
        CACHE.put(key, cached)


def _blank(context: PassContext) -> CachedGraph:
    return CachedGraph(SourceGraph(LIBRARY_SCALE)) if context.is_library else CachedGraph()


async def _refreshed(context: PassContext, cached: CachedGraph, head: Row) -> CachedGraph:
    """Only the communities that differ are read."""
    stored = [
        StoredCommunity(community_number(node), level, token, parent and community_number(parent), is_broken)
        for node, level, token, parent, is_broken in await context.read_value(QUERIES["read_communities"])
    ]
    # If no token matches, the owner may have been erased and created again.
    if not any(cached.tokens.get(each.number) == each.token for each in stored):
        cached = _blank(context)
    members: dict[str, dict[str, Edges]] = {}
    for batch in batches(cached.outdated(stored), COMMUNITIES_PER_READ):
        node_ids = [community_id(context.owner, each) for each in batch]
        for row in await context.read(QUERIES["read_members"], ids=node_ids):
            edges = {node: dict(zip(ids or (), weights or (), strict=True)) for node, ids, weights in row["members"]}
            members[community_number(row["id"])] = edges
    graph, cached.token = cached.graph, head["token"]
    graph.hierarchy.last_number = max(graph.hierarchy.last_number, head["last_number"])
    graph.repaired_degree = head["repaired_degree"]
    graph.replace_edges(await read_edges(context, await asyncio.to_thread(cached.restore, stored, members)))
    return cached


async def _save(context: PassContext, cached: CachedGraph) -> None:
    """Communities are written before their members, so an interrupted save shows as broken and is repaired."""
    graph, token = cached.graph, uuid.uuid4().hex
    nodes, communities, drift = await asyncio.to_thread(_changes, graph)
    rows = {each: _community_row(context.owner, graph, each, drift.get(each, 0), token) for each in communities}
    kept = [each for each in communities if rows[each]["properties"]["members"]]
    closed = [each for each in communities if each in cached.tokens and not rows[each]["properties"]["members"]]
    owner, homes, parents = context.owner, graph.hierarchy.fine.community_of, graph.hierarchy.coarse.community_of
    children = [each for each in kept if each in parents]
    writes = [
        *(("write_communities", rows[each]) for each in (*kept, *closed)),
        *(("place", _membership_row(owner, community_id(owner, each), parents[each])) for each in children),
        *(("place", _membership_row(owner, node, homes.get(node), graph.edges.get(node))) for node in nodes),
        *(("delete_communities", rows[each]) for each in closed),
    ]
    await delete_summaries(context, [summary_id(context.owner, community_summary_name(each)) for each in closed])
    head = {
        "communities_token": token,
        "last_community": graph.hierarchy.last_number,
        "repaired_degree": graph.repaired_degree,
    }
    for batch in batches(writes, ROWS_PER_WRITE):
        await context.write(partial(_write, context, head, list(batch)))
        cached.token = token
    context.counts["communities_changed"] += sum(bool(drift.get(each)) for each in (*kept, *closed))
    cached.tokens |= dict.fromkeys(kept, token)
    for community in closed:
        del cached.tokens[community]
    graph.forget_changes()


def _changes(graph: SourceGraph) -> tuple[list[str], list[str], dict[str, int]]:
    """The nodes and the communities that must be written, and each community's drift."""
    fine, coarse = graph.hierarchy.fine, graph.hierarchy.coarse
    moved = {node for node, old in fine.origins.items() if is_stored(node) and old != fine.community_of.get(node)}
    nodes = moved | graph.changed_sources
    touched = {each for node in nodes for each in (fine.earlier(node), fine.community_of.get(node)) if each}
    touched |= graph.erased_from
    touched |= {child for child, old in coarse.origins.items() if old != coarse.community_of.get(child)}
    touched |= {each for child in touched for each in (coarse.earlier(child), coarse.community_of.get(child)) if each}
    drift = graph.hierarchy.drift(is_source)
    # An erasure gets the largest drift, so that the summary is always rewritten.
    return sorted(nodes), sorted(touched), dict(drift) | dict.fromkeys(graph.erased_from, SIZE_CEILING)


def _community_row(owner: str, graph: SourceGraph, community: str, drift: int, token: str) -> Row:
    fine, coarse = graph.hierarchy.fine, graph.hierarchy.coarse
    level, size = int(community in coarse.members), len(graph.sources_in(community))
    if level:
        members = sum(any(map(is_stored, fine.members[child])) for child in coarse.members[community])
    else:
        members = sum(map(is_stored, fine.members.get(community, ())))
    position = f"{SIZE_CEILING - size:09d} {1 - level} {int(community):09d}"
    properties = {"user_key": owner, "level": level, "size": size, "members": members, "position": position}
    return {"id": community_id(owner, community), "drift": drift, "properties": properties | {"token": token}}


def _membership_row(owner: str, node: str, community: str | None, edges: Edges | None = None) -> Row:
    kept = {"tied_ids": list(edges), "weights": list(edges.values())} if edges else {}
    return {"id": node, "community_id": community and community_id(owner, community), "properties": kept}


async def _write(context: PassContext, head: Row, writes: list[tuple[str, Row]], transaction: Transaction) -> None:
    await context.update_owner(head, transaction)
    for name, group in groupby(writes, key=lambda write: write[0]):
        await transaction.rows(QUERIES[name], rows=[row for _, row in group], drift_share=SUMMARY_DRIFT)
