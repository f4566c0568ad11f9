"""Brings the entities of some names into line with their mentions."""

from collections import defaultdict
from collections.abc import Iterator

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.evidence import read_changes
from citeloom_domain.research.edits import LIBRARY
from citeloom_domain.resolution.library import choose_entities
from citeloom_domain.resolution.uses import Owned, Source, Use
from citeloom_domain.text.names import ENTITY_PREFIX, entity_id, key_of_name_in, name_key
from citeloom_linker.entities.descriptions import Usage, describe
from citeloom_linker.entities.merges import Joins, read_joins
from citeloom_linker.entities.overrides import Overrides
from citeloom_linker.memory.same_as import LIBRARY_NAME

QUERIES = queries_beside(__file__)


async def relink_names(transaction: Transaction, keys: list[str]) -> list[str]:
    overrides = Overrides((await read_changes(transaction, LIBRARY)).values())
    joins = await read_joins(transaction, overrides.edited_keys)
    keys = joins.with_partners(keys)
    placed = await _place(transaction, keys, overrides, joins, listed=set())
    if listed := {group["key"] for group, target in placed if group["entity_key"] not in (None, target)}:
        settled = [(group, target) for group, target in placed if group["key"] not in listed]
        placed = settled + await _place(transaction, sorted(listed), overrides, joins, listed)
    moves = [_move(group, target) for group, target in placed if group["entity_key"] != target and group["ids"]]
    moved = await transaction.one(QUERIES["move_mentions"], moves=moves)
    touched = {*keys, *(key for group, target in placed for key in (group["entity_key"], target) if key)}
    marks = await _refresh(transaction, sorted(map(entity_id, touched)), overrides)
    return [*dirty.dirty_keys(dirty.WORK, moved["work_keys"]), *dirty.dirty_keys(LIBRARY_NAME, keys), *marks]


async def _place(
    transaction: Transaction, keys: list[str], overrides: Overrides, joins: Joins, listed: set[str]
) -> list[tuple[Row, str]]:
    """Each group of mentions, with the key of the entity that it belongs to."""
    pinned = overrides.pinned_sources
    groups = await transaction.rows(QUERIES["read_uses"], keys=keys, pinned=pinned, listed=sorted(listed))
    sources = await _read_sources(transaction, groups)
    by_key = defaultdict(list)
    for group in groups:
        by_key[group["key"]].append(group)
    return [each for key, block in by_key.items() for each in _place_name(key, block, sources, overrides, joins)]


async def _read_sources(transaction: Transaction, groups: list[Row]) -> dict[str, Source]:
    owner_keys = {group["owner_key"] for group in groups} - {None}
    keys = owner_keys | {group["cited_key"] for group in groups} - {None}
    rows = (
        await transaction.rows(QUERIES["read_sources"], keys=sorted(keys), owner_keys=sorted(owner_keys))
        if keys
        else []
    )
    return {
        row["key"]: Source(row["id"], row["date"], tuple(Owned(*each) for each in row["owns"]), frozenset(row["cites"]))
        for row in rows
    }


def _place_name(
    key: str, groups: list[Row], sources: dict[str, Source], overrides: Overrides, joins: Joins
) -> Iterator[tuple[Row, str]]:
    # Where a group points now must not bear on where it belongs, so groups that differ only in that are one use.
    alike = defaultdict(list)
    for group in groups:
        alike[group["expansion_key"], group["type"], group["owner_key"], group["cited_key"]].append(group)
    uses = [(_use(same, sources, overrides), same) for same in alike.values()]
    chosen = choose_entities(key, [use for use, _ in uses])
    is_only_meaning = len(set(chosen.values())) == 1
    for use, same in uses:
        for group in same:
            entity = overrides.entity_for(
                joins.entity_for(chosen[use]), _name(group), group["source_id"], is_only_meaning=is_only_meaning
            )
            yield group, entity


def _name(group: Row) -> tuple[str, str]:
    return group["key"], group["expansion_key"] or ""


def _use(groups: list[Row], sources: dict[str, Source], overrides: Overrides) -> Use:
    first = groups[0]
    return Use(
        name=min(group["name"] for group in groups),
        expansion_key=first["expansion_key"],
        expansion=first["expansion"] and min(group["expansion"] for group in groups),
        type=first["type"],
        owner=sources.get(first["owner_key"]),
        cited=sources.get(first["cited_key"]),
        held_key=overrides.held_key(first["owner_key"], _name(first)),
        sources=sum(group["sources"] for group in groups),
    )


def _move(group: Row, target: str) -> Row:
    return {
        "ids": group["ids"],
        "entity_key": target,
        "entity_id": entity_id(target),
        "dirty_key": dirty.dirty_key(dirty.NAME, target),
    }


async def _refresh(transaction: Transaction, ids: list[str], overrides: Overrides) -> list[str]:
    """Returns the keys that the changed descriptions mark."""
    rows = await transaction.rows(QUERIES["read_usages"], ids=ids)
    described = [(row["before"], _describe(row, overrides)) for row in rows if row["usages"]]
    await transaction.rows(QUERIES["describe_entities"], entities=[after for _, after in described])
    if unused := [row["id"] for row in rows if not row["usages"]]:
        await transaction.rows(QUERIES["delete_entities"], ids=unused)
    changed = [(before, after) for before, after in described if any(before[field] != after[field] for field in before)]
    marks = dirty.dirty_keys(dirty.SIMILARITY, (new["id"] for old, new in changed if old["terms_json"] or new["terms"]))
    marks += dirty.dirty_keys(LIBRARY_NAME, (key for row in rows for key in _name_keys(row)))
    marks += dirty.dirty_keys(LIBRARY_NAME, (new["name_key"] for _, new in described))
    if reread := [new["id"] for old, new in changed if _bears_on_edges(old, new)]:
        marks += dirty.dirty_keys(
            dirty.WORK, (await transaction.one(QUERIES["works_of_entities"], ids=reread))["work_keys"]
        )
    return marks


def _name_keys(row: Row) -> list[str]:
    """Of every name that leads to an entity, or did before this change."""
    long_forms = (Usage(*usage).expansion for usage in row["usages"])
    return [row["name_key"], *row["spelling_keys"], *map(name_key, filter(None, long_forms))]


def _bears_on_edges(old: Row, new: Row) -> bool:
    """Sheets, intents and quotations depend on an entity's paper and name. A new entity has no dependants yet."""
    is_changed = any(old[field] != new[field] for field in ("name", "paper_id", "family_key"))
    return is_changed and old["name"] is not None


def _describe(row: Row, overrides: Overrides) -> Row:
    usages = [Usage(*usage) for usage in row["usages"]]
    key = row["id"].removeprefix(ENTITY_PREFIX)
    given_name = overrides.name_for(key, (name_key(usage.name) for usage in usages))
    stays = key_of_name_in(key) if overrides.is_merged_into(key) else None
    return {"id": row["id"], **describe(usages, row["owners"], given_name, stays)}
