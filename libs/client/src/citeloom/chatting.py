# Written by `make client` from aio/chatting.py. Do not edit.
"""Recall and chat."""

import uuid
from base64 import b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from citeloom import types
from citeloom.connection import Connection
from citeloom.wire import Json, name_of, plain


class ChattingCalls(Connection):
    def recall(self, user_id: str, query: str, token_budget: int = 2000, k: int = 30, **options: Any) -> types.Recalled:
        """What bears on a query, from the user's memory and the library, as a `context` within the budget."""
        body = {"user_id": user_id, "query": query, "token_budget": token_budget, "k": k}
        return self._call("POST", "/recall", json=plain(body | options))

    def chat(
        self, user_id: str, session_id: str | None, message: str, *, files: Iterable[Path | str] = (), **options: Any
    ) -> types.ChatReply:
        """As in `chat("ilse", "monday", "What does it claim?", files=["quillnet.pdf"], condense=True)`."""
        # With a key, a request whose answer was lost can be repeated. It is no `id`, since a new id would make
        # a new message of one that the caller sends again after an error.
        once = {"Idempotency-Key": uuid.uuid4().hex}
        return self._call("POST", "/chat", json=_turn(user_id, session_id, message, files, options), headers=once)

    def chat_stream(
        self, user_id: str, session_id: str | None, message: str, *, files: Iterable[Path | str] = (), **options: Any
    ) -> Iterator[tuple[str, Json]]:
        """Each event's name and data, with `done` last. An `error` is raised."""
        return self._events("/chat/stream", _turn(user_id, session_id, message, files, options), last="done")

    def chat_buffer(self, user_id: str, session_id: str) -> list[types.Turn]:
        return (self._get("/chat/buffer", user_id=user_id, session_id=session_id))["items"]

    def clear_chat_buffer(self, user_id: str, session_id: str) -> None:
        """Erases the session's read-only turns."""
        self._call("DELETE", "/chat/buffer", params={"user_id": user_id, "session_id": session_id})


def _turn(user_id: str, session_id: str | None, message: str, files: Iterable[Path | str], options: Json) -> Json:
    turn: Json = {"user_id": user_id, "session_id": session_id, "message": message} | plain(options)
    return turn | {"attachments": [*turn.get("attachments", ()), *map(_attachment, map(Path, files))]}


def _attachment(file: Path) -> Json:
    return {"filename": name_of(file), "content": b64encode(file.read_bytes()).decode()}
