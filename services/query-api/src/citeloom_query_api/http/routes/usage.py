"""Routes for what a workspace has spent on language models."""

from fastapi import APIRouter
from pydantic import Field

from citeloom_common.llm.usage import LARGEST_CAP, SourceUsage, Usage, read_usage, set_token_cap, source_usage_rows
from citeloom_domain.fields import Strict
from citeloom_query_api.base.paging import Page
from citeloom_query_api.http.access.callers import AnyCaller, Readable, Writable
from citeloom_query_api.http.dependencies import Paged, Ready

router = APIRouter(prefix="/usage", tags=["usage"])


class Cap(Strict):
    token_cap: int | None = Field(ge=0, le=LARGEST_CAP, description="Null goes back to the setting `llm_token_cap`.")


@router.get("")
async def get_usage(handle: Readable, context: Ready) -> Usage:
    """In all, and by stage and model. Deleting a document does not lower it."""
    return await read_usage(handle.graph, context.settings.llm_token_cap)


@router.get("/sources")
async def list_source_usage(handle: Readable, caller: AnyCaller, paging: Paged) -> Page[SourceUsage]:
    """By document, and by episode of the users whom the key reaches."""
    rows = await source_usage_rows(handle.graph, owners=caller.owners, **paging.parameters)
    return paging.page(rows, SourceUsage.model_validate)


@router.put("/cap")
async def put_token_cap(handle: Writable, context: Ready, cap: Cap) -> Usage:
    """Work that was paused at the cap goes on by itself once it is raised."""
    await set_token_cap(handle.graph, cap.token_cap)
    return await get_usage(handle, context)
