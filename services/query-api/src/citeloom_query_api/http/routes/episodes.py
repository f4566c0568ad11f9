"""Routes for episodes."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel

from citeloom_query_api.base.fields import MAX_NAME_LENGTH
from citeloom_query_api.base.jobs import ERASURE_WAIT_SECONDS, replay
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.redaction.requests import redact
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.http.body_limit import read_json
from citeloom_query_api.http.memory_changes import DELETION, UNFINISHED, status_of_deletion, status_of_edit
from citeloom_query_api.http.openapi import json_body
from citeloom_query_api.memory import episodes, intake
from citeloom_query_api.memory.episodes import Episode, Receipt
from citeloom_query_api.memory.requests import EpisodeChange, EpisodeFilter, NewEpisodes, Whose
from citeloom_query_api.memory.unit_of_work import Changes, read_jobs
from citeloom_query_api.memory.users import erasure_job_id

MAX_BODY_MB = 20
# Less than a client's usual patience.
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
    request: Request, changer: Changes, wait: bool = False, idempotency_key: IdempotencyKey = None
) -> Receipts:
    """All are stored, or none is. Sending one again adds nothing, and retries it if it has failed."""
    body = await redact(await read_json(request, NewEpisodes, MAX_BODY_MB), changer.context.settings)
    graph, new = changer.workspace.graph, intake.with_ids_and_times(body.episodes, idempotency_key)
    await changer.wait([erasure_job_id(each.user_id) for each in new], ERASURE_WAIT_SECONDS)
    accepted, _ = await changer.run(partial(intake.add_episodes, episodes=new))
    for job in (await read_jobs(graph, (each.job_id for each in accepted if not each.is_new))).values():
        await replay(changer.workspace, changer.context.stores.queue, job.id, changer.correlation_id)
    left = await changer.wait([each.job_id for each in accepted], WAIT_SECONDS if wait or body.wait else 0)
    warnings = await episodes.read_warnings(graph, [(each.user_id, each.id) for each in accepted])
    return Receipts(
        items=[
            Receipt(
                id=each.id,
                user_id=each.user_id,
                is_new=each.is_new,
                redacted=each.redacted,
                **episodes.progress_of(left.get(each.job_id), own),
            )
            for each, own in zip(accepted, warnings, strict=True)
        ]
    )


@router.get("")
async def list_episodes(handle: Readable, wanted: Annotated[EpisodeFilter, Query()]) -> Page[Episode]:
    """One user's, in the order in which they happened."""
    return await episodes.list_episodes(handle.graph, wanted)


@router.get("/{episode_id:path}")
async def get_episode(handle: Readable, episode_id: str, whose: Whose) -> Episode:
    return await episodes.read_episode(handle.graph, whose.user_id, episode_id)


@router.patch("/{episode_id:path}", responses=UNFINISHED)
async def change_episode(
    changer: Changes, episode_id: str, whose: Whose, wanted: EpisodeChange, response: Response
) -> Episode:
    """Any change but a pin erases what came from it, and reads it again."""
    change = partial(
        intake.change_episode,
        user_id=whose.user_id,
        episode_id=episode_id,
        wanted=wanted,
        settings=changer.context.settings,
    )
    response.status_code = status_of_edit(await changer.apply(change))
    return await episodes.read_episode(changer.workspace.graph, whose.user_id, episode_id)


@router.delete("/{episode_id:path}", **DELETION)
async def delete_episode(changer: Changes, episode_id: str, whose: Whose) -> Response:
    """Erases it and all that came from it, in history too. A fact that it had ended holds again."""
    erase = partial(intake.erase_episode, user_id=whose.user_id, episode_id=episode_id)
    return status_of_deletion(await changer.apply(erase))
