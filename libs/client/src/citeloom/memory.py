# Written by `make client` from aio/memory.py. Do not edit.
"""Calls on long-term memory. A time must have an offset."""

import json
import uuid
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from typing import Any

from citeloom import types
from citeloom.connection import Connection
from citeloom.wire import EPISODES_PER_REQUEST, Json, given, in_requests, path_of, plain

__all__ = ["EPISODES_PER_REQUEST", "MemoryCalls", "plain"]

UNDER_WAY = ("queued", "processing", "retrying")


class MemoryCalls(Connection):
    def add_episode(self, user_id: str, text: str, *, wait: bool = False, **fields: Any) -> types.Receipt:
        """As in `add_episode("ilse", "I live in Fenwold.", occurred_at=then)`."""
        return (self.add_episodes([{"user_id": user_id, "text": text, **fields}], wait=wait))[0]

    def add_episodes(self, episodes: Iterable[Json], *, wait: bool = False) -> list[types.Receipt]:
        # With an id for each, a request whose answer was lost can be sent again.
        prepared = [{"id": uuid.uuid4().hex} | plain(episode) for episode in episodes]
        receipts: list[types.Receipt] = []
        for part in in_requests(prepared):
            receipts += (self._call("POST", "/episodes", json={"episodes": part, "wait": wait}))["items"]
        return receipts

    def wait_for_episode(self, user_id: str, episode_id: str, *, timeout: float | None = None) -> types.Episode:
        """The episode, once it has finished, failed or been paused. Raises TimeoutError after `timeout` seconds."""
        read = partial(self.episode, user_id, episode_id)
        return self._poll(read, lambda episode: episode["status"] not in UNDER_WAY, timeout)

    def episodes(
        self, user_id: str, *, session_id: str | None = None, pinned: bool | None = None
    ) -> Iterator[types.Episode]:
        return self._list("/episodes", user_id=user_id, session_id=session_id, pinned=pinned)

    def episode(self, user_id: str, episode_id: str) -> types.Episode:
        return self._get(path_of("episodes", episode_id), user_id=user_id)

    def change_episode(self, user_id: str, episode_id: str, **fields: Any) -> types.Episode:
        return self._for(user_id, "PATCH", "episodes", episode_id, json=plain(fields))

    def delete_episode(self, user_id: str, episode_id: str) -> None:
        self._for(user_id, "DELETE", "episodes", episode_id)

    def facts(
        self,
        user_id: str | None,
        *,
        valid_at: datetime | str | None = None,
        known_at: datetime | str | None = None,
        **filters: Any,
    ) -> Iterator[types.Fact]:
        """With no user, only those that documents state."""
        return self._list("/facts", user_id=user_id, valid_at=valid_at, known_at=known_at, **filters)

    def fact(self, user_id: str | None, fact_id: str) -> types.FactHistory:
        return self._for(user_id, "GET", "facts", fact_id)

    def change_fact(self, user_id: str | None, fact_id: str, **fields: Any) -> types.FactHistory:
        return self._for(user_id, "PATCH", "facts", fact_id, json=plain(fields))

    def reinstate_fact(self, user_id: str | None, fact_id: str) -> types.FactHistory:
        return self._for(user_id, "POST", "facts", fact_id, "reinstate")

    def delete_fact(self, user_id: str | None, fact_id: str) -> None:
        self._for(user_id, "DELETE", "facts", fact_id)

    def memory_entities(self, user_id: str | None, **filters: Any) -> Iterator[types.MemoryEntity]:
        return self._list("/memory/entities", user_id=user_id, **filters)

    def memory_entity(self, user_id: str | None, entity_id: str) -> types.MemoryEntity:
        return self._for(user_id, "GET", "memory", "entities", entity_id)

    def change_memory_entity(self, user_id: str | None, entity_id: str, **fields: Any) -> types.MemoryEntity:
        return self._for(user_id, "PATCH", "memory", "entities", entity_id, json=fields)

    def merge_memory_entity(self, user_id: str | None, entity_id: str, *, into: str) -> types.MemoryEntity:
        return self._for(user_id, "POST", "memory", "entities", entity_id, "merge", json={"into": into})

    def split_memory_entity(self, user_id: str | None, entity_id: str, name: str) -> types.MemoryEntity:
        """Returns the entity that the name now is."""
        return self._for(user_id, "POST", "memory", "entities", entity_id, "split", json={"name": name})

    def delete_memory_entity(self, user_id: str | None, entity_id: str) -> None:
        self._for(user_id, "DELETE", "memory", "entities", entity_id)

    def memory_graph(self, user_id: str) -> types.Network:
        return self._get("/memory/graph", user_id=user_id)

    def users(self) -> Iterator[types.User]:
        return self._list("/memory/users")

    def export_memory(self, user_id: str) -> Iterator[Json]:
        """All of one user, an item at a time. The last has the type `end`."""
        item: Json = {}
        for line in self._lines("GET", "/memory/export", params={"user_id": user_id}):
            yield (item := json.loads(line))
        if item.get("type") != "end":
            raise self._cut_off()

    def erase_user(self, user_id: str) -> None:
        self._for(user_id, "DELETE", "memory")

    def _for(self, user_id: str | None, method: str, *steps: str, **options: Any) -> Any:
        return self._call(method, path_of(*steps), params=given({"user_id": user_id}), **options)
