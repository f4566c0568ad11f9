"""What weekly cycles have archived, and undoing that."""

from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_domain.fields import SourceId, Strict
from citeloom_domain.memory import keys
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.requests import OfUser, PageRequest
from citeloom_query_api.memory.unit_of_work import lock_existing

QUERIES = queries_beside(__file__)
ArchivedKind = Literal["fact", "concept", "entity", "association"]
ID_STARTS = {"fact": "fact", "concept": "concept", "entity": "thing", "association": "association"}
KINDS = {start: kind for kind, start in ID_STARTS.items()}
RESTORED_AT_ONCE = 1000
# An entity's id holds its name.
ItemId = Annotated[str, Field(min_length=1, max_length=1000)]


class ArchiveFilter(OfUser, PageRequest):
    kind: ArchivedKind | None = None
    cycle_id: SourceId | None = None


class Archived(BaseModel):
    id: str
    kind: ArchivedKind
    text: str
    archived_at: datetime
    cycle_id: str = Field(description="The run that archived it.")


class RestoreRequest(Strict, title="Restoral"):
    id: ItemId | None = Field(None, description="One item.")
    cycle_id: SourceId | None = Field(None, description="All that one run archived.")

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if bool(self.id) == bool(self.cycle_id):
            raise ValueError("give either id or cycle_id")
        return self


class Restored(BaseModel):
    restored: int


def _key_prefix(user: str, cycle_id: str | None) -> str:
    """An archived item's key is its run's id, a space, and its own id."""
    prefix = f"{cycle_id} " if cycle_id else f"cycle_{user}_"
    if not prefix.startswith(f"cycle_{user}_"):
        raise not_found("cycle")
    return prefix


def _archived(row: Row) -> Archived:
    cycle_id, _, item_id = row["sort_key"][0].partition(" ")
    kind, text = KINDS[item_id.partition("_")[0]], " — ".join(row["words"])
    return Archived(id=item_id, kind=kind, text=text, archived_at=row["archived_at"], cycle_id=cycle_id)


async def read_archive(graph: Graph, wanted: ArchiveFilter) -> Page[Archived]:
    paging, user = wanted.paging, keys.user_key(wanted.user_id)
    filters = {"prefix": _key_prefix(user, wanted.cycle_id), "id_prefix": ID_STARTS[wanted.kind] if wanted.kind else ""}
    return await paging.read(graph, QUERIES["read_archive"], _archived, owner_id=keys.owner_id(user), **filters)


async def restore(graph: Graph, user_id: str, wanted: RestoreRequest, now: datetime) -> Restored:
    user = keys.user_key(user_id)
    prefix = await _key_of(graph, user, wanted.id) if wanted.id else _key_prefix(user, wanted.cycle_id)
    given = {"prefix": prefix, "id": wanted.id, "now": now.astimezone(UTC), "limit": RESTORED_AT_ONCE}

    async def restore_some(transaction: Transaction) -> int:
        await lock_existing(transaction, user, "user")
        return int((await transaction.one(QUERIES["restore"], **given))["restored"])

    restored = 0
    while count := await graph.atomically(restore_some):
        restored += count
    return Restored(restored=restored)


async def _key_of(graph: Graph, user: str, item_id: str) -> str:
    # An association's id holds that of its first concept.
    concept_id = "_".join(["concept", *item_id.split("_")[1:3]])
    (row,) = await graph.read(QUERIES["find_key"], id=item_id, concept_id=concept_id)
    if not (row["key"] or "").startswith(_key_prefix(user, None)):
        raise not_found("item")
    return str(row["key"])
