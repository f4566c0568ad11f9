"""Routes for entities."""

from fastapi import APIRouter

from citeloom_domain.research.ontology import EntityType
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import invalid
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import OptionalName, Paged
from citeloom_query_api.library.entities import (
    Entity,
    EntityInFamily,
    find_entities,
    page_of_entities,
    read_with_family,
)

router = APIRouter(prefix="/entities", tags=["entities"])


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
    return await page_of_entities(handle.graph, paging, type)


@router.get("/{entity_id}")
async def get_entity(handle: Readable, entity_id: str) -> EntityInFamily:
    """With its other sizes or versions. The id of one that has been merged gives the entity that it became."""
    return await read_with_family(handle.graph, entity_id)
