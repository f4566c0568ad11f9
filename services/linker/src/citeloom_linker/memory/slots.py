"""Gives each assertion its slot: the subject and relation within which the critic compares it with others."""

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.memory.assertions import corrected
from citeloom_domain.memory.keys import memory_entity_id, slot_key

QUERIES = queries_beside(__file__)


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
