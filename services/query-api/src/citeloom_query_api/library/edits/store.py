"""Making and undoing edits. Each is stored with the job that applies it, so an accepted edit takes effect."""

import json
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from citeloom_common.bus.events import Topic
from citeloom_common.bus.queue import Queue
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.jobs.ledger import add_follow_up
from citeloom_common.records.dirty import mark_dirty
from citeloom_common.stores import Workspace
from citeloom_domain.research.edits import CHANGE, LIBRARY, CorrectHeader, change_json
from citeloom_query_api.base.jobs import announce
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import required
from citeloom_query_api.base.workspaces import next_generation, require_changeable
from citeloom_query_api.library.documents.intake import lock_document, read_again
from citeloom_query_api.library.edits.anchors import AnchoredEdit, anchor
from citeloom_query_api.library.edits.requests import EditRequest
from citeloom_query_api.library.visibility import visible_rows

QUERIES = queries_beside(__file__)


class Edit(BaseModel):
    id: str
    created_at: datetime
    document_id: str | None = Field(description="The document that it corrects, and with which it is erased.")
    request: dict[str, Any]


def _edit(row: Row) -> Edit:
    stored = row["edit"]
    document_id = None if stored["scope"] == LIBRARY else stored["scope"]
    return Edit(**stored, document_id=document_id, request=json.loads(stored["request_json"]))


async def make_edit(workspace: Workspace, queue: Queue, request: EditRequest, correlation_id: str) -> Edit:
    await require_changeable(workspace)
    anchored = await anchor(workspace, request)

    async def save(transaction: Transaction) -> tuple[Job, Edit]:
        generation = await next_generation(transaction)
        job = await _apply(transaction, workspace.name, anchored, generation, correlation_id)
        row = await transaction.one(
            QUERIES["save_edit"],
            id=f"edit_{generation:016d}",
            scope=anchored.scope,
            change_json=change_json(anchored.change),
            request_json=request.model_dump_json(exclude_unset=True),
            dirty_keys=list(anchored.dirty_keys),
        )
        return job, _edit(row)

    job, edit = await workspace.graph.atomically(save)
    await announce(queue, job)
    return edit


async def list_edits(workspace: Workspace, paging: Paging) -> Page[Edit]:
    return paging.page(await visible_rows(workspace, QUERIES["list_edits"], **paging.parameters), _edit)


async def undo_edit(workspace: Workspace, queue: Queue, edit_id: str, correlation_id: str) -> None:
    async def undo(transaction: Transaction) -> Job:
        generation = await next_generation(transaction)
        row = required(await transaction.first(QUERIES["delete_edit"], id=edit_id), "edit")
        anchored = AnchoredEdit(CHANGE.validate_json(row["change_json"]), row["scope"], tuple(row["dirty_keys"]))
        return await _apply(transaction, workspace.name, anchored, generation, correlation_id)

    await announce(queue, await workspace.graph.atomically(undo))


async def _apply(
    transaction: Transaction, workspace: str, edit: AnchoredEdit, generation: int, correlation_id: str
) -> Job:
    if edit.scope == LIBRARY:
        follow_up = await add_follow_up(transaction, workspace, Topic.ENTITIES_EXTRACTED, generation, correlation_id)
        await mark_dirty(transaction, follow_up.id, edit.dirty_keys)
        return follow_up
    job = await lock_document(transaction, edit.scope)
    # The index holds a document's year, and only the parser writes to that.
    has_year = isinstance(edit.change, CorrectHeader) and "year" in edit.change.fields
    await read_again(transaction, job, generation, correlation_id, from_the_file=has_year)
    return job
