"""Lists as `{items, next_cursor}`. A cursor is the sort key of the last item, so pages stay right as data changes."""

import base64
import json
from bisect import bisect_right
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter

from citeloom_common.graph.store import Graph, Query, Row
from citeloom_query_api.base.problems import Problem

T = TypeVar("T")
DEFAULT_LIMIT = 100
MAX_LIMIT = 1000
MAX_CURSOR_LENGTH = 1000
SORT_KEY = TypeAdapter(list[str])


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None = None

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        """After its item's title, which is the published schema name."""
        (item,) = params
        title = getattr(item, "model_config", {}).get("title")
        return f"Page[{title}]" if title else super().model_parametrized_name(params)


class Paging:
    def __init__(self, cursor: str | None, limit: int) -> None:
        self._limit = limit
        try:
            after = SORT_KEY.validate_json(base64.urlsafe_b64decode(cursor)) if cursor else []
        except ValueError:
            raise Problem(422, "invalid_cursor", "The cursor is not one that a list returned.") from None
        # One row more than the page holds shows whether another page follows.
        self._after = after or [""]
        self.parameters: Row = {"after": self._after, "limit": limit + 1}

    async def read(self, graph: Graph, query: Query, item: Callable[[Row], T], /, **parameters: Any) -> Page[T]:
        return self.page(await graph.read(query, **parameters, **self.parameters), item)

    def page(self, rows: Sequence[Row], item: Callable[[Row], T]) -> Page[T]:
        """Rows come from a statement that takes `parameters`, and returns each row's `sort_key`."""
        shown, cursor = rows[: self._limit], None
        if len(rows) > len(shown):
            cursor = base64.urlsafe_b64encode(json.dumps(shown[-1]["sort_key"]).encode()).decode()
        return Page(items=[item(row) for row in shown], next_cursor=cursor)

    def of(self, items: Sequence[T]) -> Page[T]:
        """For a ranking, which is computed whole. Its cursor is a position."""
        positions = range(len(items))
        wanted = positions[bisect_right(positions, self._after, key=_key_of_position) :][: self._limit + 1]
        rows = [{"item": items[position], "sort_key": _key_of_position(position)} for position in wanted]
        return self.page(rows, lambda row: row["item"])


def _key_of_position(position: int) -> list[str]:
    return [f"{position:09d}"]


def first_page(limit: int) -> Paging:
    return Paging(None, limit)


async def every_item(read_page: Callable[[str | None], Awaitable[Page[T]]]) -> AsyncIterator[T]:
    """`read_page` takes a cursor."""
    cursor = None
    while True:
        page = await read_page(cursor)
        for item in page.items:
            yield item
        if not (cursor := page.next_cursor):
            return
