"""The walk through the graph: from the best matches, along things, concepts, associations and `RELATES_TO`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_query_api.retrieval.signals import SIGNALS

QUERIES = queries_beside(__file__)
# A thing or a concept with more texts than this tells none of them apart.
HUB = 12
# As a part of a score. A weaker tie only lifts a text that is a candidate anyway.
STRONG_TIE = 0.35
MOST_REACHED = 6
# Of one seed: the things that are followed, and the strongest associations of its concepts.
THINGS, TIES = 4, 2


class Step(NamedTuple):
    node_id: str
    is_chunk: bool
    signal: str
    value: float
    ground: str = ""


async def walk(graph: Graph, seeds: Mapping[str, float]) -> list[Step]:
    """`seeds` are nodes, each with how well it matches."""
    rows = await graph.read(QUERIES["walk"], seed_ids=list(seeds), hub=HUB, things=THINGS, ties=TIES) if seeds else []
    return [
        Step(node_id, is_chunk, signal, seeds[seed] * strength, ground)
        for row in rows
        for seed, node_id, is_chunk, signal, ground, strength in row["steps"]
    ]


def strongly_tied(steps: Iterable[Step]) -> list[tuple[str, bool]]:
    """The texts that are worth reading for their ties alone, with whether each is a chunk."""
    ties: dict[tuple[str, bool], float] = defaultdict(float)
    for step in steps:
        ties[step.node_id, step.is_chunk] += SIGNALS[step.signal].weight * step.value
    return sorted((key for key in ties if ties[key] >= STRONG_TIE), key=lambda key: (-ties[key], key))[:MOST_REACHED]
