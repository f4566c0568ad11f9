# Written by `make client` from aio/conversing.py. Do not edit.
"""Working memory, the sessions of a user's episodes, syntheses and intents."""

from collections.abc import Iterator

from citeloom import types
from citeloom.connection import Connection
from citeloom.wire import path_of


class ConversingCalls(Connection):
    def working_memory(self, user_id: str, *, session_id: str | None = None) -> types.WorkingMemory:
        return self._get("/memory/working", user_id=user_id, session_id=session_id)

    def memory_sessions(self, user_id: str, *, state: str | None = None) -> Iterator[types.MemorySession]:
        return self._list("/memory/sessions", user_id=user_id, state=state)

    def end_memory_session(
        self, user_id: str, session_id: str, *, dry_run: bool = False, wait: bool = False
    ) -> types.CycleRun:
        """The run of its cycle."""
        path = path_of("memory", "sessions", session_id, "end")
        return self._call("POST", path, params={"user_id": user_id}, json={"dry_run": dry_run, "wait": wait})

    def syntheses(self, user_id: str, *, session_id: str | None = None) -> Iterator[types.Synthesis]:
        return self._list("/memory/syntheses", user_id=user_id, session_id=session_id)

    def intents(self, user_id: str, *, status: str | None = None) -> Iterator[types.MemoryIntent]:
        return self._list("/memory/intents", user_id=user_id, status=status)

    def change_intent(self, user_id: str, intent_id: str, status: str) -> types.MemoryIntent:
        path = path_of("memory", "intents", intent_id)
        return self._call("PATCH", path, params={"user_id": user_id}, json={"status": status})

    def delete_intent(self, user_id: str, intent_id: str) -> None:
        self._call("DELETE", path_of("memory", "intents", intent_id), params={"user_id": user_id})
