"""Routes for the entities of a user's memory."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from citeloom_domain.memory import keys
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.redaction import refuse_secrets
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import WhoseOrShared
from citeloom_query_api.http.memory_changes import DELETION, UNFINISHED, Changes, status_of_deletion, status_of_edit
from citeloom_query_api.memory import entities
from citeloom_query_api.memory.entities import (
    MemoryEntity,
    MemoryEntityChange,
    MemoryEntityFilter,
    MemoryEntityMerge,
    MemoryEntitySplit,
)
from citeloom_query_api.memory.facts import require_visible

router = APIRouter(prefix="/memory/entities", tags=["memory"])


async def _visible(thing_id: str, whose: WhoseOrShared) -> str:
    require_visible(thing_id, "thing", whose.user_id, "entity")
    return thing_id


EntityId = Annotated[str, Depends(_visible)]


@router.get("")
async def list_memory_entities(handle: Readable, wanted: Annotated[MemoryEntityFilter, Query()]) -> Page[MemoryEntity]:
    return await entities.list_entities(handle.graph, wanted)


@router.get("/{thing_id}")
async def get_memory_entity(handle: Readable, own_id: EntityId) -> MemoryEntity:
    """An id still resolves after a merge. `/facts?entity_id=` gives what is known of it."""
    return await entities.read_entity(handle.graph, own_id)


@router.patch("/{thing_id}")
async def change_memory_entity(unit: Changes, own_id: EntityId, wanted: MemoryEntityChange) -> MemoryEntity:
    await refuse_secrets(wanted, unit.context.settings)
    await unit.apply(partial(entities.change_entity, entity_id=own_id, wanted=wanted))
    return await entities.read_entity(unit.workspace.graph, own_id)


@router.post("/{thing_id}/merge", responses=UNFINISHED)
async def merge_memory_entity(
    unit: Changes, own_id: EntityId, whose: WhoseOrShared, wanted: MemoryEntityMerge, response: Response
) -> MemoryEntity:
    """It outranks the rules and the model. Answers with the merged entity."""
    into_id = await _visible(wanted.into, whose)
    is_done = await unit.apply(partial(entities.merge_entities, entity_id=own_id, into_id=into_id))
    response.status_code = status_of_edit(is_done)
    return await entities.read_entity(unit.workspace.graph, into_id)


@router.post("/{thing_id}/split", responses=UNFINISHED)
async def split_memory_entity(
    unit: Changes, own_id: EntityId, wanted: MemoryEntitySplit, response: Response
) -> MemoryEntity:
    """Makes one of its names an entity of its own, and answers with that. No rule or model joins them again."""
    name_id = keys.memory_entity_id(keys.owner_of(own_id), wanted.name)
    is_done = await unit.apply(partial(entities.split_entity, entity_id=own_id, name_id=name_id))
    response.status_code = status_of_edit(is_done)
    return await entities.read_entity(unit.workspace.graph, name_id)


@router.delete("/{thing_id}", **DELETION)
async def delete_memory_entity(unit: Changes, own_id: EntityId) -> Response:
    """With the facts of which it is the subject or the object. The episodes stay."""
    return status_of_deletion(await unit.apply(partial(entities.delete_entity, entity_id=own_id)))
