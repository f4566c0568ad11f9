"""Calls on communities and summaries. With no user, they are the library's."""

from collections.abc import AsyncIterator
from typing import Any

from citeloom import types
from citeloom.aio.connection import Connection
from citeloom.wire import path_of


class CommunityCalls(Connection):
    def communities(self, user_id: str | None = None, *, level: int | None = None) -> AsyncIterator[types.Community]:
        """The largest first."""
        return self._list("/communities", user_id=user_id, level=level)

    async def community(self, user_id: str | None, community_id: str) -> types.CommunityInFull:
        """With its children and all its members."""
        path = path_of("communities", community_id)
        whole = await self._get(path, user_id=user_id)
        while whole["next_cursor"]:
            page = await self._get(path, user_id=user_id, cursor=whole["next_cursor"])
            whole = page | {"members": whole["members"] + page["members"]}
        return whole

    def summaries(self, user_id: str | None = None, **filters: Any) -> AsyncIterator[types.Summary]:
        """The filters are `kind`, `since` and `until`."""
        return self._list("/summaries", user_id=user_id, **filters)

    async def summary(self, user_id: str | None, summary_id: str) -> types.Summary:
        return await self._get(path_of("summaries", summary_id), user_id=user_id)
