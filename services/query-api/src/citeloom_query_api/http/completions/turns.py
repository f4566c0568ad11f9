"""Which messages of a conversation are new. A client sends all of them each time, and gives them no ids."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from citeloom_domain.ids import digest
from citeloom_query_api.http.completions.model import Message

# A program that never sends the replies back makes its whole history look like one turn.
MOST_NEW_MESSAGES = 10


class UserMessage(NamedTuple):
    """One message of the user."""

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
