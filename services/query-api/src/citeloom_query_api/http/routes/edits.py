"""Routes for the user's edits, and for what awaits their review."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import Readable, Writable
from citeloom_query_api.http.dependencies import CorrelationId, Paged, Ready
from citeloom_query_api.library.edits import review, store
from citeloom_query_api.library.edits.requests import EditRequest

router = APIRouter(tags=["edits"])


@router.post("/edits", status_code=202)
async def make_edit(handle: Writable, context: Ready, request_id: CorrelationId, request: EditRequest) -> store.Edit:
    """It counts as pending until all that follows from it has been derived."""
    return await store.make_edit(handle, context.stores.queue, request, request_id)


@router.get("/edits")
async def list_edits(handle: Readable, paging: Paged) -> Page[store.Edit]:
    return await store.list_edits(handle, paging)


@router.delete("/edits/{edit_id}", status_code=202, response_class=Response)
async def undo_edit(handle: Writable, context: Ready, request_id: CorrelationId, edit_id: str) -> None:
    """The graph becomes what it would have been without this edit. Other edits stay."""
    await store.undo_edit(handle, context.stores.queue, edit_id, request_id)


@router.get("/review/results")
async def list_held_results(handle: Readable, paging: Paged) -> Page[review.HeldResults]:
    """How many results of each paper are held. The paper gives them, with their doubts."""
    return await review.count_held_results(handle, paging)


@router.get("/review/names")
async def list_near_misses(
    handle: Readable, paging: Paged, entity_type: Annotated[review.MergedType, Query(alias="type")] = "Dataset"
) -> Page[review.MergeCandidate]:
    """Pairs that look like a typo or an abbreviation, and that the rules left apart. The more mentioned is first."""
    return paging.of(await review.read_merge_candidates(handle, entity_type))
