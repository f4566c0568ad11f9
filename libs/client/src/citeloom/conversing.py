"""Working memory, the sessions of a user's episodes, syntheses and intents."""

from collections.abc import Iterator

from citeloom.connection import Connection, Json, path_of


class ConversingCalls(Connection):
    def working_memory(self, user_id: str, *, session_id: str | None = None) -> Json:
        return self._get("/memory/working", user_id=user_id, session_id=session_id)

    def memory_sessions(self, user_id: str, *, state: str | None = None) -> Iterator[Json]:
        return self._list("/memory/sessions", user_id=user_id, state=state)

    def end_memory_session(self, user_id: str, session_id: str, *, dry_run: bool = False, wait: bool = False) -> Json:
        """The run of its cycle."""
        path = path_of("memory", "sessions", session_id, "end")
        return self._call("POST", path, params={"user_id": user_id}, json={"dry_run": dry_run, "wait": wait})

    def syntheses(self, user_id: str, *, session_id: str | None = None) -> Iterator[Json]:
        return self._list("/memory/syntheses", user_id=user_id, session_id=session_id)

    def intents(self, user_id: str, *, status: str | None = None) -> Iterator[Json]:
        return self._list("/memory/intents", user_id=user_id, status=status)

    def change_intent(self, user_id: str, intent_id: str, status: str) -> Json:
        path = path_of("memory", "intents", intent_id)
        return self._call("PATCH", path, params={"user_id": user_id}, json={"status": status})

    def delete_intent(self, user_id: str, intent_id: str) -> None:
        self._call("DELETE", path_of("memory", "intents", intent_id), params={"user_id": user_id})
