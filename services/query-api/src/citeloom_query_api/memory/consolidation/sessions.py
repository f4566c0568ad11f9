"""Routes for working memory, for the sessions of a user's episodes, and for syntheses."""

import json
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_common.records.schedule import CycleRun
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import time_of
from citeloom_domain.memory.summaries import Summary
from citeloom_query_api.base.fields import MAX_NAME_LENGTH
from citeloom_query_api.base.paging import Page, Paging
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.http.access.callers import Readable, Writable
from citeloom_query_api.http.dependencies import Ready
from citeloom_query_api.memory.consolidation.cycles import start_cycle, status_of_run
from citeloom_query_api.memory.consolidation.working_memory import WorkingMemory, read_working
from citeloom_query_api.memory.requests import Label, OfUser, PageRequest, Strict, Whose

QUERIES = queries_beside(__file__)
AFTER_ALL = "~"
State = Literal["open", "ended"]
router = APIRouter(prefix="/memory", tags=["consolidation"])


class OfSession(OfUser):
    session_id: Label | None = None


class SynthesisFilter(OfSession, PageRequest):
    pass


class MemorySessionFilter(OfUser, PageRequest):
    state: State | None = None


class SessionEnd(Strict):
    dry_run: bool = Field(False, description="Count what it would do, and change nothing.")
    wait: bool = Field(False, description="Answer only when it has finished.")


class MemorySession(BaseModel):
    id: str
    state: State
    turns: int
    last_turn_at: datetime
    ended_at: datetime | None
    summary: Summary | None = Field(description="As of its last end. A session of small talk has none.")


class Synthesis(Summary):
    session_id: str | None
    episode_ids: list[str]
    extends: str | None = Field(description="The id of the earlier one that it continues.")


def whose_parameters(user_id: str) -> Row:
    user = keys.user_key(user_id)
    return {"user": user, "owner_id": keys.owner_id(user)}


def latest_first(parameters: Row) -> Row:
    """Takes a page's parameters, for a statement that lists by position, downwards."""
    return {"before": parameters["after"][0] or AFTER_ALL, "limit": parameters["limit"]}


@router.get("/working")
async def get_working_memory(handle: Readable, context: Ready, wanted: Annotated[OfSession, Query()]) -> WorkingMemory:
    """The entities and concepts that are in focus now."""
    user = keys.user_key(wanted.user_id)
    return await read_working(handle.graph, user, context.clock(), context.settings, wanted.session_id)


@router.get("/sessions")
async def list_memory_sessions(
    handle: Readable, wanted: Annotated[MemorySessionFilter, Query()]
) -> Page[MemorySession]:
    """The one with the latest turn first."""
    return await read_sessions(handle.graph, wanted)


@router.post(
    "/sessions/{session_id:path}/end",
    status_code=202,
    responses={200: {"model": CycleRun, "description": "It has finished"}},
)
async def end_memory_session(
    handle: Writable,
    context: Ready,
    session_id: Annotated[str, Path(max_length=MAX_NAME_LENGTH)],
    whose: Whose,
    response: Response,
    wanted: SessionEnd | None = None,
) -> CycleRun:
    """Runs the session's cycle now. For a session that has ended, that does nothing."""
    if not await handle.graph.read(QUERIES["find_session"], session_id=session_id, **whose_parameters(whose.user_id)):
        raise not_found("session")
    options = (wanted or SessionEnd()).model_dump()
    run = await start_cycle(context, handle, whose.user_id, "session", session_id=session_id, **options)
    response.status_code = status_of_run(run)
    return run


@router.get("/syntheses")
async def list_syntheses(handle: Readable, wanted: Annotated[SynthesisFilter, Query()]) -> Page[Synthesis]:
    """The latest first."""
    return await read_syntheses(handle.graph, wanted)


async def read_sessions(graph: Graph, wanted: MemorySessionFilter) -> Page[MemorySession]:
    paging, is_open = Paging(wanted.cursor, wanted.limit), wanted.state and wanted.state == "open"
    parameters = whose_parameters(wanted.user_id) | latest_first(paging.parameters)
    return paging.page(await graph.read(QUERIES["list_sessions"], is_open=is_open, **parameters), _session)


async def read_syntheses(graph: Graph, wanted: SynthesisFilter) -> Page[Synthesis]:
    paging = Paging(wanted.cursor, wanted.limit)
    parameters = whose_parameters(wanted.user_id) | latest_first(paging.parameters)
    rows = await graph.read(QUERIES["list_syntheses"], session_id=wanted.session_id, **parameters)
    return paging.page(rows, _synthesis)


def _session(row: Row) -> MemorySession:
    return MemorySession(
        id=row["id"],
        state="open" if row["is_open"] else "ended",
        turns=row["turns"],
        last_turn_at=time_of(row["sort_key"][0]),
        ended_at=None if row["is_open"] else row["ended_at"],
        summary=Summary.of(row) if row["summary_json"] else None,
    )


def _synthesis(row: Row) -> Synthesis:
    episode_ids = [episode_id for _, episode_id in sorted(row["turns"])]
    return Synthesis.model_validate(json.loads(row["summary_json"]) | row | {"episode_ids": episode_ids})
