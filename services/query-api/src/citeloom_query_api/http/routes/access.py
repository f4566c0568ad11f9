"""The route by which a program learns what its own key may do."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from citeloom_query_api.http.access.callers import AnyCaller

router = APIRouter(tags=["access"])


class Rights(BaseModel):
    may_write: bool
    user_id: str | None = Field(description="The one user whose memory it reaches.")
    all_users: bool = Field(description="With neither this nor a `user_id`, it has the library alone.")


@router.get("/v1/key")
async def get_key_rights(caller: AnyCaller) -> Rights:
    """What the key that is sent may do. Where no key is needed, a request with none may do everything."""
    return Rights(may_write=caller.may_write, user_id=caller.user_id, all_users=caller.all_users)
