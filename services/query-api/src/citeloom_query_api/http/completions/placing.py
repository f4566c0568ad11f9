"""The session and the ids of a request's messages. One that is sent again must come to where it is stored."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache

from citeloom_domain.memory import keys
from citeloom_query_api.answering.chat.resends import RESEND_WINDOW
from citeloom_query_api.answering.chat.turns import QUERIES
from citeloom_query_api.base.redaction.masking import mask
from citeloom_query_api.http.completions.model import CompletionRequest, Message
from citeloom_query_api.http.completions.turns import UserMessage, newest_turn, user_messages
from citeloom_query_api.memory.unit_of_work import UnitOfWork


async def place_messages(
    changer: UnitOfWork, user_id: str, request: CompletionRequest
) -> tuple[str, list[UserMessage]]:
    """A request that names no session gets one for each day.

    A turn that was stored before midnight keeps its session just after it, or a retry would be stored again.
    """
    masked = cache(mask) if changer.context.settings.redact_secrets else str
    now = changer.context.clock()
    today, earlier = (request.citeloom.session_id or f"chat-{moment:%Y-%m-%d}" for moment in (now, now - RESEND_WINDOW))
    if earlier != today:
        asked = await _asked(changer, user_id, request.messages, earlier, masked)
        if await _stored(changer, user_id, [each.id for each in newest_turn(asked)]):
            return earlier, asked
    return today, await _asked(changer, user_id, request.messages, today, masked)


async def _asked(
    changer: UnitOfWork, user_id: str, messages: Sequence[Message], session_id: str, masked: Callable[[str], str]
) -> list[UserMessage]:
    """A message that was stored without redaction keeps the id that it got then."""
    both = zip(user_messages(messages, session_id), user_messages(messages, session_id, masked), strict=True)
    pairs = await asyncio.to_thread(list, both)
    stored = await _stored(changer, user_id, [plain.id for plain, safe in pairs if plain.id != safe.id])
    return [plain if plain.id in stored else safe for plain, safe in pairs]


async def _stored(changer: UnitOfWork, user_id: str, message_ids: list[str]) -> set[str]:
    by_node_id = {keys.episode_node_id(keys.user_key(user_id), each): each for each in message_ids}
    rows = await changer.workspace.graph.rows(QUERIES["find_turns"], ids=list(by_node_id)) if by_node_id else []
    return {by_node_id[row["turn"]["id"]] for row in rows}
