"""The entities of a user's memory. In the graph each is a `Thing`, so that no query of the library can meet one."""

from pydantic import BaseModel, Field

from citeloom_common.bus.events import Topic
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_common.memory import keys
from citeloom_common.memory.assertions import EntityKind
from citeloom_query_api.memory.changes import Change
from citeloom_query_api.memory.correcting import forget_assertions
from citeloom_query_api.memory.requests import Label, OfUserOrLibrary, Paged, SomeChange
from citeloom_query_api.paging import Page, paging_of
from citeloom_query_api.problems import not_found

QUERIES = queries_beside(__file__)
STORED_AS = {"name": "given_name", "kind": "given_kind", "pinned": "pinned"}


class ThingFilter(OfUserOrLibrary, Paged):
    name: Label | None = Field(None, description="Any of its names.")
    kind: EntityKind | None = None
    pinned: bool | None = None


class ThingChange(SomeChange):
    name: Label | None = None
    kind: EntityKind | None = None
    pinned: bool | None = None


class MemoryEntity(BaseModel):
    id: str
    name: str
    kind: EntityKind
    aliases: list[str]
    pinned: bool
    episodes: int = Field(description="How many name it, are about it, or were said by it.")
    library_ids: list[str] = Field(description="The library's methods, data sets and authors that have its name.")


def _entity(row: Row) -> MemoryEntity:
    return MemoryEntity.model_validate(row | {"aliases": [each for each in row["aliases"] if each != row["name"]]})


async def list_things(graph: Graph, wanted: ThingFilter, thing_id: str = "") -> Page[MemoryEntity]:
    paging = paging_of(wanted.cursor, wanted.limit)
    user = keys.user_key(wanted.user_id) if wanted.user_id else keys.LIBRARY
    filters = wanted.model_dump(include={"kind", "pinned"}) | paging.parameters
    thing_id = keys.thing_id(user, wanted.name) if wanted.name else thing_id
    return paging.page(
        await graph.rows(QUERIES["read_things"], id=thing_id, prefix=f"thing_{user}_", **filters), _entity
    )


async def read_thing(graph: Graph, thing_id: str) -> MemoryEntity:
    for thing in (await list_things(graph, ThingFilter(), thing_id)).items:
        return thing
    raise not_found("entity")


async def change_thing(change: Change, thing_id: str, wanted: ThingChange) -> None:
    """The change is kept on each of its names, so that it outlasts the erasure of any."""
    await change.lock(keys.owner_of(thing_id), "entity")
    properties = {STORED_AS[name]: value for name, value in wanted.given().items()}
    if not (await change.transaction.one(QUERIES["change_thing"], id=thing_id, properties=properties))["changed"]:
        raise not_found("entity")


async def delete_thing(change: Change, thing_id: str) -> None:
    """With the facts of which it is the subject or the object. The episodes stay."""
    user = keys.owner_of(thing_id)
    await change.lock(user, "entity")
    rows = await change.transaction.rows(QUERIES["delete_thing"], id=thing_id)
    if not rows:
        raise not_found("entity")
    dirty_keys = await forget_assertions(change, sorted({each for row in rows for each in row["assertion_ids"]}))
    await change.add_job(user, Topic.EPISODES_READ, dirty_keys)
