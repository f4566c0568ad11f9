"""A user's goal and its steps. Its status at a time follows from its last step by then, so any turn can be reread."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from citeloom_domain.memory.episodes import position_after, time_of
from citeloom_domain.memory.goal_cues import Cue, topic_terms

Status = Literal["active", "suspended", "resolved", "decayed"]
Move = Literal["stated", "touched", "resumed", "parked", "displaced", "resolved"]
_STATUS_AFTER: dict[Move, Status] = {"parked": "suspended", "displaced": "suspended", "resolved": "resolved"}
# Words are about a goal if they have this many of its terms, or this share of them.
TERMS_TO_TOUCH, SHARE_TO_TOUCH = 2, 1 / 3
# Two goals are one if this share of the shorter's terms is in the other.
SHARE_TO_RESTATE = 2 / 3
# A bare "it" reaches no further back.
LONGEST_REACH = timedelta(days=30)


class GoalLimits(Protocol):
    """The settings that govern goals."""

    @property
    def intent_idle_days(self) -> float: ...
    @property
    def max_intents(self) -> int: ...


class GoalStep(NamedTuple):
    move: Move
    # None if no turn says so: it was set by hand, or gave way to another.
    source_id: str | None = None


class Standing(NamedTuple):
    status: Status
    move: Move
    # The position of the last step that touched the goal.
    position: str


@dataclass
class UserGoal:
    id: str
    text: str
    source_id: str
    speaker: str | None
    # By position.
    steps: dict[str, GoalStep] = field(default_factory=dict)

    @classmethod
    def of(cls, row: dict[str, Any]) -> "UserGoal":
        steps = {position: GoalStep(move) for position, move in json.loads(row["given_json"]).items()}
        steps |= {position: GoalStep(move, source_id) for position, move, source_id in row["steps"]}
        return cls(row["id"], row["text"], row["source_id"], row["speaker"], steps)

    @cached_property
    def topic(self) -> frozenset[str]:
        return topic_terms(self.text)

    def standing(self, limits: GoalLimits, now: datetime, up_to: str | None = None) -> Standing | None:
        """None before it was stated."""
        steps = sorted(each for each in self.steps.items() if up_to is None or each[0] <= up_to)
        if not any(step.source_id == self.source_id for _, step in steps):
            return None
        touched, move = max(position for position, step in steps if step.move != "displaced"), steps[-1][1].move
        is_idle = move != "resolved" and touched < decay_horizon(limits, now)
        return Standing("decayed" if is_idle else _STATUS_AFTER.get(move, "active"), move, touched)


def decay_horizon(limits: GoalLimits, now: datetime) -> str:
    """An unresolved goal whose position is before this has decayed."""
    return position_after(now - timedelta(days=limits.intent_idle_days))


class GoalCandidate(Protocol):
    @property
    def topic(self) -> frozenset[str]: ...
    @property
    def status(self) -> Status: ...
    @property
    def touched_at(self) -> datetime: ...


C = TypeVar("C", bound=GoalCandidate)


def best_match(words: frozenset[str], candidates: Iterable[C]) -> C | None:
    """The goal that shares most of these terms, if it shares enough. The latest wins a tie."""
    shared = [(len(words & each.topic), each) for each in candidates]
    enough = [(n, each) for n, each in shared if n and n >= min(TERMS_TO_TOUCH, SHARE_TO_TOUCH * len(each.topic))]
    return max(enough, key=lambda pair: (pair[0], pair[1].touched_at))[1] if enough else None


def meant_by(cue: Cue, context: frozenset[str], candidates: Sequence[C], now: datetime) -> C | None:
    """The goal that a cue refers to: by its own terms if it has any, else by its message's, else the latest."""
    unresolved = [each for each in candidates if each.status != "resolved"]
    if cue.kind == "stated":
        return best_match(cue.topic, (each for each in unresolved if _is_same_goal(cue.topic, each.topic)))
    if cue.topic:
        meant = best_match(cue.topic, unresolved) or best_match(cue.topic, candidates)
        return meant or _latest([each for each in unresolved if cue.topic <= each.topic])
    recent = [each for each in unresolved if now - each.touched_at <= LONGEST_REACH]
    active = [each for each in recent if each.status == "active" and cue.kind != "resumed"]
    return best_match(context, unresolved) or _latest(active or recent)


def _latest(candidates: Sequence[C]) -> C | None:
    return max(candidates, key=lambda each: each.touched_at, default=None)


def _is_same_goal(one: frozenset[str], other: frozenset[str]) -> bool:
    """Goals that name different numbers are different goals."""
    numbers = [{term for term in each if term.isdigit()} for each in (one, other)]
    is_numbered_apart = all(numbers) and numbers[0] != numbers[1]
    return not is_numbered_apart and len(one & other) >= SHARE_TO_RESTATE * min(len(one), len(other))


def suspend_excess(goals: Iterable[UserGoal], limits: GoalLimits, position: str) -> None:
    """Of the goals that are active at a position, suspend all but the most recently touched."""
    standings = ((each.standing(limits, time_of(position), position), each) for each in goals)
    active = [(standing.position, each) for standing, each in standings if standing and standing.status == "active"]
    for _, goal in sorted(active, key=lambda pair: (pair[0], pair[1].id), reverse=True)[limits.max_intents :]:
        # Just after the position, since that turn may have stated this goal.
        goal.steps[f"{position}+"] = GoalStep("displaced")
