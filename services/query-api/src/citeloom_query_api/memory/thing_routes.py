"""Routes for the entities of a user's memory."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from citeloom_query_api.access.callers import Readable
from citeloom_query_api.memory import things
from citeloom_query_api.memory.changes import Changes
from citeloom_query_api.memory.facts import require_visible
from citeloom_query_api.memory.requests import WhoseOrShared
from citeloom_query_api.memory.statuses import DELETION, status_of_deletion
from citeloom_query_api.memory.things import MemoryEntity, ThingChange, ThingFilter
from citeloom_query_api.paging import Page

router = APIRouter(prefix="/memory/entities", tags=["memory"])


async def _visible(thing_id: str, whose: WhoseOrShared) -> str:
    require_visible(thing_id, "thing", whose.user_id, "entity")
    return thing_id


ThingId = Annotated[str, Depends(_visible)]


@router.get("")
async def list_memory_entities(handle: Readable, wanted: Annotated[ThingFilter, Query()]) -> Page[MemoryEntity]:
    return await things.list_things(handle.graph, wanted)


@router.get("/{thing_id}")
async def get_memory_entity(handle: Readable, own_id: ThingId) -> MemoryEntity:
    """An id still resolves after a merge. `/facts?entity_id=` gives what is known of it."""
    return await things.read_thing(handle.graph, own_id)


@router.patch("/{thing_id}")
async def change_memory_entity(changer: Changes, own_id: ThingId, wanted: ThingChange) -> MemoryEntity:
    await changer.apply(partial(things.change_thing, thing_id=own_id, wanted=wanted))
    return await things.read_thing(changer.workspace.graph, own_id)


@router.delete("/{thing_id}", **DELETION)
async def delete_memory_entity(changer: Changes, own_id: ThingId) -> Response:
    """With the facts of which it is the subject or the object. The episodes stay."""
    return status_of_deletion(await changer.apply(partial(things.delete_thing, thing_id=own_id)))
