"""The route that loads a gold graph."""

from fastapi import APIRouter, Request

from citeloom_query_api.http.access.callers import Writable
from citeloom_query_api.http.body_limit import read_body
from citeloom_query_api.http.openapi import JSON_OBJECT
from citeloom_query_api.library.gold import loader

MAX_GOLD_MB = 10
router = APIRouter(tags=["gold"])


# The body is read here and not by the framework, so that the key is checked first and any Unicode encoding will do.
@router.put("/gold", status_code=201, openapi_extra=JSON_OBJECT)
async def load_gold(request: Request, handle: Writable) -> loader.Loaded:
    """Write a gold graph into an empty workspace, all of it or none. The workspace can then only be read or erased."""
    return await loader.load_gold(handle, await read_body(request, MAX_GOLD_MB, "gold_too_large", "A gold graph"))
