"""The steps that keep an owner's communities and their summaries current."""

import asyncio

from citeloom_consolidator.communities.edges import read_edges
from citeloom_consolidator.communities.repository import open_graph
from citeloom_consolidator.communities.summaries import due_communities, summarise_community
from citeloom_consolidator.context import PassContext
from citeloom_domain.grouping import batches

SOURCES_PER_TURN = 1000


async def place_sources(run: PassContext, source_ids: list[str]) -> None:
    told = await read_edges(run, source_ids)
    async with open_graph(run) as web:
        await asyncio.to_thread(web.tie, told)
        # An episode that was edited is a new node under the old id, and has lost its edge.
        web.retied.update(source for source in source_ids if source in web.ties)


async def update_communities(run: PassContext) -> None:
    """Let go of what was erased, and write the summaries that are due, the children's first."""
    wanted = await due_communities(run)
    if any(each.is_broken for each in wanted):
        async with open_graph(run, check=True):
            pass
        wanted = await due_communities(run)
    for level in (0, 1):
        if due := [each.number for each in wanted if each.level == level]:
            async with open_graph(run) as web:
                for community in due:
                    await summarise_community(run, web, community)
            wanted = await due_communities(run) if level == 0 else []


async def repair_communities(run: PassContext) -> None:
    """Every source's ties are read again, since names are merged and texts related after their intake."""
    async with open_graph(run, check=True) as web:
        for batch in batches(sorted(web.ties), SOURCES_PER_TURN):
            await asyncio.to_thread(web.tie, await read_edges(run, batch))
            await run.pace.rest()
        await asyncio.to_thread(web.hierarchy.settle)
        await asyncio.to_thread(web.repair)
    await update_communities(run)
