"""What each of a user's messages does to their intents. Reading one again gives what reading it once did."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from citeloom_common.consolidation.conversations import time_of
from citeloom_common.consolidation.intent_cues import Cue, read_cues
from citeloom_common.consolidation.intents import Move, Status, Step, UserGoal, about, make_room, meant_by
from citeloom_common.settings import Settings
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys

# A longer list of wishes would only push out its own first items.
CUES_PER_MESSAGE = 6


class Message(NamedTuple):
    id: str
    position: str
    speaker: str | None
    text: str
    # If the intent that it meant was erased, it can mean only one that these episodes state.
    only_source_ids: Sequence[str] | None = None


class _Known(NamedTuple):
    """An intent as it stood when a message was written."""

    intent: UserGoal
    matter: frozenset[str]
    status: Status
    move: Move
    touched_at: datetime


def follow(intents: dict[str, UserGoal], messages: Sequence[Message], settings: Settings) -> None:
    """Changes the intents, and adds to them. Whatever these messages had done to them is undone first."""
    positions = {message.position for message in messages}
    for intent in intents.values():
        intent.steps = {at: step for at, step in intent.steps.items() if at.removesuffix("+") not in positions}
    for message in sorted(messages, key=lambda each: each.position):
        cues, context = read_cues(message.text)
        moved = [_apply(cue, context, message, intents, settings) for cue in cues[:CUES_PER_MESSAGE]]
        if any(moved) or _touch(context, message, intents, settings):
            make_room(intents.values(), settings, message.position)


def _apply(
    cue: Cue, context: frozenset[str], message: Message, intents: dict[str, UserGoal], settings: Settings
) -> bool:
    if meant := meant_by(cue, context, _known(message, intents, settings), time_of(message.position)):
        intent = meant.intent
    elif cue.kind == "stated":
        intent_id = f"intent_{keys.owner_of(message.id)}_{digest(message.id, cue.words)}"
        intent = intents.setdefault(intent_id, UserGoal(intent_id, cue.words, message.id, message.speaker))
    else:
        return False
    intent.steps[message.position] = Step(cue.kind, message.id)
    return True


def _touch(words: frozenset[str], message: Message, intents: dict[str, UserGoal], settings: Settings) -> bool:
    """A mere mention revives none that was parked, was resolved or has decayed."""
    known = _known(message, intents, settings)
    meant = about(
        words, (each for each in known if each.status != "decayed" and each.move not in ("parked", "resolved"))
    )
    if meant:
        meant.intent.steps[message.position] = Step("touched", message.id)
    return meant is not None


def _known(message: Message, intents: dict[str, UserGoal], settings: Settings) -> list[_Known]:
    """Among several speakers, each has their own."""
    said_at = time_of(message.position)
    return [
        _Known(each, each.matter, standing.status, standing.move, time_of(standing.position))
        for each in intents.values()
        if (each.speaker == message.speaker or None in (each.speaker, message.speaker))
        and (message.only_source_ids is None or each.source_id in message.only_source_ids)
        and (standing := each.standing(settings, said_at, message.position))
    ]
