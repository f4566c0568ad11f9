"""Routes for a user's episodes, facts and entities, and for their memory as a whole.

A change answers as done, or with 202 while its effects are still being derived.
"""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_domain.memory import keys
from citeloom_domain.memory.goals import decay_horizon
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.redaction import redact, refuse_secrets
from citeloom_query_api.http.access.callers import AnyCaller, Readable, Writable
from citeloom_query_api.http.body_limit import read_json
from citeloom_query_api.http.dependencies import CorrelationId, InQuery, Paged, Ready, Whose, WhoseOrShared
from citeloom_query_api.http.openapi import json_body
from citeloom_query_api.http.user_export import export_user
from citeloom_query_api.memory import corrections, entities, episodes, facts, intake, users
from citeloom_query_api.memory.entities import MemoryEntity
from citeloom_query_api.memory.episodes import Episode, Receipt
from citeloom_query_api.memory.facts import Fact, FactHistory
from citeloom_query_api.memory.requests import EpisodeChange, EpisodeFilter, FactChange, FactFilter, NewEpisodes
from citeloom_query_api.memory.unit_of_work import UnitOfWork

# Shorter than a client's usual timeout.
WAIT_SECONDS = 100.0
IdempotencyKey = Annotated[
    str | None, Header(max_length=MAX_NAME_LENGTH, description="Gives ids to the episodes that have none.")
]
JSON_LINES = "application/jsonl"
UNFINISHED: dict[int | str, dict[str, Any]] = {202: {"description": "Accepted, and still counted as pending"}}
DELETION: dict[str, Any] = {"status_code": 204, "response_class": Response, "responses": UNFINISHED}

router = APIRouter(tags=["memory"])


class Receipts(BaseModel):
    items: list[Receipt]


def _status_of_edit(is_done: bool) -> int:
    return HTTPStatus.OK if is_done else HTTPStatus.ACCEPTED


def _status_of_deletion(is_done: bool) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT if is_done else HTTPStatus.ACCEPTED)


async def _unit_of_work(handle: Writable, context: Ready, request_id: CorrelationId) -> UnitOfWork:
    return UnitOfWork(handle, context, request_id)


Changes = Annotated[UnitOfWork, Depends(_unit_of_work)]


@router.post("/episodes", status_code=202, openapi_extra=json_body(NewEpisodes))
async def add_episodes(
    request: Request, unit: Changes, wait: bool = False, idempotency_key: IdempotencyKey = None
) -> Receipts:
    """All are stored, or none is. Sending one again adds nothing, and retries it if it has failed."""
    body = await redact(await read_json(request, NewEpisodes), unit.context.settings)
    seconds = WAIT_SECONDS if wait or body.wait else 0
    return Receipts(items=await intake.accept_episodes(unit, body.episodes, idempotency_key, seconds))


@router.get("/episodes")
async def list_episodes(handle: Readable, wanted: InQuery[EpisodeFilter]) -> Page[Episode]:
    """One user's, in the order in which they happened."""
    return await episodes.list_episodes(handle.graph, wanted)


@router.get("/episodes/{episode_id:path}")
async def get_episode(handle: Readable, episode_id: str, whose: Whose) -> Episode:
    return await episodes.read_episode(handle.graph, whose.user_id, episode_id)


@router.patch("/episodes/{episode_id:path}", responses=UNFINISHED)
async def change_episode(
    unit: Changes, episode_id: str, whose: Whose, wanted: EpisodeChange, response: Response
) -> Episode:
    """Any change but a pin erases what came from it, and reads it again."""
    is_done = await unit.apply(intake.change_episode, whose.user_id, episode_id, wanted, unit.context.settings)
    response.status_code = _status_of_edit(is_done)
    return await episodes.read_episode(unit.workspace.graph, whose.user_id, episode_id)


@router.delete("/episodes/{episode_id:path}", **DELETION)
async def delete_episode(unit: Changes, episode_id: str, whose: Whose) -> Response:
    """Erases it and all that came from it, in history too. A fact that it had ended holds again."""
    return _status_of_deletion(await unit.apply(intake.erase_episode, whose.user_id, episode_id))


async def _visible_fact(fact_id: str, whose: WhoseOrShared) -> str:
    facts.require_visible(fact_id, "fact", whose.user_id, "fact")
    return fact_id


FactId = Annotated[str, Depends(_visible_fact)]


@router.get("/facts")
async def list_facts(handle: Readable, wanted: InQuery[FactFilter]) -> Page[Fact]:
    """A user's, and those of the workspace's documents, in the order in which they became true."""
    return await facts.list_facts(handle.graph, wanted)


@router.get("/facts/{fact_id}")
async def get_fact(handle: Readable, own_id: FactId) -> FactHistory:
    """With every version of it, and the sentences that began and ended it."""
    return await facts.read_history(handle.graph, own_id)


@router.patch("/facts/{fact_id}", responses=UNFINISHED)
async def change_fact(unit: Changes, own_id: FactId, wanted: FactChange, response: Response) -> FactHistory:
    """A correction is a new version, on the user's word."""
    await refuse_secrets(wanted, unit.context.settings)
    response.status_code = _status_of_edit(await unit.apply(corrections.change_fact, own_id, wanted))
    return await facts.read_history(unit.workspace.graph, own_id)


@router.post("/facts/{fact_id}/reinstate", responses=UNFINISHED)
async def reinstate_fact(unit: Changes, own_id: FactId, response: Response) -> FactHistory:
    """Undoes its ending. What had replaced it stays true beside it."""
    response.status_code = _status_of_edit(await unit.apply(corrections.reinstate_fact, own_id))
    return await facts.read_history(unit.workspace.graph, own_id)


@router.delete("/facts/{fact_id}", **DELETION)
async def delete_fact(unit: Changes, own_id: FactId) -> Response:
    """With its history. Its sentences are no longer recalled, and a fact that it had ended stays ended."""
    return _status_of_deletion(await unit.apply(corrections.delete_fact, own_id))


async def _visible_entity(thing_id: str, whose: WhoseOrShared) -> str:
    facts.require_visible(thing_id, "thing", whose.user_id, "entity")
    return thing_id


EntityId = Annotated[str, Depends(_visible_entity)]


@router.get("/memory/entities")
async def list_memory_entities(handle: Readable, wanted: InQuery[entities.MemoryEntityFilter]) -> Page[MemoryEntity]:
    return await entities.list_entities(handle.graph, wanted)


@router.get("/memory/entities/{thing_id}")
async def get_memory_entity(handle: Readable, own_id: EntityId) -> MemoryEntity:
    """An id still resolves after a merge. `/facts?entity_id=` gives what is known of it."""
    return await entities.read_entity(handle.graph, own_id)


@router.patch("/memory/entities/{thing_id}")
async def change_memory_entity(unit: Changes, own_id: EntityId, wanted: entities.MemoryEntityChange) -> MemoryEntity:
    await refuse_secrets(wanted, unit.context.settings)
    await unit.apply(entities.change_entity, own_id, wanted)
    return await entities.read_entity(unit.workspace.graph, own_id)


@router.post("/memory/entities/{thing_id}/merge", responses=UNFINISHED)
async def merge_memory_entity(
    unit: Changes, own_id: EntityId, whose: WhoseOrShared, wanted: entities.MemoryEntityMerge, response: Response
) -> MemoryEntity:
    """It outranks the rules and the model. Answers with the merged entity."""
    into_id = await _visible_entity(wanted.into, whose)
    is_done = await unit.apply(entities.merge_entities, own_id, into_id)
    response.status_code = _status_of_edit(is_done)
    return await entities.read_entity(unit.workspace.graph, into_id)


@router.post("/memory/entities/{thing_id}/split", responses=UNFINISHED)
async def split_memory_entity(
    unit: Changes, own_id: EntityId, wanted: entities.MemoryEntitySplit, response: Response
) -> MemoryEntity:
    """Makes one of its names an entity of its own, and answers with that. No rule or model joins them again."""
    name_id = keys.memory_entity_id(keys.owner_of(own_id), wanted.name)
    is_done = await unit.apply(entities.split_entity, own_id, name_id)
    response.status_code = _status_of_edit(is_done)
    return await entities.read_entity(unit.workspace.graph, name_id)


@router.delete("/memory/entities/{thing_id}", **DELETION)
async def delete_memory_entity(unit: Changes, own_id: EntityId) -> Response:
    """With the facts of which it is the subject or the object. The episodes stay."""
    return _status_of_deletion(await unit.apply(entities.delete_entity, own_id))


@router.get("/memory/graph")
async def get_memory_graph(
    handle: Readable, context: Ready, wanted: InQuery[entities.MemoryGraphRequest]
) -> entities.MemoryGraph:
    return await entities.read_memory_graph(handle.graph, wanted, context.clock())


@router.get("/memory/users")
async def list_users(handle: Readable, caller: AnyCaller, paging: Paged) -> Page[users.User]:
    """Those who have sent episodes. It needs a key for all users."""
    caller.require_all_users()
    return await users.page_of_users(handle.graph, paging)


@router.get("/memory/export", response_class=StreamingResponse, responses={200: {"content": {JSON_LINES: {}}}})
async def export_memory(handle: Readable, context: Ready, whose: Whose) -> StreamingResponse:
    """A line for each episode, fact with its history, entity, session and item of a session."""
    horizon = decay_horizon(context.settings, context.clock())
    return StreamingResponse(export_user(handle, whose.user_id, horizon), media_type=JSON_LINES)


@router.delete("/memory", **DELETION)
async def erase_memory(unit: Changes, whose: Whose) -> Response:
    """Erases one user's episodes, facts, entities and sessions from every store."""
    return _status_of_deletion(await unit.apply(users.erase_user, whose.user_id))
