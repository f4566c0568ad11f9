"""User goals (stored as Intent nodes), tracked through the user's own messages. Replaying a message is harmless."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

from citeloom_common.graph.store import Transaction, queries_beside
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

QUERIES = queries_beside(__file__)
# A user has few active goals, so the later cues of a longer list would only evict the earlier ones.
CUES_PER_MESSAGE = 6
LATER_EPISODES = 100


class UserMessage(NamedTuple):
    id: str
    position: str
    speaker: str | None
    text: str
    # Set if the goal that it referred to was erased. It can then refer only to a goal that these episodes state.
    only_source_ids: Sequence[str] | None = None


class _GoalState(NamedTuple):
    """A goal as it stood when a message was written."""

    goal: UserGoal
    topic: frozenset[str]
    status: Status
    move: Move
    touched_at: datetime


def apply_messages(goals: dict[str, UserGoal], messages: Sequence[UserMessage], settings: Settings) -> None:
    """Updates and adds goals in place. The steps of an earlier replay of these messages are removed first."""
    positions = {message.position for message in messages}
    for goal in goals.values():
        goal.steps = {at: step for at, step in goal.steps.items() if at.removesuffix("+") not in positions}
    for message in sorted(messages, key=lambda each: each.position):
        cues, other_words = read_cues(message.text)
        moved = [_apply(cue, other_words, message, goals, settings) for cue in cues[:CUES_PER_MESSAGE]]
        if any(moved) or _touch(other_words, message, goals, settings):
            suspend_excess(goals.values(), settings, message.position)


def _apply(
    cue: Cue, other_words: frozenset[str], message: UserMessage, goals: dict[str, UserGoal], settings: Settings
) -> bool:
    if match := meant_by(cue, other_words, _known(message, goals, settings), time_of(message.position)):
        goal = match.goal
    elif cue.kind == "stated":
        goal_id = f"intent_{keys.owner_of(message.id)}_{digest(message.id, cue.words)}"
        goal = goals.setdefault(goal_id, UserGoal(goal_id, cue.words, message.id, message.speaker))
    else:
        return False
    goal.steps[message.position] = GoalStep(cue.kind, message.id)
    return True


def _touch(words: frozenset[str], message: UserMessage, goals: dict[str, UserGoal], settings: Settings) -> bool:
    """Records a mere mention of a goal. That revives no goal that is parked, resolved or decayed."""
    known = _known(message, goals, settings)
    pursued = (each for each in known if each.status != "decayed" and each.move not in ("parked", "resolved"))
    if match := best_match(words, pursued):
        match.goal.steps[message.position] = GoalStep("touched", message.id)
    return match is not None


def _known(message: UserMessage, goals: dict[str, UserGoal], settings: Settings) -> list[_GoalState]:
    """The goals that a message can refer to. In a group chat, each speaker has their own."""
    said_at = time_of(message.position)
    return [
        _GoalState(each, each.topic, standing.status, standing.move, time_of(standing.position))
        for each in goals.values()
        if (each.speaker == message.speaker or None in (each.speaker, message.speaker))
        and (message.only_source_ids is None or each.source_id in message.only_source_ids)
        and (standing := each.standing(settings, said_at, message.position))
    ]


async def track_goals(context: PassContext, node_ids: list[str]) -> None:
    """Runs wholly under the lock, so that no edit or erasure comes between the read and the write."""

    async def track(transaction: Transaction) -> None:
        limits = {"later": LATER_EPISODES, "characters": MOST_CHARACTERS}
        found = await transaction.one(QUERIES["read_messages"], user=context.owner, ids=node_ids, **limits)
        if messages := [_message(*each) for each in found["messages"]]:
            first = min(each.position for each in messages)
            goals = await UserGoals.near(transaction, context.owner, first, set(chain(*found["goal_ids"])))
            apply_messages(goals.by_id, messages, context.settings)
            await goals.save(context.settings, context.now)

    if not context.is_library:
        await context.write(track)


def _message(
    node_id: str, position: str, speaker: str | None, text: str, source_ids: list[str] | None, outdated: list[list[int]]
) -> UserMessage:
    """A sentence that the user has corrected is blanked, and so states no goal."""
    return UserMessage(node_id, position, speaker, blanked(text, outdated), source_ids)


async def repair_goals(context: PassContext) -> None:
    """Recomputes each goal that has lost a turn from its remaining turns."""
    if context.is_library:
        return
    for row in await context.read(QUERIES["read_stale"]):
        for ids in batches(row["ids"], NEARBY_GOALS):
            await context.write(partial(_repair, context, list(ids)))


async def _repair(context: PassContext, ids: list[str], transaction: Transaction) -> None:
    goals = await UserGoals.near(transaction, context.owner, position_after(context.now), ids)
    await goals.save(context.settings, context.now)
    await transaction.rows(QUERIES["drop_stale"], owner_id=context.owner_id, count=len(ids))


async def decay_goals(context: PassContext) -> None:
    if not context.is_library:
        (row,) = await context.write_query(QUERIES["decay"], horizon=decay_horizon(context.settings, context.now))
        context.counts["intents_decayed"] += row["decayed"]
