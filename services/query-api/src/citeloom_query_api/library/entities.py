"""Finding an entity by its id, its name or an alias."""

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_domain.research.families import family_key
from citeloom_domain.research.ontology import EntityType
from citeloom_domain.research.results import EntityRef
from citeloom_domain.text.names import ENTITY_PREFIX, key_of_name_in, name_key, person_forms
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import Problem, required

QUERIES = queries_beside(__file__)
MAX_CHOICES_NAMED = 10


class Entity(BaseModel):
    id: str
    name: str
    type: EntityType | None = Field(None, description="Its part in the research graph, if it has one.")
    kind: str
    aliases: list[str] = []
    sources: int = Field(0, description="How many mentions refer to it. A source has one for each spelling.")
    paper_id: str | None = Field(None, description="The library paper that proposes or introduces it.")
    family_key: str = Field(description="The same for all sizes or versions of one method or dataset.")

    @property
    def ref(self) -> EntityRef:
        return EntityRef(id=self.id, name=self.name)


class EntityInFamily(Entity):
    family: list[Entity]


def entity_of(row: Row) -> Entity:
    return Entity.model_validate(row["entity"])


async def find_by_id(graph: Graph | Transaction, entity_id: str) -> Entity | None:
    if not entity_id.startswith(ENTITY_PREFIX):
        return None
    row = await graph.first(QUERIES["find_by_id"], id=entity_id, name_key=key_of_name_in(entity_id))
    return entity_of(row) if row else None


async def find_entities(graph: Graph, text: str, entity_type: EntityType | None = None) -> list[Entity]:
    """All that the text may mean, the most mentioned first."""
    if by_id := await find_by_id(graph, text):
        return [by_id]
    # Case tells a plural from a name, and people do not type it with care.
    for spellings in ([text], [text.upper(), text.lower(), person_forms(text)[1] or text]):
        rows = await graph.rows(QUERIES["find_by_name"], name_keys=sorted(set(map(name_key, spellings))))
        if found := [entity for entity in map(entity_of, rows) if entity_type in (None, entity.type)]:
            return found
    return []


async def find_family(graph: Graph, key: str, entity_type: EntityType) -> list[Entity]:
    return list(map(entity_of, await graph.rows(QUERIES["find_family"], family_key=key, type=entity_type)))


async def require_entity(graph: Graph, text: str, entity_type: EntityType) -> Entity:
    """A name with no size or version, which no source writes so, stands for any of them."""
    found = await find_entities(graph, text, entity_type)
    if not found and name_key(text) == family_key(text):
        found = await find_family(graph, family_key(text), entity_type)
    if not found:
        what = entity_type.lower()
        raise Problem(404, f"{what}_not_found", f"No {what} in this workspace is called “{text}”.")
    # Where papers propose entities of this name, one that only gathers the other mentions is not a choice.
    meanings = [entity for entity in found if entity.paper_id] or found
    if len(meanings) > 1:
        choices = "; ".join(map(_as_choice, meanings[:MAX_CHOICES_NAMED]))
        raise Problem(409, "ambiguous_name", f"“{text}” has several meanings. Give the id of one: {choices}.")
    return meanings[0]


def _as_choice(entity: Entity) -> str:
    origin = f"from {entity.paper_id}" if entity.paper_id else ", ".join(entity.aliases[:1]) or entity.name
    return f"{entity.id} ({origin})"


async def read_with_family(graph: Graph, entity_id: str) -> EntityInFamily:
    entity = required(await find_by_id(graph, entity_id), "entity")
    family = await find_family(graph, entity.family_key, entity.type) if entity.type in ("Method", "Dataset") else []
    return EntityInFamily(**dict(entity), family=[member for member in family if member.id != entity.id])


async def page_of_entities(graph: Graph, paging: Paging, entity_type: EntityType) -> Page[Entity]:
    return await paging.read(graph, QUERIES["list_entities"], entity_of, type=entity_type)
