"""The steps that keep an owner's communities and their summaries current."""

import asyncio

from citeloom_consolidator.communities.edges import read_edges
from citeloom_consolidator.communities.repository import open_graph
from citeloom_consolidator.communities.summaries import due_communities, summarise_community
from citeloom_consolidator.context import PassContext
from citeloom_domain.grouping import batches

SOURCES_PER_TURN = 1000


async def place_sources(context: PassContext, source_ids: list[str]) -> None:
    edges_by_source = await read_edges(context, source_ids)
    async with open_graph(context) as graph:
        await asyncio.to_thread(graph.replace_edges, edges_by_source)
        # An edited episode is a new node under the old id, so its IN_COMMUNITY edge must be written again.
        graph.changed_sources.update(source for source in source_ids if source in graph.edges)


async def update_communities(context: PassContext) -> None:
    """Drops erased members, and writes the summaries that are due: children before their parents."""
    pending = await due_communities(context)
    if any(each.is_broken for each in pending):
        async with open_graph(context, check=True):
            pass
        pending = await due_communities(context)
    for level in (0, 1):
        if due := [each.number for each in pending if each.level == level]:
            async with open_graph(context) as graph:
                for community in due:
                    await summarise_community(context, graph, community)
            pending = await due_communities(context) if level == 0 else []


async def repair_communities(context: PassContext) -> None:
    """Reads every source's edges again, since merges and RELATES_TO edges can come after its intake."""
    async with open_graph(context, check=True) as graph:
        for batch in batches(sorted(graph.edges), SOURCES_PER_TURN):
            await asyncio.to_thread(graph.replace_edges, await read_edges(context, batch))
            await context.throttle.rest()
        await asyncio.to_thread(graph.hierarchy.settle)
        await asyncio.to_thread(graph.repair)
    await update_communities(context)
