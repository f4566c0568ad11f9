"""Routes for episodes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel

from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.redaction import redact
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.body_limit import read_json
from citeloom_query_api.http.dependencies import Whose
from citeloom_query_api.http.memory_changes import DELETION, UNFINISHED, Changes, status_of_deletion, status_of_edit
from citeloom_query_api.http.openapi import json_body
from citeloom_query_api.memory import episodes, intake
from citeloom_query_api.memory.episodes import Episode, Receipt
from citeloom_query_api.memory.requests import EpisodeChange, EpisodeFilter, NewEpisodes

MAX_BODY_MB = 20
# Shorter than a client's usual timeout.
WAIT_SECONDS = 100.0
IdempotencyKey = Annotated[
    str | None, Header(max_length=MAX_NAME_LENGTH, description="Gives ids to the episodes that have none.")
]
router = APIRouter(prefix="/episodes", tags=["memory"])


class Receipts(BaseModel):
    items: list[Receipt]


# The body is read here and not by the framework, so that the key is checked before a large one is taken in.
@router.post("", status_code=202, openapi_extra=json_body(NewEpisodes))
async def add_episodes(
    request: Request, unit: Changes, wait: bool = False, idempotency_key: IdempotencyKey = None
) -> Receipts:
    """All are stored, or none is. Sending one again adds nothing, and retries it if it has failed."""
    body = await redact(await read_json(request, NewEpisodes, MAX_BODY_MB), unit.context.settings)
    seconds = WAIT_SECONDS if wait or body.wait else 0
    return Receipts(items=await intake.accept_episodes(unit, body.episodes, idempotency_key, seconds))


@router.get("")
async def list_episodes(handle: Readable, wanted: Annotated[EpisodeFilter, Query()]) -> Page[Episode]:
    """One user's, in the order in which they happened."""
    return await episodes.list_episodes(handle.graph, wanted)


@router.get("/{episode_id:path}")
async def get_episode(handle: Readable, episode_id: str, whose: Whose) -> Episode:
    return await episodes.read_episode(handle.graph, whose.user_id, episode_id)


@router.patch("/{episode_id:path}", responses=UNFINISHED)
async def change_episode(
    unit: Changes, episode_id: str, whose: Whose, wanted: EpisodeChange, response: Response
) -> Episode:
    """Any change but a pin erases what came from it, and reads it again."""
    change = partial(
        intake.change_episode,
        user_id=whose.user_id,
        episode_id=episode_id,
        wanted=wanted,
        settings=unit.context.settings,
    )
    response.status_code = status_of_edit(await unit.apply(change))
    return await episodes.read_episode(unit.workspace.graph, whose.user_id, episode_id)


@router.delete("/{episode_id:path}", **DELETION)
async def delete_episode(unit: Changes, episode_id: str, whose: Whose) -> Response:
    """Erases it and all that came from it, in history too. A fact that it had ended holds again."""
    erase = partial(intake.erase_episode, user_id=whose.user_id, episode_id=episode_id)
    return status_of_deletion(await unit.apply(erase))
