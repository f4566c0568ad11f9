"""The walk through the graph: from the best matches, along things, concepts, associations and `RELATES_TO`."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph

QUERIES = queries_beside(__file__)
# A thing or a concept with more texts than this tells none of them apart.
HUB = 12
MOST_REACHED = 10
# The strongest associations of a seed's concepts.
TIES = 3


class Step(NamedTuple):
    node_id: str
    is_chunk: bool
    signal: str
    value: float
    ground: str = ""


async def walk(graph: Graph, seeds: Mapping[str, float]) -> list[Step]:
    """`seeds` are nodes, each with how well it matches. Gives the steps to the texts that are tied to them most."""
    rows = await graph.read(QUERIES["walk"], seed_ids=list(seeds), hub=HUB, ties=TIES) if seeds else []
    steps = [
        Step(node_id, is_chunk, signal, seeds[seed] * strength, ground)
        for row in rows
        for seed, node_id, is_chunk, signal, ground, strength in row["steps"]
    ]
    ties: dict[str, float] = defaultdict(float)
    for step in steps:
        ties[step.node_id] += step.value
    reached = set(sorted(ties, key=lambda node_id: (-ties[node_id], node_id))[:MOST_REACHED])
    return [step for step in steps if step.node_id in reached]
