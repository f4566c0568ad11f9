"""Sharing a model's window among the system prompt, what is recalled, the last turns, the message and the reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from citeloom_common.llm.prompts import Message
from citeloom_query_api.answering.chat.model import ChatMessage
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens

# The share of the window that is left free, since a model's tokenizer is not ours.
MARGIN = 0.15
# For a message's role and the template around it, or for joining two texts.
FRAMING_TOKENS = 8
# Less of a turn than this says nothing.
SHORTEST_CUT_TOKENS = 16
CUT_MARK = " …"
# Many templates refuse a conversation that the assistant begins.
OPENER = ChatMessage(role="user", text="…")
JOINT = "\n\n"


@dataclass(frozen=True)
class Window:
    """What must be sent, and the tokens that this leaves for memory and earlier turns."""

    system: str
    message: ChatMessage
    usable: int
    reply_tokens: int
    spare: int

    @classmethod
    def around(cls, system: str, message: ChatMessage, *, size: int, reply_tokens: int) -> Self:
        usable = int(size * (1 - MARGIN))
        reply_tokens = min(reply_tokens, usable // 2)
        needed = count_tokens(system) + FRAMING_TOKENS + _cost(message)
        if needed > usable - reply_tokens:
            detail = (
                f"The message and the system prompt take {needed} tokens, and the model's window has room for "
                f"{usable - reply_tokens}. Send a long text as an attachment, or raise CITELOOM_CHAT_WINDOW. "
                "Nothing was stored."
            )
            raise Problem(413, "message_too_long", detail)
        return cls(system, message, usable, reply_tokens, usable - reply_tokens - needed)

    def messages(self, turns: Sequence[ChatMessage], context: str) -> list[Message]:
        """Roles alternate. What is recalled is other people's text, so it never stands in the system message."""
        opener = [OPENER] if turns and turns[0].role == "assistant" else []
        parts = [(turn.role, _spoken(turn)) for turn in (*opener, *turns)]
        messages = [{"role": "system", "content": self.system}]
        for role, text in (*parts, ("user", context), ("user", _spoken(self.message))):
            if text and messages[-1]["role"] == role:
                messages[-1]["content"] += JOINT + text
            elif text:
                messages.append({"role": role, "content": text})
        return messages


def share(spare: int, buffer: Sequence[ChatMessage], memory_tokens: int) -> tuple[list[ChatMessage], int]:
    """The last turns that fit, and the budget for memory. Each is sure of half, and gets what the other leaves."""
    spare = max(spare - FRAMING_TOKENS, 0)
    turns = _last_turns(buffer, spare - min(memory_tokens, spare // 2) - _cost(OPENER))
    taken = sum(map(_cost, (OPENER, *turns))) if turns else 0
    return turns, min(memory_tokens, spare - taken)


def size_of(messages: Sequence[Message]) -> int:
    return sum(count_tokens(message["content"]) + FRAMING_TOKENS // 2 for message in messages)


def _last_turns(buffer: Sequence[ChatMessage], room: int) -> list[ChatMessage]:
    """The oldest of them may be cut, and is then a plain ChatMessage."""
    turns: list[ChatMessage] = []
    for turn in reversed(buffer):
        if (cost := _cost(turn)) > room:
            room -= _cost(turn.model_copy(update={"text": CUT_MARK})) + FRAMING_TOKENS
            if room >= SHORTEST_CUT_TOKENS:
                text = cut_to_tokens(turn.text, room) + CUT_MARK
                turns.append(ChatMessage.model_construct(role=turn.role, speaker=turn.speaker, text=text))
            break
        turns.append(turn)
        room -= cost
    return turns[::-1]


def _cost(turn: ChatMessage) -> int:
    return count_tokens(_spoken(turn)) + FRAMING_TOKENS


def _spoken(turn: ChatMessage) -> str:
    return f"{turn.speaker}: {turn.text}" if turn.speaker and turn.role == "user" else turn.text
