"""Recognising a message that is sent again without its id.

A caller who is told of a failure cannot know whether the message was stored: even a commit can succeed and time out.
So a message that repeats its session's last one, which has no whole reply, is that same message.
It must come with the same attachments and history.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_domain.ids import digest
from citeloom_query_api.answering.chat.model import ChatMessage, Kept
from citeloom_query_api.library.documents.uploads import Upload
from citeloom_query_api.memory.intake import position_of

QUERIES = queries_beside(__file__)
# After this long, the same words are a new message.
RESEND_WINDOW = timedelta(hours=1)
# Where no session is named, so many of the user's newest episodes are searched.
RECENT_EPISODES = 200


def session_begun_by(message_id: str) -> str:
    """For a message that names no session. A retry must come to the same one."""
    return digest("session", message_id)


def context_key_of(uploads: Sequence[Upload], history: Sequence[ChatMessage] | None) -> str | None:
    """A digest of what comes with a message and is not stored in it. Mask the history first."""
    files = [(each.filename, each.sha256) for each in uploads]
    return digest(files, [each.model_dump_json() for each in history or ()]) if uploads or history else None


async def find_original(
    transaction: Transaction,
    user: str,
    session_id: str,
    message_id: str,
    message: ChatMessage,
    kept: Kept,
    context_key: str | None,
) -> tuple[str, str] | None:
    """The session and the id under which the message is stored already. Call it under the user's lock."""
    now = datetime.now(UTC)
    recent: Row = {"user": user, "since": position_of(now - RESEND_WINDOW, 0, 0), "before": position_of(now, 0, 0)}
    if session_id == session_begun_by(message_id):
        row = await transaction.first(
            QUERIES["find_recent_session"], **recent, text=message.text, context_key=context_key, limit=RECENT_EPISODES
        )
        if row is None or row["session_id"] != session_begun_by(row["id"]):
            return None
        session_id = row["session_id"]
    last = [row["turn"] for row in await transaction.rows(QUERIES["read_last_two"], **recent, session_id=session_id)]
    asked = next((turn for turn in last if turn["role"] == "user"), None)
    sent = {"text": message.text, "speaker": message.speaker, "kept": kept, "context_key": context_key}
    if asked is None or any(asked[name] != value for name, value in sent.items()):
        return None
    is_answered = asked is not last[0] and not last[0]["is_partial"]
    if is_answered and asked["resent_as"] != message_id:
        return None
    # A retry with this request's Idempotency-Key must find the message even after it is answered.
    await transaction.rows(QUERIES["note_resend"], id=asked["id"], message_id=message_id)
    return session_id, asked["episode_id"]
