"""User goals (stored as Intent nodes), tracked through the user's own messages. Replaying a message is harmless."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_common.records.goals import NEARBY_GOALS, UserGoals
from citeloom_common.settings import Settings
from citeloom_consolidator.context import PassContext
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import position_after, time_of
from citeloom_domain.memory.goal_cues import MOST_CHARACTERS, Cue, read_cues
from citeloom_domain.memory.goals import (
    GoalStep,
    Move,
    Status,
    UserGoal,
    best_match,
    decay_horizon,
    meant_by,
    suspend_excess,
)
from citeloom_domain.memory.withholding import blanked

# A longer list of wishes would only push out its own first items.
CUES_PER_MESSAGE = 6

QUERIES = queries_beside(__file__)
LATER_EPISODES = 100


class UserMessage(NamedTuple):
    id: str
    position: str
    speaker: str | None
    text: str
    # If the intent that it meant was erased, it can mean only one that these episodes state.
    only_source_ids: Sequence[str] | None = None


class _GoalState(NamedTuple):
    """An intent as it stood when a message was written."""

    intent: UserGoal
    topic: frozenset[str]
    status: Status
    move: Move
    touched_at: datetime


def apply_messages(intents: dict[str, UserGoal], messages: Sequence[UserMessage], settings: Settings) -> None:
    """Changes the intents, and adds to them. Whatever these messages had done to them is undone first."""
    positions = {message.position for message in messages}
    for intent in intents.values():
        intent.steps = {at: step for at, step in intent.steps.items() if at.removesuffix("+") not in positions}
    for message in sorted(messages, key=lambda each: each.position):
        cues, context = read_cues(message.text)
        moved = [_apply(cue, context, message, intents, settings) for cue in cues[:CUES_PER_MESSAGE]]
        if any(moved) or _touch(context, message, intents, settings):
            suspend_excess(intents.values(), settings, message.position)


def _apply(
    cue: Cue, context: frozenset[str], message: UserMessage, intents: dict[str, UserGoal], settings: Settings
) -> bool:
    if meant := meant_by(cue, context, _known(message, intents, settings), time_of(message.position)):
        intent = meant.intent
    elif cue.kind == "stated":
        intent_id = f"intent_{keys.owner_of(message.id)}_{digest(message.id, cue.words)}"
        intent = intents.setdefault(intent_id, UserGoal(intent_id, cue.words, message.id, message.speaker))
    else:
        return False
    intent.steps[message.position] = GoalStep(cue.kind, message.id)
    return True


def _touch(words: frozenset[str], message: UserMessage, intents: dict[str, UserGoal], settings: Settings) -> bool:
    """A mere mention revives none that was parked, was resolved or has decayed."""
    known = _known(message, intents, settings)
    meant = best_match(
        words, (each for each in known if each.status != "decayed" and each.move not in ("parked", "resolved"))
    )
    if meant:
        meant.intent.steps[message.position] = GoalStep("touched", message.id)
    return meant is not None


def _known(message: UserMessage, intents: dict[str, UserGoal], settings: Settings) -> list[_GoalState]:
    """Among several speakers, each has their own."""
    said_at = time_of(message.position)
    return [
        _GoalState(each, each.topic, standing.status, standing.move, time_of(standing.position))
        for each in intents.values()
        if (each.speaker == message.speaker or None in (each.speaker, message.speaker))
        and (message.only_source_ids is None or each.source_id in message.only_source_ids)
        and (standing := each.standing(settings, said_at, message.position))
    ]


async def track_goals(run: PassContext, node_ids: list[str]) -> None:
    """All under the lock, so that no change by hand and no erasure comes between reading and writing."""

    async def track(transaction: Transaction) -> None:
        limits = {"later": LATER_EPISODES, "characters": MOST_CHARACTERS}
        found = await transaction.one(QUERIES["read_messages"], user=run.owner, ids=node_ids, **limits)
        if messages := [_message(*each) for each in found["messages"]]:
            first = min(each.position for each in messages)
            intents = await UserGoals.near(transaction, run.owner, first, set(chain(*found["intent_ids"])))
            apply_messages(intents.by_id, messages, run.settings)
            await intents.save(run.settings, run.now)

    if not run.is_library:
        await run.write(track)


def _message(
    node_id: str, position: str, speaker: str | None, text: str, source_ids: list[str] | None, outdated: list[list[int]]
) -> UserMessage:
    """A sentence that the user has corrected states no intent."""
    return UserMessage(node_id, position, speaker, blanked(text, outdated), source_ids)


async def repair_goals(run: PassContext) -> None:
    """One that has lost a turn stands as its other turns leave it."""
    if run.is_library:
        return
    for row in await run.read(QUERIES["read_stale"], owner_id=keys.owner_id(run.owner)):
        for ids in batches(row["ids"], NEARBY_GOALS):
            await run.write(partial(_mend, run, list(ids)))


async def _mend(run: PassContext, ids: list[str], transaction: Transaction) -> None:
    intents = await UserGoals.near(transaction, run.owner, position_after(run.now), ids)
    await intents.save(run.settings, run.now)
    await transaction.rows(QUERIES["drop_stale"], owner_id=keys.owner_id(run.owner), count=len(ids))


async def decay_goals(run: PassContext) -> None:
    if not run.is_library:
        (row,) = await run.write_query(QUERIES["decay"], horizon=decay_horizon(run.settings, run.now))
        run.counts["intents_decayed"] += row["decayed"]
