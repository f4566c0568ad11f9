"""Chains of syntheses: each EXTENDS the latest earlier one on its matter, in whatever order they were written."""

from collections.abc import Sequence

from citeloom_common.consolidation.summaries import Summary
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_consolidator.run import Run

QUERIES = queries_beside(__file__)
# Two are on one matter if their cosine reaches this. Each shared concept adds to it.
SAME_MATTER, PER_CONCEPT = 0.5, 0.15
CLOSEST = 40
# A concept that tags more says nothing of the matter.
HUB = 100


async def chain(run: Run, synthesis: Summary) -> None:
    _, (vector,) = await run.embedder.embed([f"{synthesis.title}: {synthesis.text}"])
    hits = await run.workspace.vectors.of_user(run.owner, "summaries").search(vector, CLOSEST)
    cosines = {hit.payload.source_id: hit.score for hit in hits}
    links: list[list[str | None]] = [[synthesis.id, None]]
    for row in await run.read(QUERIES["read_alike"], id=synthesis.id, close_ids=list(cosines), hub=HUB):
        alike = [
            each for each in row["alike"] if cosines.get(each["id"], 0) + PER_CONCEPT * each["shared"] >= SAME_MATTER
        ]
        links = _links(synthesis.id, row["position"], alike)
    await run.write_query(QUERIES["extend"], id=synthesis.id, links=links)


def _links(own_id: str, position: str, alike: Sequence[Row]) -> list[list[str | None]]:
    """Each from a later one to an earlier. One that comes late takes its place within a chain."""
    earlier = [(each["position"], each["id"]) for each in alike if each["position"] < position]
    followers = [each["id"] for each in alike if (each["extends_at"] or "") < position < each["position"]]
    return [[own_id, max(earlier)[1] if earlier else None], *([each, own_id] for each in followers)]


async def mend_chains(run: Run) -> None:
    for row in await run.read(QUERIES["read_cut_off"]):
        await chain(run, Summary.of(row))
