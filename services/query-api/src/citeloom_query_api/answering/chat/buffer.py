"""The short-term buffer: a session's last turns, read from the graph so that every replica sees the same ones.

A turn is an episode. That of a read-only chat is a `ChatTurn` instead, which no stage reads and nothing recalls.
"""

from collections.abc import AsyncIterator

from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.memory.withholding import corrections_of, with_corrections, without_blanks
from citeloom_query_api.answering.chat.model import Turn
from citeloom_query_api.base.paging import DEFAULT_LIMIT

QUERIES = queries_beside(__file__)
# Sorts after every position, since those begin with a year.
AFTER_ALL = "~"
# In place of a turn that only stated deleted facts, so that the turns still alternate.
WITHHELD = "[deleted]"


def turn_node_id(user: str, turn_id: str) -> str:
    return keys.turn_prefix(user) + digest(turn_id)


async def last_turns(graph: Graph, user_id: str, session_id: str, limit: int, before: str = AFTER_ALL) -> list[Turn]:
    """Oldest first."""
    user = keys.user_key(user_id)
    whose = {"user": user, "owner_id": keys.owner_id(user), "session_id": session_id}
    rows = await graph.rows(QUERIES["read_last_turns"], **whose, before=before, limit=limit)
    return [_shown(row) for row in reversed(rows)]


def _shown(row: Row) -> Turn:
    text = row["turn"]["text"]
    left = (without_blanks(text) or WITHHELD) if row["has_blanks"] else text
    turn = Turn.model_validate(row["turn"] | {"text": left})
    # Not validated, since the corrections may take it past the longest text that can be sent.
    return turn.model_copy(update={"text": with_corrections(turn.text, corrections_of(text, row["outdated"]))})


async def buffered_turns(graph: Graph, user_id: str) -> AsyncIterator[tuple[str, Turn]]:
    """Those that are no episodes, each with its session."""
    prefix, after = keys.turn_prefix(keys.user_key(user_id)), ""
    while rows := await graph.rows(QUERIES["list_buffered_turns"], prefix=prefix, after=after, limit=DEFAULT_LIMIT):
        for row in rows:
            yield row["session_id"], Turn.model_validate(row["turn"])
        after = rows[-1]["turn"]["node_id"]


async def trim(transaction: Transaction, user: str, session_id: str, keep: int) -> None:
    await transaction.rows(QUERIES["trim_buffer"], user=user, session_id=session_id, keep=keep)
