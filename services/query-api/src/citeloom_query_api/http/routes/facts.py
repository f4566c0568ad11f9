"""Routes for facts."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.redaction import refuse_secrets
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.dependencies import WhoseOrShared
from citeloom_query_api.http.memory_changes import DELETION, UNFINISHED, Changes, status_of_deletion, status_of_edit
from citeloom_query_api.memory import corrections, facts
from citeloom_query_api.memory.facts import Fact, FactHistory
from citeloom_query_api.memory.requests import FactChange, FactFilter

router = APIRouter(prefix="/facts", tags=["memory"])


async def _visible(fact_id: str, whose: WhoseOrShared) -> str:
    facts.require_visible(fact_id, "fact", whose.user_id, "fact")
    return fact_id


FactId = Annotated[str, Depends(_visible)]


@router.get("")
async def list_facts(handle: Readable, wanted: Annotated[FactFilter, Query()]) -> Page[Fact]:
    """A user's, and those of the workspace's documents, in the order in which they became true."""
    return await facts.list_facts(handle.graph, wanted)


@router.get("/{fact_id}")
async def get_fact(handle: Readable, own_id: FactId) -> FactHistory:
    """With every version of it, and the sentences that began and ended it."""
    return await facts.read_history(handle.graph, own_id)


@router.patch("/{fact_id}", responses=UNFINISHED)
async def change_fact(unit: Changes, own_id: FactId, wanted: FactChange, response: Response) -> FactHistory:
    """A correction is a new version, on the user's word."""
    await refuse_secrets(wanted, unit.context.settings)
    response.status_code = status_of_edit(
        await unit.apply(partial(corrections.change_fact, fact_id=own_id, wanted=wanted))
    )
    return await facts.read_history(unit.workspace.graph, own_id)


@router.post("/{fact_id}/reinstate", responses=UNFINISHED)
async def reinstate_fact(unit: Changes, own_id: FactId, response: Response) -> FactHistory:
    """Undoes its ending. What had replaced it stays true beside it."""
    response.status_code = status_of_edit(await unit.apply(partial(corrections.reinstate_fact, fact_id=own_id)))
    return await facts.read_history(unit.workspace.graph, own_id)


@router.delete("/{fact_id}", **DELETION)
async def delete_fact(unit: Changes, own_id: FactId) -> Response:
    """With its history. Its sentences are no longer recalled, and a fact that it had ended stays ended."""
    return status_of_deletion(await unit.apply(partial(corrections.delete_fact, fact_id=own_id)))
