"""Routes for entities."""

from fastapi import APIRouter

from citeloom_domain.research.ontology import EntityType
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import invalid, not_found
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import Paged
from citeloom_query_api.library.entities import (
    QUERIES,
    Entity,
    OptionalName,
    entity_of,
    find_by_id,
    find_entities,
    find_family,
)

router = APIRouter(prefix="/entities", tags=["entities"])


class EntityInFamily(Entity):
    family: list[Entity]


@router.get("")
async def list_entities(
    handle: Readable,
    paging: Paged,
    name: OptionalName = None,
    type: EntityType | None = None,  # noqa: A002
) -> Page[Entity]:
    """All of one type, or all that a name may mean."""
    if name is not None:
        return paging.of(await find_entities(handle.graph, name, type))
    if type is None:
        raise invalid("Give a `name` or a `type`.")
    return paging.page(await handle.graph.rows(QUERIES["list_entities"], type=type, **paging.parameters), entity_of)


@router.get("/{entity_id}")
async def get_entity(handle: Readable, entity_id: str) -> EntityInFamily:
    """With its other sizes or versions. The id of one that has been merged gives the entity that it became."""
    entity = await find_by_id(handle.graph, entity_id)
    if entity is None:
        raise not_found("entity")
    family = (
        await find_family(handle.graph, entity.family_key, entity.type) if entity.type in ("Method", "Dataset") else []
    )
    return EntityInFamily(**dict(entity), family=[member for member in family if member.id != entity.id])
