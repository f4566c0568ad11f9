"""The user's changes to a fact. A correction is kept on its assertions, and the fact is derived again with it."""

from collections.abc import Callable, Iterable
from functools import partial

import regex

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.revisions import Revision
from citeloom_domain.memory.assertions import Correction, corrected, statement_key
from citeloom_domain.memory.keys import owner_of
from citeloom_domain.text.names import name_key
from citeloom_query_api.base.problems import Problem, invalid, required
from citeloom_query_api.memory.requests import FactChange
from citeloom_query_api.memory.unit_of_work import Change, lock_existing

QUERIES = queries_beside(__file__)


async def _locked(change: Change, fact_id: str) -> Row:
    await lock_existing(change.transaction, owner_of(fact_id), "fact")
    return required(await change.transaction.first(QUERIES["read_fact"], id=fact_id), "fact")


async def change_fact(change: Change, fact_id: str, wanted: FactChange) -> None:
    fact, fields = await _locked(change, fact_id), wanted.given()
    if "pinned" in fields:
        await change.transaction.rows(QUERIES["pin_fact"], id=fact_id, pinned=fields.pop("pinned"))
    if not fields:
        return
    version = fact["version"]
    start, end = (
        fields.get(name) or (version[name] and version[name].to_native()) for name in ("valid_at", "invalid_at")
    )
    if start and end and start >= end and fields.keys() & {"valid_at", "invalid_at"}:
        raise invalid("The fact would end before it begins. Give both valid_at and invalid_at.")
    if wanted.object and not wanted.text:
        fields["text"] = _with_object(version["text"], version["object"], wanted.object)
    await _correct(change, fact_id, fact, lambda correction: correction.model_copy(update=fields))


def _with_object(text: str, old: str, new: str) -> str:
    matches = list(regex.finditer(regex.escape(old), text, regex.IGNORECASE))
    if not matches:
        raise invalid("The fact's text does not hold its object as it stands, so give the new text too.")
    return text[: matches[-1].start()] + new + text[matches[-1].end() :]


async def reinstate_fact(change: Change, fact_id: str) -> None:
    """Undoes its ending. What replaced it stays true beside it."""
    fact = await _locked(change, fact_id)
    ending, cause = fact["version"]["ending"], fact["cause"]
    if ending is None or cause is None:
        raise Problem(409, "not_ended", "This fact has not been ended.")

    def reopened(correction: Correction) -> Correction:
        if ending in ("stated", "edited"):
            return correction.model_copy(update={"is_reopened": True, "invalid_at": None})
        # A repeat of the same value must not end it a second time. A merge may change the value's id, but not its key.
        value = corrected(cause["assertion_json"], cause["correction_json"])[0].value
        outlasted = [cause["id"], *([cause["value_id"], name_key(value)] if ending == "replaced" else [])]
        return correction.model_copy(update={"outlasts": [*correction.outlasts, *outlasted]})

    await _correct(change, fact_id, fact, reopened)


async def _correct(change: Change, fact_id: str, fact: Row, amend: Callable[[Correction], Correction]) -> None:
    assertions = fact["assertions"]
    amended = {a["id"]: amend(Correction.model_validate_json(a["correction_json"] or "{}")) for a in assertions}
    rows = [{"id": each, "correction_json": correction.model_dump_json()} for each, correction in amended.items()]
    await change.transaction.rows(QUERIES["correct_assertions"], rows=rows)
    dirty_keys = dirty.dirty_keys(dirty.MEMORY_SOURCE, (each["source_id"] for each in assertions))
    await _revise(change, owner_of(fact_id), [each["id"] for each in assertions], dirty_keys)


async def delete_fact(change: Change, fact_id: str) -> None:
    """With its history. The episodes stay, and its sentences in them are withheld. What it had ended stays ended."""
    await lock_existing(change.transaction, owner_of(fact_id), "fact")
    fact = required(await change.transaction.first(QUERIES["assertions_of_fact"], id=fact_id), "fact")
    await change.transaction.rows(QUERIES["delete_facts"], ids=[fact_id])
    await forget_assertions(change, owner_of(fact_id), fact["ids"])


async def forget_assertions(change: Change, owner: str, ids: list[str], dirty_keys: Iterable[str] = ()) -> None:
    """`dirty_keys` are marked too, with those that this gives."""
    stored = await change.transaction.rows(QUERIES["read_statements"], ids=ids)
    rows = [{"id": each["id"], "key": statement_key(each["assertion_json"])} for each in stored]
    keys = (await change.transaction.one(QUERIES["forget_assertions"], rows=rows))["keys"]
    await _revise(change, owner, [each["id"] for each in rows], [*keys, *dirty_keys])


async def _revise(change: Change, owner: str, assertion_ids: list[str], dirty_keys: list[str]) -> None:
    revision = Revision(change.transaction, owner)
    await revision.apply(assertion_ids)
    await revision.finish(partial(change.add_job, owner), dirty_keys)
