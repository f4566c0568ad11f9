"""The session of a request that names none: one for each day."""

from collections.abc import Sequence

from citeloom_common.memory import keys
from citeloom_query_api.chat.keeping import QUERIES
from citeloom_query_api.chat.resending import RESEND_WINDOW
from citeloom_query_api.completions.model import Message
from citeloom_query_api.completions.turns import askings, newest_turn
from citeloom_query_api.memory.changes import Changer


async def daily_session(changer: Changer, user_id: str, messages: Sequence[Message]) -> str:
    """A turn that was stored before midnight keeps its session just after it, or a retry would be stored again."""
    now = changer.context.clock()
    today, earlier = (f"chat-{moment:%Y-%m-%d}" for moment in (now, now - RESEND_WINDOW))
    if earlier == today:
        return today
    user = keys.user_key(user_id)
    node_ids = [keys.episode_node_id(user, each.id) for each in newest_turn(list(askings(messages, earlier)))]
    return earlier if await changer.workspace.graph.rows(QUERIES["find_turns"], ids=node_ids) else today
