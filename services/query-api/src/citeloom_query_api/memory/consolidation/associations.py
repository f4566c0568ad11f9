"""The weighted edges between a user's concepts."""

from datetime import UTC, datetime

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.fields import SourceId
from citeloom_domain.memory import keys
from citeloom_domain.memory.tiers import AssociationKind
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.requests import OfUser, PageRequest

QUERIES = queries_beside(__file__)


class AssociationFilter(OfUser, PageRequest):
    kind: AssociationKind | None = None
    concept_id: SourceId | None = Field(None, description="At either end.")
    archived: bool | None = None


class ConceptName(BaseModel):
    id: str
    phrase: str


class Association(BaseModel):
    id: str
    kind: AssociationKind
    source: ConceptName = Field(description="The cause, or the earlier. Other kinds have no direction.")
    target: ConceptName
    weight: float = Field(description="From 0 to 1, as of the last daily cycle.")
    occurrences: int = Field(description="Those that it keeps, which are the latest.")
    last_at: datetime | None = Field(description="From when its latest occurrence ages.")
    archived_at: datetime | None


def _association(row: Row) -> Association:
    edge, (source, target) = row["edge"], row["ends"]
    last_at = datetime.fromtimestamp(edge["times"][-1], UTC) if edge["times"] else None
    shown = {"source": source, "target": target, "occurrences": len(edge["times"]), "last_at": last_at}
    return Association.model_validate(edge | shown | {"weight": round(edge["weight"], 4)})


async def read_associations(graph: Graph, wanted: AssociationFilter) -> Page[Association]:
    paging, user = wanted.paging, keys.user_key(wanted.user_id)
    prefix = wanted.concept_id or f"concept_{user}_"
    if not prefix.startswith(f"concept_{user}_"):
        raise not_found("concept")
    filters = wanted.model_dump(include={"kind", "archived"}) | {"prefix": prefix, "owner_id": keys.owner_id(user)}
    return await paging.read(graph, QUERIES["read_associations"], _association, **filters)
