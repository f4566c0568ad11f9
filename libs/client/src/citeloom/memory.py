"""Calls on long-term memory. A time must have an offset."""

import uuid
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from citeloom.connection import Connection, Json, given, path_of

EPISODES_PER_REQUEST = 1000


class MemoryCalls(Connection):
    def add_episode(self, user_id: str, text: str, *, wait: bool = False, **fields: Any) -> Json:
        """As in `add_episode("ilse", "I live in Fenwold.", occurred_at=then)`."""
        return self.add_episodes([{"user_id": user_id, "text": text, **fields}], wait=wait)[0]

    def add_episodes(self, episodes: Iterable[Json], *, wait: bool = False) -> list[Json]:
        # With an id for each, a request whose answer was lost can be sent again.
        prepared = [{"id": uuid.uuid4().hex} | plain(episode) for episode in episodes]
        parts = (
            prepared[start : start + EPISODES_PER_REQUEST] for start in range(0, len(prepared), EPISODES_PER_REQUEST)
        )
        replies = (self._call("POST", "/episodes", json={"episodes": part, "wait": wait}) for part in parts)
        return [receipt for reply in replies for receipt in reply["items"]]

    def episodes(self, user_id: str, *, session_id: str | None = None) -> Iterator[Json]:
        return self._list("/episodes", user_id=user_id, session_id=session_id)

    def episode(self, user_id: str, episode_id: str) -> Json:
        return self._get(path_of("episodes", episode_id), user_id=user_id)

    def change_episode(self, user_id: str, episode_id: str, **fields: Any) -> Json:
        return self._for(user_id, "PATCH", "episodes", episode_id, json=plain(fields))

    def delete_episode(self, user_id: str, episode_id: str) -> None:
        self._for(user_id, "DELETE", "episodes", episode_id)

    def facts(
        self, user_id: str | None, *, valid_at: datetime | None = None, known_at: datetime | None = None, **filters: Any
    ) -> Iterator[Json]:
        """With no user, only those that documents state."""
        return self._list("/facts", **plain({"user_id": user_id, "valid_at": valid_at, "known_at": known_at} | filters))

    def fact(self, user_id: str | None, fact_id: str) -> Json:
        return self._for(user_id, "GET", "facts", fact_id)

    def change_fact(self, user_id: str | None, fact_id: str, **fields: Any) -> Json:
        return self._for(user_id, "PATCH", "facts", fact_id, json=plain(fields))

    def reinstate_fact(self, user_id: str | None, fact_id: str) -> Json:
        return self._for(user_id, "POST", "facts", fact_id, "reinstate")

    def delete_fact(self, user_id: str | None, fact_id: str) -> None:
        self._for(user_id, "DELETE", "facts", fact_id)

    def memory_entities(self, user_id: str | None, **filters: Any) -> Iterator[Json]:
        return self._list("/memory/entities", user_id=user_id, **filters)

    def change_memory_entity(self, user_id: str | None, entity_id: str, **fields: Any) -> Json:
        return self._for(user_id, "PATCH", "memory", "entities", entity_id, json=fields)

    def merge_memory_entity(self, user_id: str | None, entity_id: str, *, into: str) -> Json:
        return self._for(user_id, "POST", "memory", "entities", entity_id, "merge", json={"into": into})

    def split_memory_entity(self, user_id: str | None, entity_id: str, name: str) -> Json:
        """Returns the entity that the name now is."""
        return self._for(user_id, "POST", "memory", "entities", entity_id, "split", json={"name": name})

    def delete_memory_entity(self, user_id: str | None, entity_id: str) -> None:
        self._for(user_id, "DELETE", "memory", "entities", entity_id)

    def erase_user(self, user_id: str) -> None:
        self._for(user_id, "DELETE", "memory")

    def _for(self, user_id: str | None, method: str, *steps: str, **options: Any) -> Json:
        return self._call(method, path_of(*steps), params=given({"user_id": user_id}), **options)


def plain(fields: Json) -> Json:
    return {name: value.isoformat() if isinstance(value, datetime) else value for name, value in given(fields).items()}
