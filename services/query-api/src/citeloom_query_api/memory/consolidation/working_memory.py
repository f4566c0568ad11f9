"""What a user has in focus: working memory, which is computed from their last turns, and their intents."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_common.records.schedule import idle_time
from citeloom_common.settings import Settings
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import is_turn, position_after, time_of
from citeloom_domain.memory.goal_cues import read_cues, topic_terms
from citeloom_domain.memory.goals import Status, best_match, decay_horizon, meant_by
from citeloom_domain.text.names import name_key

QUERIES = queries_beside(__file__)
LAST_EPISODES, LAST_INTENTS, MOST_IN_FOCUS = 20, 20, 20
# A mention's weight is multiplied by this for each later turn that names something.
PER_TURN = 0.7
CONCEPT_WEIGHT = 0.5
# A writer's clock may be ahead of ours.
CLOCK_SKEW = timedelta(minutes=5)
# A message is recognised by its start.
START_CHARACTERS = 200


class InFocus(BaseModel):
    id: str
    kind: Literal["entity", "concept"]
    name: str
    weight: float = Field(description="Against the strongest, which has 1.")


class WorkingMemory(BaseModel):
    items: list[InFocus] = Field(description="The strongest first.")
    episode_ids: list[str] = Field(description="Its turns, the latest first.")
    expires_at: datetime | None


class FocusedGoal(NamedTuple):
    id: str
    text: str
    status: Status
    touched_at: datetime
    # The turns on it, oldest first: by the caller's ids, and by their nodes'.
    episode_ids: list[str]
    source_ids: list[str]
    # How the last of them starts, unless the user has said the same again since.
    last_words: str | None = None

    @property
    def topic(self) -> frozenset[str]:
        return topic_terms(self.text)


class Focus(NamedTuple):
    # Working memory's entities and concepts, the strongest first.
    entity_names: list[str]
    # The active ones first, and the latest first.
    intents: list[FocusedGoal]


async def read_focus(graph: Graph, user_key: str, now: datetime, settings: Settings) -> Focus:
    found = await _read(graph, user_key, now)
    turns = live_turns(found["episodes"], now, idle_time(settings))
    intents = [_focused(row, found["episodes"], decay_horizon(settings, now)) for row in found["intents"]]
    intents.sort(key=lambda each: each.status != "active")
    return Focus([each.name for each in in_focus(turns)], intents)


async def read_working(
    graph: Graph, user_key: str, now: datetime, settings: Settings, session_id: str | None = None
) -> WorkingMemory:
    episodes = (await _read(graph, user_key, now))["episodes"]
    in_session = [each for each in episodes if session_id in (None, each["session_id"])]
    turns = live_turns(in_session, now, idle_time(settings))
    expires_at = time_of(turns[0]["position"]) + idle_time(settings) if turns else None
    return WorkingMemory(items=in_focus(turns), episode_ids=[t["episode_id"] for t in turns], expires_at=expires_at)


async def _read(graph: Graph, user: str, now: datetime) -> Row:
    limits = {"episodes": LAST_EPISODES, "intents": LAST_INTENTS, "names": MOST_IN_FOCUS}
    whose = {"user": user, "owner_id": keys.owner_id(user), "before": position_after(now + CLOCK_SKEW)}
    row = await graph.first(QUERIES["read_focus"], characters=START_CHARACTERS, **whose, **limits)
    return row or {"episodes": [], "intents": []}


def live_turns(episodes: Sequence[Row], now: datetime, idle: timedelta) -> list[Row]:
    """Takes them newest first. Each conversation is followed back to its last long pause, or to where it was ended."""
    turns: list[Row] = []
    reached: dict[str | None, datetime] = {}
    for turn in (each for each in episodes if is_turn(each) and not each["is_ended"]):
        said_at = time_of(turn["position"])
        if reached.get(turn["session_id"], now) - said_at < idle:
            reached[turn["session_id"]] = said_at
            turns.append(turn)
    return turns


def in_focus(turns: Sequence[Row]) -> list[InFocus]:
    """A concept that is also an entity's name counts for that entity."""
    weights: defaultdict[str, float] = defaultdict(float)
    shown: dict[str, Row] = {}
    naming = [turn for turn in turns if turn["entities"] or turn["concepts"]]
    for kind, part, kind_weight in (("entity", "entities", 1.0), ("concept", "concepts", CONCEPT_WEIGHT)):
        for age, turn in enumerate(naming):
            for node_id, name, weight in turn[part]:
                shown.setdefault(name_key(name), {"id": node_id, "kind": kind, "name": name})
                weights[name_key(name)] += kind_weight * weight * PER_TURN**age
    best = sorted(weights, key=lambda key: (-weights[key], key))[:MOST_IN_FOCUS]
    return [InFocus(**shown[key], weight=round(weights[key] / weights[best[0]], 3)) for key in best]


def _status(stored: Row, horizon: str) -> Status:
    """Without waiting for the daily cycle."""
    status: Status = stored["status"]
    return "decayed" if status != "resolved" and stored["position"] < horizon else status


def _focused(row: Row, episodes: Sequence[Row], horizon: str) -> FocusedGoal:
    steps = sorted(row["steps"])
    source_ids, episode_ids = [step[1] for step in steps], [step[2] for step in steps]
    latest = {_start(each["start"]): each["id"] for each in reversed(episodes) if each["role"] == "user"}
    words = next((start for start, node_id in latest.items() if node_id in source_ids[-1:]), None)
    status, touched_at = _status(row, horizon), time_of(row["position"])
    return FocusedGoal(row["id"], row["text"], status, touched_at, episode_ids, source_ids, words)


def _start(text: str) -> str:
    return " ".join(text[:START_CHARACTERS].casefold().split())


def meant_goal(text: str, focus: Focus) -> FocusedGoal | None:
    """The intent that a message points back to, whether or not the consolidator has read that message yet."""
    if not focus.intents:
        return None
    latest = max(focus.intents, key=lambda each: each.touched_at)
    if latest.last_words == _start(text):
        return latest
    cues, context = read_cues(text)
    for cue in cues:
        if meant := meant_by(cue, context, focus.intents, latest.touched_at):
            return meant
    # With nothing open, "it worked" can only mean what was resolved last.
    return best_match(context, focus.intents) or (latest if any(not cue.topic for cue in cues) else None)
