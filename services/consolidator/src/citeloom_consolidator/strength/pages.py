"""Going through all of an owner's nodes of one kind, as only a cycle may."""

from collections.abc import AsyncIterator

from citeloom_common.graph.queries import queries_beside
from citeloom_consolidator.context import Run

QUERIES = queries_beside(__file__)
IDS_PER_PAGE = 500


async def pages_of(run: Run, kind: str) -> AsyncIterator[list[str]]:
    """`kind` is what their ids start with."""
    after = f"{kind}_{run.owner}_"
    while ids := (await run.read(QUERIES["read_ids"], kind=kind, after=after, limit=IDS_PER_PAGE))[0]["ids"]:
        yield ids
        after = ids[-1]
