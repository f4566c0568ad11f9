"""Updates the stored facts of some slots to match their timelines. A changed fact keeps its id and gains a version."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_critic.facts.model import Interval, SourcedAssertion
from citeloom_critic.facts.timeline import timeline
from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import corrected
from citeloom_domain.memory.keys import owner_of

QUERIES = queries_beside(__file__)


async def record_facts(transaction: Transaction, slots: list[str]) -> list[str]:
    rows = await transaction.rows(QUERIES["read_slots"], slots=slots)
    taken: set[str] = set()
    changes = [change for row in rows for change in _kept_or_new(row, taken)]
    # A fact that a merge has moved to another of these slots is in `taken`, and has not lapsed.
    lapsed = [fact for row in rows for fact in row["facts"] if fact["slot"] == row["slot"] and fact["id"] not in taken]
    if facts := [*(each for each in changes if _is_needed(each)), *map(_lapsed, lapsed)]:
        await transaction.rows(QUERIES["write_facts"], facts=facts)
    return []


def _said(row: Row) -> SourcedAssertion:
    assertion, correction = corrected(row["assertion_json"], row["correction_json"])
    return SourcedAssertion(
        **{field: row[field] for field in ("id", "source_id", "value_id", "quote", "text_key")},
        is_deleted=bool(row.get("is_deleted")),
        said_at=datetime.fromisoformat(row["said_at"]),
        # What the user has corrected or confirmed is their word.
        authority="user" if correction else row["authority"],
        assertion=assertion,
        correction=correction,
    )


def _kept_or_new(row: Row, taken: set[str]) -> Iterator[Row]:
    """Matches stored facts to intervals: by the assertion that gave the wording, or else by any supporting one."""
    intervals = timeline(list(map(_said, row["assertions"])))
    matched: dict[Interval, Row] = {}
    for rank_of in (_place_of_lead, partial(_place_of_support, row["slot"])):
        for interval in (each for each in intervals if each not in matched):
            ranked = [(rank, fact) for fact in row["facts"] if (rank := rank_of(interval, fact)) is not None]
            if free := [each for each in ranked if each[1]["id"] not in taken]:
                matched[interval] = min(free, key=lambda each: each[0])[1]
                taken.add(matched[interval]["id"])
    used = {fact["id"] for fact in row["facts"]}
    for interval in intervals:
        yield _change(row["slot"], interval, matched.get(interval) or _new_fact(row["slot"], interval, used))


def _place_of_lead(interval: Interval, fact: Row) -> int | None:
    """When two facts merge, the one with the earlier assertion survives."""
    return next((place for place, each in enumerate(interval.support) if each.id == fact["lead_id"]), None)


def _place_of_support(slot: str, interval: Interval, fact: Row) -> int | None:
    held = dict(fact["support"]) if fact["slot"] == slot else {}
    return next((place for place, each in enumerate(interval.support) if each.id in held), None)


def _new_fact(slot: str, interval: Interval, used: set[str]) -> Row:
    """Takes the first unused id, since one assertion can lead several facts, past or present."""
    ids = (f"fact_{owner_of(slot)}_{digest(interval.lead.id, number)}" for number in range(len(used) + 1))
    used.add(fact_id := next(each for each in ids if each not in used))
    return {"id": fact_id, "version_count": 0, "signature": None, "support": [], "lead_id": None}


def _change(slot: str, interval: Interval, fact: Row) -> Row:
    content = _content(slot, interval)
    signature = digest(*content.values())
    is_changed = signature != fact["signature"]
    number = fact["version_count"] + is_changed
    parts = {each.id: "echo" for each in interval.echoes} | {each.id: "duplicate" for each in interval.support}
    wanted = set((parts | {each.id: "evidence" for each in interval.evidence}).items())
    held = {(assertion_id, part) for assertion_id, part in fact["support"]}
    version = content | {
        "id": f"version_{fact['id'].removeprefix('fact_')}_{number:06d}",
        "position": f"{(interval.valid_at or interval.lead.said_at).astimezone(UTC).isoformat()} {fact['id']}",
        "signature": signature,
        "dirty_keys": [dirty.dirty_key(dirty.SLOT, slot)],
    }
    sources = {each.source_id for each in (interval.lead, interval.ended_by) if each}
    return {
        "properties": {"id": fact["id"], "user_key": owner_of(slot), "slot": slot, "lead_id": interval.lead.id}
        | {"version_count": number},
        "is_changed": is_changed,
        "version": version,
        "source_ids": sorted(sources) if is_changed else [],
        "added": sorted(map(list, wanted - held)),
        "dropped": sorted(assertion_id for assertion_id, _ in held - wanted),
    }


def _content(slot: str, interval: Interval) -> Row:
    """All text comes from the lead assertion, so erasing that one source erases every copy of it."""
    lead, cause = interval.lead, interval.ended_by
    return {
        "user_key": owner_of(slot),
        "slot": slot,
        "lead_id": lead.id,
        **lead.assertion.model_dump(include={"text", "subject", "predicate", "object", "category", "time_words"}),
        "origin": lead.authority,
        "confidence": 1.0 if lead.correction else max(each.assertion.confidence for each in interval.evidence),
        "is_edited": lead.correction is not None,
        "valid_at": interval.valid_at and interval.valid_at.astimezone(UTC),
        "invalid_at": interval.invalid_at and interval.invalid_at.astimezone(UTC),
        "precision": interval.precision,
        "ending": interval.ending,
        "cause_id": cause and cause.id,
    }


def _is_needed(change: Row) -> bool:
    return bool(change["is_changed"] or change["added"] or change["dropped"])


def _lapsed(fact: Row) -> Row:
    """Ends a fact that has no support left. Its versions stay as history, unless they have been erased."""
    dropped = [assertion_id for assertion_id, _ in fact["support"]]
    return {"properties": {"id": fact["id"]}, "is_changed": True, "source_ids": [], "added": [], "dropped": dropped}
