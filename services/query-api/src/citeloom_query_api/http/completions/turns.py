"""Which messages of a request are new, and their session and ids.

A client sends the whole conversation each time, with no ids, so a message must get the same id each time.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.redaction.masking import mask
from citeloom_query_api.answering.chat.resends import RESEND_WINDOW
from citeloom_query_api.answering.chat.turns import QUERIES
from citeloom_query_api.http.completions.model import CompletionRequest, Message
from citeloom_query_api.memory.unit_of_work import UnitOfWork

# A program that never sends the replies back makes its whole history look like one turn.
MOST_NEW_MESSAGES = 10


class UserMessage(NamedTuple):
    # The same each time that it is sent in one session, however much of the history before it is dropped.
    id: str
    position: int
    message: Message
    # Where the reply that it follows stands.
    after: int


def user_messages(
    messages: Sequence[Message], session_id: str, mask: Callable[[str], str] = str
) -> Iterator[UserMessage]:
    """An id is a digest of masked texts, since a short secret could be found from a digest of its own by trial."""
    last_reply, after = "", -1
    for position, message in enumerate(messages):
        if message.role == "assistant":
            last_reply, after = message.text, position
        elif message.role == "user":
            message_id = digest("completion", session_id, mask(last_reply), mask(message.text))
            yield UserMessage(message_id, position, message, after)


def newest_turn(asked: Sequence[UserMessage]) -> list[UserMessage]:
    """What the user has said since the reply before. It stays the newest while the model calls tools for it."""
    return [each for each in asked if each.after == asked[-1].after and each.message.text][-MOST_NEW_MESSAGES:]


async def place_messages(unit: UnitOfWork, user_id: str, request: CompletionRequest) -> tuple[str, list[UserMessage]]:
    """A request that names no session gets one for each day.

    A turn that was stored before midnight keeps its session just after it, or a retry would be stored again.
    """
    masked = cache(mask) if unit.context.settings.redact_secrets else str
    now = unit.context.clock()
    today, earlier = (request.citeloom.session_id or f"chat-{moment:%Y-%m-%d}" for moment in (now, now - RESEND_WINDOW))
    if earlier != today:
        asked = await _asked(unit, user_id, request.messages, earlier, masked)
        if await _stored(unit, user_id, [each.id for each in newest_turn(asked)]):
            return earlier, asked
    return today, await _asked(unit, user_id, request.messages, today, masked)


async def _asked(
    unit: UnitOfWork, user_id: str, messages: Sequence[Message], session_id: str, masked: Callable[[str], str]
) -> list[UserMessage]:
    """A message that was stored without redaction keeps the id that it got then."""
    both = zip(user_messages(messages, session_id), user_messages(messages, session_id, masked), strict=True)
    pairs = await asyncio.to_thread(list, both)
    stored = await _stored(unit, user_id, [plain.id for plain, safe in pairs if plain.id != safe.id])
    return [plain if plain.id in stored else safe for plain, safe in pairs]


async def _stored(unit: UnitOfWork, user_id: str, message_ids: list[str]) -> set[str]:
    by_node_id = {keys.episode_node_id(keys.user_key(user_id), each): each for each in message_ids}
    rows = await unit.workspace.graph.rows(QUERIES["find_turns"], ids=list(by_node_id)) if by_node_id else []
    return {by_node_id[row["turn"]["id"]] for row in rows}
