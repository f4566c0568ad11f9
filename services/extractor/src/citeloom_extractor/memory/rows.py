"""Assertions as rows, and the statements that store an extraction."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records import dirty
from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import Assertion
from citeloom_domain.memory.markers import has_mask
from citeloom_domain.text.names import plain_name

QUERIES = queries_beside(__file__)
WRITE_ASSERTIONS, RECORD_EXTRACTIONS = QUERIES["write_assertions"], QUERIES["record_extractions"]
RULES = "rule:assertions"


class AssertionSource(NamedTuple):
    id: str
    user: str
    text: str
    said_at: datetime
    # On whose word its facts rest.
    authority: Literal["user", "document", "model"]
    origin: str = RULES


def assertion_rows(source: AssertionSource, assertions: Iterable[Assertion]) -> list[Row]:
    """Leaves out an assertion whose text, subject or object holds a masked secret."""
    telling = (each for each in assertions if not has_mask(each.text, each.subject, each.object))
    rows = {row["id"]: row for row in (_properties(source, assertion) for assertion in telling)}
    return [{"source_id": source.id, "properties": row} for row in rows.values()]


def _properties(source: AssertionSource, assertion: Assertion) -> Row:
    said = (plain_name(assertion.subject), assertion.predicate, plain_name(assertion.value), assertion.stance)
    return {
        "id": f"assertion_{source.user}_{digest(source.id, source.authority, assertion.start, *said)}",
        "user_key": source.user,
        "source_id": source.id,
        **assertion.model_dump(include={"start", "end", "subject", "predicate", "object"}),
        "quote": source.text[assertion.start : assertion.end],
        "said_at": source.said_at.astimezone(UTC).isoformat(),
        "authority": source.authority,
        "origin": source.origin,
        "assertion_json": assertion.model_dump_json(),
        "dirty_keys": [dirty.dirty_key(dirty.MEMORY_SOURCE, source.id)],
    }
