"""Brings the entities of some names into line with their mentions."""

from collections import defaultdict

from citeloom_common.evidence import dirty_key
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.names import NAME_KEYS, entity_id
from citeloom_linker.entities.identity import Expansion, Usage, choose_entities, describe

QUERIES = queries_beside(__file__)


async def relink_names(transaction: Transaction, keys: list[str]) -> None:
    groups_by_key = defaultdict(list)
    for group in await transaction.rows(QUERIES["read_names"], keys=keys):
        groups_by_key[group["key"]].append(group)
    moves: dict[tuple[str, str | None], Row] = {}
    touched = set(keys)
    for key, groups in groups_by_key.items():
        chosen = choose_entities(key, _expansions(groups))
        for group in groups:
            target = chosen[group["expansion_key"]]
            touched.update(filter(None, (target, group["entity_key"])))
            if target != group["entity_key"]:
                moves[key, group["expansion_key"]] = _move(group, target)
    await transaction.rows(QUERIES["move_mentions"], moves=list(moves.values()))
    await _refresh(transaction, sorted(map(entity_id, touched)))


def _expansions(groups: list[Row]) -> dict[str, Expansion]:
    expansions: dict[str, Expansion] = {}
    for group in groups:
        if key := group["expansion_key"]:
            earlier = expansions.get(key, Expansion(group["expansion"], 0))
            expansions[key] = Expansion(min(earlier.text, group["expansion"]), earlier.sources + group["sources"])
    return expansions


def _move(group: Row, target: str) -> Row:
    return {
        "key": group["key"],
        "expansion_key": group["expansion_key"],
        "entity_key": target,
        "entity_id": entity_id(target),
        "dirty_key": dirty_key(NAME_KEYS, target),
    }


async def _refresh(transaction: Transaction, ids: list[str]) -> None:
    rows = await transaction.rows(QUERIES["read_usages"], ids=ids)
    described = [
        {"id": row["id"], **describe([Usage(*usage) for usage in row["usages"]])._asdict()}
        for row in rows
        if row["usages"]
    ]
    await transaction.rows(QUERIES["describe_entities"], entities=described)
    if unused := [row["id"] for row in rows if not row["usages"]]:
        await transaction.rows(QUERIES["delete_entities"], ids=unused)
