"""Four statistics of the graph of one user's memory."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, queries_beside
from citeloom_common.records.episodes import memory_dates_from
from citeloom_domain.memory import keys

QUERIES = queries_beside(__file__)
DECIMALS = 4


class Metrics(BaseModel):
    """Nothing that is archived counts."""

    phi: float = Field(0, description="s / (1 + s), where s is twice the associations' total weight over the concepts.")
    temporal_integration: float = Field(0, description="The share of concepts that tag episodes of two days or more.")
    self_reference_depth: int = Field(0, description="The most facts in a shortest chain from a speaker to an entity.")
    causal_density: float = Field(0, description="The share of associations that are causal.")
    concepts: int = 0
    associations: int = 0
    note: str = "These are graph statistics. They do not measure consciousness."


def depth_from(selves: Iterable[str], links: Iterable[Sequence[str]]) -> int:
    """A link leads from a fact's subject to its object."""
    objects = defaultdict(set)
    for subject, value in links:
        objects[subject].add(value)
    depth, reached = 0, set(selves)
    latest = reached
    while latest := {each for subject in latest for each in objects[subject]} - reached:
        depth, reached = depth + 1, reached | latest
    return depth


def _share(part: float, whole: float) -> float:
    return round(part / whole, DECIMALS) if whole else 0.0


async def read_metrics(graph: Graph, user_id: str) -> Metrics:
    user = keys.user_key(user_id)
    if not await memory_dates_from(graph, user, generation=sys.maxsize):
        return Metrics()
    (edges,) = await graph.read(QUERIES["weigh_associations"], user=user)
    (nodes,) = await graph.read(QUERIES["count_concepts"], user=user)
    (chains,) = await graph.read(QUERIES["read_chains"], user=user)
    return Metrics(
        phi=_share(2 * edges["weight"], nodes["concepts"] + 2 * edges["weight"]),
        temporal_integration=_share(nodes["lasting"], nodes["concepts"]),
        self_reference_depth=depth_from(chains["selves"], chains["links"]),
        causal_density=_share(edges["causal"], edges["associations"]),
        concepts=nodes["concepts"],
        associations=edges["associations"],
    )
