"""The entities of a user's memory. In the graph each is a `Thing`, so that no query of the library can meet one."""

import uuid
from datetime import datetime

from pydantic import BaseModel, Field

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.fields import ShortText, SourceId, Strict
from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import EntityKind
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import invalid, not_found
from citeloom_query_api.memory.corrections import forget_assertions
from citeloom_query_api.memory.requests import OfUser, OfUserOrLibrary, PageRequest, SomeChange, owner_key
from citeloom_query_api.memory.unit_of_work import Change, lock_existing

QUERIES = queries_beside(__file__)
STORED_AS = {"name": "given_name", "kind": "given_kind", "pinned": "pinned"}
# A much-named entity is named with nearly everything, so a sample of its episodes says as much as all of them.
EPISODES_PER_ENTITY = 20


class MemoryEntityFilter(OfUserOrLibrary, PageRequest):
    name: ShortText | None = Field(None, description="Any of its names.")
    kind: EntityKind | None = None
    pinned: bool | None = None


class MemoryEntityChange(SomeChange, title="ThingChange"):
    name: ShortText | None = None
    kind: EntityKind | None = None
    pinned: bool | None = None


class MemoryEntityMerge(Strict, title="ThingMerge"):
    into: SourceId = Field(description="The entity whose id and name the two are to have.")


class MemoryEntitySplit(Strict, title="ThingSplit"):
    name: ShortText = Field(description="One of its names.")


class MemoryEntity(BaseModel):
    id: str
    name: str
    kind: EntityKind
    aliases: list[str]
    pinned: bool
    archived_at: datetime | None = None
    episodes: int = Field(description="How many name it, are about it, or were said by it.")
    library_ids: list[str] = Field(description="The library's methods, datasets, authors and papers that it names.")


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


def _entity(row: Row) -> MemoryEntity:
    return MemoryEntity.model_validate(row | {"aliases": [each for each in row["aliases"] if each != row["name"]]})


async def list_entities(graph: Graph, wanted: MemoryEntityFilter, entity_id: str = "") -> Page[MemoryEntity]:
    user, filters = owner_key(wanted.user_id), wanted.model_dump(include={"kind", "pinned"})
    entity_id = keys.memory_entity_id(user, wanted.name) if wanted.name else entity_id
    query = QUERIES["list_memory_entities"]
    return await wanted.paging.read(graph, query, _entity, id=entity_id, prefix=f"thing_{user}_", **filters)


async def read_entity(graph: Graph, entity_id: str) -> MemoryEntity:
    for entity in (await list_entities(graph, MemoryEntityFilter(), entity_id)).items:
        return entity
    raise not_found("entity")


async def change_entity(change: Change, entity_id: str, wanted: MemoryEntityChange) -> None:
    """The change is kept on each of its names, so that it outlasts the erasure of any."""
    await lock_existing(change.transaction, keys.owner_of(entity_id), "entity")
    properties = {STORED_AS[name]: value for name, value in wanted.given().items()}
    properties |= {"archived_at": None, "archive_key": None}
    if not (await change.transaction.one(QUERIES["change_entity"], id=entity_id, properties=properties))["changed"]:
        raise not_found("entity")
    if "given_kind" in properties:  # Its SAME_AS edges depend on its kind.
        dirty_keys = dirty.dirty_keys(dirty.MEMORY_ENTITY, await _names(change, entity_id))
        await change.add_job(keys.owner_of(entity_id), Topic.EPISODES_READ, dirty_keys)


async def delete_entity(change: Change, entity_id: str) -> None:
    """With the facts of which it is the subject or the object, each as if it were deleted by itself."""
    user = keys.owner_of(entity_id)
    await lock_existing(change.transaction, user, "entity")
    rows = await change.transaction.rows(QUERIES["delete_entity"], id=entity_id)
    if not rows:
        raise not_found("entity")
    assertion_ids = sorted({each for row in rows for each in row["assertion_ids"]})
    await forget_assertions(change, user, assertion_ids, [row["key"] for row in rows])


async def merge_entities(change: Change, entity_id: str, into_id: str) -> None:
    if keys.owner_of(entity_id) != keys.owner_of(into_id):
        raise invalid("A user's entity cannot be merged with one of the workspace's documents.")
    await lock_existing(change.transaction, keys.owner_of(entity_id), "entity")
    merged, kept = await _names(change, entity_id), await _names(change, into_id)
    group = uuid.uuid4().hex
    rows = [{"id": each, "given_group": group, "leads_group": each == kept.get(each)} for each in merged | kept]
    await _set_groups(change, rows)


async def split_entity(change: Change, entity_id: str, name_id: str) -> None:
    """The other names stay together, and keep what the user has set."""
    await lock_existing(change.transaction, keys.owner_of(entity_id), "entity")
    others = await _names(change, entity_id)
    if not others.pop(name_id, None):
        raise invalid("The entity has no such name.")
    if not others:
        raise invalid("That is the entity's only name.")
    apart = {"id": name_id, "given_group": uuid.uuid4().hex, "leads_group": None} | dict.fromkeys(STORED_AS.values())
    group = uuid.uuid4().hex
    await _set_groups(change, [apart, *({"id": each, "given_group": group} for each in others)])


async def _names(change: Change, entity_id: str) -> dict[str, str]:
    """The id of each of an entity's names, with that of its root."""
    rows = await change.transaction.rows(QUERIES["read_names"], id=entity_id)
    if not rows:
        raise not_found("entity")
    return {row["id"]: row["root_id"] for row in rows}


async def _set_groups(change: Change, rows: list[Row]) -> None:
    """The linker keeps names with one `given_group` together, and names with two apart, whatever its rules say."""
    await change.transaction.rows(QUERIES["set_groups"], rows=rows)
    dirty_keys = dirty.dirty_keys(dirty.MEMORY_ENTITY, (row["id"] for row in rows))
    await change.add_job(keys.owner_of(rows[0]["id"]), Topic.EPISODES_READ, dirty_keys)


async def read_memory_graph(graph: Graph, wanted: MemoryGraphRequest, now: datetime) -> MemoryGraph:
    """A user's entities as a graph that is small enough to draw."""
    user, limits = keys.user_key(wanted.user_id), {"limit": wanted.limit, "episodes": EPISODES_PER_ENTITY}
    query = QUERIES["read_network"]
    rows = await graph.read(query, owner_id=keys.owner_id(user), prefix=f"thing_{user}_", now=now, **limits)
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
