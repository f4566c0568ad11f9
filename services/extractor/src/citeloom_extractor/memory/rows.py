"""Assertions as rows."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.records import dirty
from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.memory.markers import has_mask
from citeloom_domain.text.names import plain_name

WRITE_ASSERTIONS = queries_beside(__file__)["write_assertions"]
RULES = "rule:assertions"


class AssertionSource(NamedTuple):
    """The source of some assertions."""

    id: str
    user: str
    text: str
    said_at: datetime
    # On whose word its facts rest.
    authority: Literal["user", "document", "model"]
    origin: str = RULES


def assertion_rows(teller: AssertionSource, assertions: Iterable[Assertion]) -> list[Row]:
    """One whose subject or object is a masked secret says nothing, and is left out."""
    telling = (each for each in assertions if not has_mask(each.text, each.subject, each.object))
    rows = {row["id"]: row for row in (_properties(teller, assertion) for assertion in telling)}
    return [{"teller_id": teller.id, "properties": row} for row in rows.values()]


def _properties(teller: AssertionSource, assertion: Assertion) -> Row:
    said = (plain_name(assertion.subject), assertion.predicate, plain_name(assertion.value), assertion.stance)
    return {
        "id": f"assertion_{teller.user}_{digest(teller.id, teller.authority, assertion.start, *said)}",
        "user_key": teller.user,
        "source_id": teller.id,
        **assertion.model_dump(include={"start", "end", "subject", "predicate", "object"}),
        "quote": teller.text[assertion.start : assertion.end],
        "said_at": teller.said_at.astimezone(UTC).isoformat(),
        "authority": teller.authority,
        "origin": teller.origin,
        "assertion_json": assertion.model_dump_json(),
        "dirty_keys": [dirty.dirty_key(dirty.MEMORY_SOURCE, teller.id)],
    }
