"""What a conversation is: the turns of one session, or all of a user's messages that have none."""

from datetime import UTC, datetime, timedelta

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.settings import Settings

QUERIES = queries_beside(__file__)


def conversation_id(user: str, session_id: str | None) -> str:
    """Statements put it together too."""
    return f"conversation_{user}_{session_id or ''}"


def is_turn(episode: Row) -> bool:
    """A text is one only if it has no title and was sent within a session."""
    is_pasted = episode["kind"] == "text" and episode["session_id"] is not None and episode["title"] is None
    return episode["role"] != "system" and (episode["kind"] == "message" or is_pasted)


def idle_time(settings: Settings) -> timedelta:
    return timedelta(minutes=settings.working_memory_minutes)


def time_of(position: str) -> datetime:
    return datetime.fromisoformat(position.partition(" ")[0])


def position_after(moment: datetime) -> str:
    """It sorts after that of every episode up to this moment."""
    return f"{moment.astimezone(UTC).isoformat(timespec='microseconds')} ~"


async def note_erasure(transaction: Transaction, episode_node_id: str) -> None:
    """Just before an episode is erased, so that the consolidator need not search for what has to be mended."""
    await transaction.rows(QUERIES["note_loss"], ids=[episode_node_id], intent_ids=None)


async def note_lost_words(transaction: Transaction, episode_node_ids: list[str], intent_ids: list[str]) -> None:
    """Likewise for episodes that stay but lose a sentence, just before the intents stated in it are deleted."""
    await transaction.rows(QUERIES["note_loss"], ids=episode_node_ids, intent_ids=intent_ids)
