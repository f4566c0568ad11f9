"""The sessions of a user's episodes, and their syntheses."""

import json
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.records.schedule import CycleRun
from citeloom_common.stores import Workspace
from citeloom_domain.fields import ShortText, Strict
from citeloom_domain.memory.episodes import time_of
from citeloom_domain.memory.summaries import Summary
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.consolidation.cycles import start_cycle
from citeloom_query_api.memory.requests import OfUser, PageRequest, owner_parameters

QUERIES = queries_beside(__file__)
AFTER_ALL = "~"
State = Literal["open", "ended"]


class OfSession(OfUser):
    session_id: ShortText | None = None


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


def latest_first(parameters: Row) -> Row:
    """Takes a page's parameters, for a statement that lists by position, downwards."""
    return {"before": parameters["after"][0] or AFTER_ALL, "limit": parameters["limit"]}


async def end_session(
    context: Context, workspace: Workspace, user_id: str, session_id: str, wanted: SessionEnd
) -> CycleRun:
    if not await workspace.graph.read(QUERIES["find_session"], session_id=session_id, **owner_parameters(user_id)):
        raise not_found("session")
    return await start_cycle(context, workspace, user_id, "session", session_id=session_id, **wanted.model_dump())


async def read_sessions(graph: Graph, wanted: MemorySessionFilter) -> Page[MemorySession]:
    paging, is_open = wanted.paging, wanted.state and wanted.state == "open"
    parameters = owner_parameters(wanted.user_id) | latest_first(paging.parameters)
    return paging.page(await graph.read(QUERIES["list_sessions"], is_open=is_open, **parameters), _session)


async def read_syntheses(graph: Graph, wanted: SynthesisFilter) -> Page[Synthesis]:
    paging = wanted.paging
    parameters = owner_parameters(wanted.user_id) | latest_first(paging.parameters)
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
