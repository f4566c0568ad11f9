"""A user's entities as a graph that is small enough to draw."""

from datetime import datetime

from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph
from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import EntityKind
from citeloom_query_api.memory.requests import OfUser

QUERIES = queries_beside(__file__)
# A much-named entity is named with nearly everything, so a sample of its episodes says as much as all of them.
EPISODES_PER_ENTITY = 20


class MemoryGraphRequest(OfUser):
    limit: int = Field(200, ge=1, le=1000, description="The most entities. The most named come first.")


class MemoryGraphEntity(BaseModel, title="NetworkEntity"):
    id: str
    name: str
    kind: EntityKind
    mentions: int
    community_id: str | None


class MemoryEdge(BaseModel, title="Tie"):
    source: str
    target: str
    predicate: str | None = Field(description="Of a fact that holds now. Null if they are only named together.")


class MemoryGraph(BaseModel, title="Network"):
    entities: list[MemoryGraphEntity]
    ties: list[MemoryEdge]


async def read_memory_graph(graph: Graph, wanted: MemoryGraphRequest, now: datetime) -> MemoryGraph:
    user = keys.user_key(wanted.user_id)
    rows = await graph.read(
        QUERIES["read_network"],
        owner_id=keys.owner_id(user),
        prefix=f"thing_{user}_",
        limit=wanted.limit,
        episodes=EPISODES_PER_ENTITY,
        now=now,
    )
    shown = {row["id"] for row in rows}
    facts = [MemoryEdge(source=row["id"], target=other, predicate=name) for row in rows for other, name in row["facts"]]
    stated = {frozenset((edge.source, edge.target)) for edge in facts}
    co_mentions = [
        MemoryEdge(source=row["id"], target=other, predicate=None)
        for row in rows
        for other in row["named_with"]
        if frozenset((row["id"], other)) not in stated
    ]
    edges = [edge for edge in (*facts, *co_mentions) if edge.target in shown and edge.target != edge.source]
    return MemoryGraph(entities=list(map(MemoryGraphEntity.model_validate, rows)), ties=edges)
