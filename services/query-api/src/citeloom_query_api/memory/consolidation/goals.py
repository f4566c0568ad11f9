"""A user's goals, which the routes and the graph call intents."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.records.goals import UserGoals
from citeloom_domain.fields import Strict
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import position_after, time_of
from citeloom_domain.memory.goals import GoalStep, Move, Status, decay_horizon
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found, required
from citeloom_query_api.memory.consolidation.sessions import latest_first
from citeloom_query_api.memory.requests import OfUser, PageRequest, owner_parameters
from citeloom_query_api.memory.unit_of_work import lock_existing

QUERIES = queries_beside(__file__)
MOVES: dict[str, Move] = {"active": "resumed", "suspended": "parked", "resolved": "resolved"}


class IntentFilter(OfUser, PageRequest):
    status: Status | None = None


class IntentChange(Strict):
    status: Literal["active", "suspended", "resolved"]


class IntentStep(BaseModel):
    episode_id: str
    move: Move
    occurred_at: datetime


class MemoryIntent(BaseModel):
    id: str
    text: str = Field(description="The user's own words.")
    speaker: str | None
    status: Status
    touched_at: datetime
    episode_ids: list[str]
    steps: list[IntentStep] = Field(description="What each of those episodes did to it, the oldest first.")


async def change_intent(
    context: Context, graph: Graph, user_id: str, intent_id: str, wanted: IntentChange
) -> MemoryIntent:
    user, now = keys.owner_of(intent_id), context.clock()

    async def change(transaction: Transaction) -> None:
        await lock_existing(transaction, user, "intent")
        intents = await UserGoals.near(transaction, user, position_after(now), [intent_id])
        intent = required(intents.by_id.get(intent_id), "intent")
        intent.steps[f"{intents.last_position(now)}+"] = GoalStep(MOVES[wanted.status])
        await intents.save(context.settings, now)

    await graph.atomically(change)
    horizon = decay_horizon(context.settings, now)
    for intent in (await read_intents(graph, IntentFilter(user_id=user_id), horizon, intent_id)).items:
        return intent
    raise not_found("intent")


async def delete_intent(graph: Graph, intent_id: str) -> None:
    async def delete(transaction: Transaction) -> None:
        await lock_existing(transaction, keys.owner_of(intent_id), "intent")
        if not (await transaction.one(QUERIES["delete_intent"], id=intent_id))["deleted"]:
            raise not_found("intent")

    await graph.atomically(delete)


async def read_intents(
    graph: Graph, wanted: IntentFilter, horizon: str, only_id: str | None = None
) -> Page[MemoryIntent]:
    paging = wanted.paging
    since = horizon if only_id or wanted.status in ("active", "suspended") else ""
    # One message can touch several, which then have one position.
    page = latest_first(paging.parameters) | {"before_id": paging.parameters["after"][-1]}
    filters = {"id": only_id, "status": wanted.status, "horizon": horizon, "since": since}
    rows = await graph.read(QUERIES["list_intents"], **owner_parameters(wanted.user_id), **filters, **page)
    return paging.page(rows, _intent)


def _intent(row: Row) -> MemoryIntent:
    steps = [IntentStep(episode_id=id_, move=move, occurred_at=time_of(at)) for at, id_, move in sorted(row["steps"])]
    shown = {"touched_at": time_of(row["sort_key"][0]), "episode_ids": [step.episode_id for step in steps]}
    return MemoryIntent.model_validate(row | shown | {"steps": steps})
