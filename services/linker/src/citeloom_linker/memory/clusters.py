"""Derives each name's `root_id` from the matches and the user's edits, and moves its assertions to their new slots.

A slot is the subject and relation within which the critic compares an assertion with others.
"""

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.memory.assertions import corrected
from citeloom_domain.memory.keys import memory_entity_id, slot_key
from citeloom_domain.resolution.clusters import UserConstraints, resolve
from citeloom_domain.resolution.memory import MEMORY_POLICY, MemoryName

QUERIES = queries_beside(__file__)


async def recluster(transaction: Transaction, ids: set[str]) -> list[str]:
    """For the whole clusters that these names are in or are to join. Returns the keys of the slots that change."""
    rows = await _read_members(transaction, ids)
    stored = {name_id: row["member"] for name_id, row in rows.items()}
    members = {name_id: MemoryName(name_id, each["name"], each["kind"]) for name_id, each in stored.items()}
    matches = ((name_id, other) for name_id, row in rows.items() for other in row["same_ids"])
    edits = UserConstraints(
        groups={name_id: each["given_group"] for name_id, each in stored.items() if each["given_group"]},
        kept_ids={name_id for name_id, each in stored.items() if each["leads_group"]},
    )
    roots = resolve(MEMORY_POLICY, members, matches, edits)
    shared = {root for one, root in roots.items() if one != root}
    wanted: list[Row] = [{"id": one, "root_id": root, "is_merged": root in shared} for one, root in roots.items()]
    changes = [each for each in wanted if not each.items() <= stored[each["id"]].items()]
    moved = await transaction.rows(QUERIES["set_roots"], rows=changes) if changes else []
    return await place_assertions(transaction, sorted({each for row in moved for each in row["assertion_ids"]}))


async def _read_members(transaction: Transaction, ids: set[str]) -> dict[str, Row]:
    members: dict[str, Row] = {}
    asked: set[str] = set()
    while ids := ids - asked:
        asked |= ids
        rows = await transaction.rows(QUERIES["read_members"], ids=sorted(ids))
        members |= {row["member"]["id"]: row for row in rows}
        ids = {each for row in rows for each in (row["member"]["root_id"], *row["same_ids"], *row["given_ids"])}
    return members


async def place_assertions(transaction: Transaction, ids: list[str]) -> list[str]:
    """Returns the keys of the slots that they have joined or left."""
    if not ids:
        return []
    before = await transaction.rows(QUERIES["read_assertions"], ids=ids)
    after = list(map(_placed, before))
    await transaction.rows(QUERIES["set_slots"], rows=after)
    return dirty.dirty_keys(dirty.SLOT, (row["slot"] for row in (*before, *after)))


def _placed(row: Row) -> Row:
    assertion, _ = corrected(row["assertion_json"], row["correction_json"])
    roots = dict(row["roots"])
    subject_id = roots.get("subject") or memory_entity_id(row["user"], assertion.subject)
    value_id = roots.get("value") or (memory_entity_id(row["user"], assertion.value) if assertion.value else "")
    slot = slot_key(subject_id, assertion.predicate, value_id)
    return {"id": row["id"], "slot": slot, "value_id": value_id, "derived_keys": [dirty.dirty_key(dirty.SLOT, slot)]}
