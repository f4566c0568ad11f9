"""The steps that keep an owner's communities and their summaries current."""

import asyncio

from citeloom_consolidator.communities.edges import read_ties
from citeloom_consolidator.communities.repository import open_web
from citeloom_consolidator.communities.summaries import describe, wanting
from citeloom_consolidator.context import Run
from citeloom_domain.grouping import batches

SOURCES_PER_TURN = 1000


async def place_sources(run: Run, source_ids: list[str]) -> None:
    told = await read_ties(run, source_ids)
    async with open_web(run) as web:
        await asyncio.to_thread(web.tie, told)
        # An episode that was edited is a new node under the old id, and has lost its edge.
        web.retied.update(source for source in source_ids if source in web.ties)


async def keep_communities(run: Run) -> None:
    """Let go of what was erased, and write the summaries that are due, the children's first."""
    wanted = await wanting(run)
    if any(each.is_broken for each in wanted):
        async with open_web(run, check=True):
            pass
        wanted = await wanting(run)
    for level in (0, 1):
        if due := [each.number for each in wanted if each.level == level]:
            async with open_web(run) as web:
                for community in due:
                    await describe(run, web, community)
            wanted = await wanting(run) if level == 0 else []


async def repair_communities(run: Run) -> None:
    """Every source's ties are read again, since names are merged and texts related after their intake."""
    async with open_web(run, check=True) as web:
        for batch in batches(sorted(web.ties), SOURCES_PER_TURN):
            await asyncio.to_thread(web.tie, await read_ties(run, batch))
            await run.pace.rest()
        await asyncio.to_thread(web.hierarchy.settle)
        await asyncio.to_thread(web.repair)
    await keep_communities(run)
