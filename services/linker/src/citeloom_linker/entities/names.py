"""Points the mentions of some names at their entities, and describes those entities again."""

from collections.abc import Iterator

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.grouping import grouped_by
from citeloom_domain.resolution.library import LibraryConstraints
from citeloom_domain.resolution.senses import ContextPaper, MentionGroup, OwnedName, choose_senses
from citeloom_domain.text.names import ENTITY_PREFIX, entity_id, key_of_name_in, name_key
from citeloom_linker.entities.descriptions import NameForm, describe, only_confirms
from citeloom_linker.entities.merges import read_constraints
from citeloom_linker.exact_matches import fields_read
from citeloom_linker.memory.same_as import LIBRARY_NAME

QUERIES = queries_beside(__file__)
RULE_FIELDS = fields_read("m", QUERIES["read_mention_groups"], QUERIES["read_name_forms"])


async def relink_names(transaction: Transaction, keys: list[str]) -> list[str]:
    constraints = await read_constraints(transaction)
    keys = constraints.with_judged_names(keys)
    placed = await _place(transaction, keys, constraints, with_all_ids=False)
    # The first read has only the ids of new mentions, which is enough unless linked ones must move.
    if moving := {row["key"] for row, target in placed if row["entity_key"] not in (None, target)}:
        settled = [(row, target) for row, target in placed if row["key"] not in moving]
        placed = settled + await _place(transaction, sorted(moving), constraints, with_all_ids=True)
    moves = [_move(row["ids"], target) for row, target in placed if row["entity_key"] != target and row["ids"]]
    moved = await transaction.one(QUERIES["move_mentions"], moves=moves)
    touched = {*keys, *(key for row, target in placed for key in (row["entity_key"], target) if key)}
    marks = await _refresh(transaction, sorted(map(entity_id, touched)), constraints)
    return [*dirty.dirty_keys(dirty.WORK, moved["work_keys"]), *dirty.dirty_keys(LIBRARY_NAME, keys), *marks]


async def link_exact_mentions(transaction: Transaction, source_id: str) -> list[Row]:
    """Only where no count decides anything, and neither the user nor a model has had a say."""
    constraints = await read_constraints(transaction)
    rows = await transaction.rows(QUERIES["find_exact_mentions"], source_id=source_id, fields=RULE_FIELDS)
    for row in rows:
        entity = row["entity"]
        row["is_linked"] = (
            entity is not None
            and only_confirms(NameForm(*row["form"]), entity)
            and not constraints.affect({row["name_key"], entity["key"]}, {source_id, entity["twin_source_id"]})
        )
    if moves := [_move([row["id"]], row["entity"]["key"]) for row in rows if row["is_linked"]]:
        await transaction.rows(QUERIES["move_mentions"], moves=moves)
        await transaction.rows(QUERIES["count_sources"], ids=[move["entity_id"] for move in moves])
    return rows


async def _place(
    transaction: Transaction, keys: list[str], constraints: LibraryConstraints, *, with_all_ids: bool
) -> list[tuple[Row, str]]:
    """Each row of mentions, with the key of the entity that it belongs to."""
    rows = await transaction.rows(
        QUERIES["read_mention_groups"], keys=keys, split_sources=constraints.split_sources, with_all_ids=with_all_ids
    )
    papers = await _read_context_papers(transaction, rows)
    by_key = grouped_by(rows, lambda row: row["key"])
    return [each for key, block in by_key.items() for each in _place_name(key, block, papers, constraints)]


async def _read_context_papers(transaction: Transaction, mentions: list[Row]) -> dict[str, ContextPaper]:
    owner_keys = {row["owner_key"] for row in mentions} - {None}
    if not (keys := owner_keys | {row["cited_key"] for row in mentions} - {None}):
        return {}
    rows = await transaction.rows(QUERIES["read_context_papers"], keys=sorted(keys), owner_keys=sorted(owner_keys))
    return {
        row["key"]: ContextPaper(
            row["id"], row["date"], tuple(map(OwnedName._make, row["owns"])), frozenset(row["cites"])
        )
        for row in rows
    }


def _place_name(
    key: str, rows: list[Row], papers: dict[str, ContextPaper], constraints: LibraryConstraints
) -> Iterator[tuple[Row, str]]:
    # Where mentions point now must not affect where they belong, so rows that differ only in that are one group.
    by_clues = grouped_by(rows, lambda row: (row["expansion_key"], row["type"], row["owner_key"], row["cited_key"]))
    groups = [(_mention_group(same, papers, constraints), same) for same in by_clues.values()]
    senses = choose_senses(key, [group for group, _ in groups])
    is_only_sense = len(set(senses.values())) == 1
    for group, same in groups:
        for row in same:
            yield row, constraints.entity_for(senses[group], _name(row), row["source_id"], is_only_sense=is_only_sense)


def _name(row: Row) -> tuple[str, str]:
    return row["key"], row["expansion_key"] or ""


def _mention_group(rows: list[Row], papers: dict[str, ContextPaper], constraints: LibraryConstraints) -> MentionGroup:
    first = rows[0]
    return MentionGroup(
        name=min(row["name"] for row in rows),
        expansion_key=first["expansion_key"],
        expansion=first["expansion"] and min(row["expansion"] for row in rows),
        type=first["type"],
        owner=papers.get(first["owner_key"]),
        cited=papers.get(first["cited_key"]),
        held_key=constraints.held_key(first["owner_key"], _name(first)),
        sources=sum(row["sources"] for row in rows),
    )


def _move(ids: list[str], target: str) -> Row:
    return {
        "ids": ids,
        "entity_key": target,
        "entity_id": entity_id(target),
        "dirty_key": dirty.dirty_key(dirty.NAME, target),
    }


async def _refresh(transaction: Transaction, ids: list[str], constraints: LibraryConstraints) -> list[str]:
    """Describes these entities, and deletes those with no mention. Returns the keys that this marks."""
    rows = await transaction.rows(QUERIES["read_name_forms"], ids=ids)
    described = [(row["before"], _describe(row, constraints)) for row in rows if row["forms"]]
    await transaction.rows(QUERIES["describe_entities"], entities=[after for _, after in described])
    if unused := [row["id"] for row in rows if not row["forms"]]:
        await transaction.rows(QUERIES["delete_entities"], ids=unused)
    changed = [(before, after) for before, after in described if any(before[field] != after[field] for field in before)]
    marks = [
        *dirty.dirty_keys(dirty.SIMILARITY, (new["id"] for old, new in changed if old["terms_json"] or new["terms"])),
        *dirty.dirty_keys(LIBRARY_NAME, (key for row in rows for key in _name_keys(row))),
        *dirty.dirty_keys(LIBRARY_NAME, (new["name_key"] for _, new in described)),
    ]
    if outdated := [new["id"] for old, new in changed if _affects_edges(old, new)]:
        works = await transaction.one(QUERIES["works_of_entities"], ids=outdated)
        marks += dirty.dirty_keys(dirty.WORK, works["work_keys"])
    return marks


def _name_keys(row: Row) -> list[str]:
    """The keys of an entity's name before this change, and of its mentions' names and long forms."""
    long_forms = (NameForm(*form).expansion for form in row["forms"])
    return [row["name_key"], *row["mention_keys"], *map(name_key, filter(None, long_forms))]


def _affects_edges(old: Row, new: Row) -> bool:
    """Results, citation intents and quotations depend on an entity's paper and name. Nothing depends on a new one."""
    is_changed = any(old[field] != new[field] for field in ("name", "paper_id", "family_key"))
    return is_changed and old["name"] is not None


def _describe(row: Row, constraints: LibraryConstraints) -> Row:
    forms = [NameForm(*form) for form in row["forms"]]
    key = row["id"].removeprefix(ENTITY_PREFIX)
    given_name = constraints.given_name(key, (name_key(form.name) for form in forms))
    kept_key = key_of_name_in(key) if constraints.is_merged_into(key) else None
    return {"id": row["id"], **describe(forms, row["owners"], given_name, kept_key)}
