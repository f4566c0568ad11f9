"""Caches what is computed from the whole library, until the library changes."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from citeloom_common.graph.store import Query, Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
MAX_ENTRIES = 64
# A stale entry is never served, but it must expire because it may hold the words of an erased source.
TTL_SECONDS = 300.0


class _CacheEntry(NamedTuple):
    state: Hashable
    value: Any
    # So that an answer can show the Cypher behind it, also where that was run for an earlier one.
    statements: list[tuple[Query, Row]]
    expiry: asyncio.TimerHandle


_entries: OrderedDict[Hashable, _CacheEntry] = OrderedDict()


def cached(read: Callable[[Workspace, *Arguments], Awaitable[T]]) -> Callable[[Workspace, *Arguments], Awaitable[T]]:
    """The arguments must be hashable. Callers share the value, and must not change it."""
    return lambda workspace, *arguments: _read_once(read, workspace, *arguments)


async def _read_once(read: Callable[..., Awaitable[T]], workspace: Workspace, *arguments: object) -> T:
    key, state = (workspace.name, read, arguments), await _state_of(workspace)
    entry = _entries.get(key)
    if entry is None or entry.state != state:
        statements: list[tuple[Query, Row]] = []
        graph = workspace.graph.observed(lambda *statement: statements.append(statement))
        value = await read(replace(workspace, graph=graph), *arguments)
        _forget(key)
        expiry = asyncio.get_running_loop().call_later(TTL_SECONDS, _forget, key)
        entry = _entries[key] = _CacheEntry(state, value, statements, expiry)
    _entries.move_to_end(key)
    while len(_entries) > MAX_ENTRIES:
        _forget(next(iter(_entries)))
    for statement in entry.statements:
        workspace.graph.tell_observer(*statement)
    return cast(T, entry.value)


async def _state_of(workspace: Workspace) -> Hashable:
    """A source is hidden from the moment that it is deleted, which is before the linker takes the lock for it."""
    row = await workspace.graph.first(QUERIES["read_revision"]) or {}
    return *row.values(), frozenset(await hidden_sources(workspace))


def _forget(key: Hashable) -> None:
    if entry := _entries.pop(key, None):
        entry.expiry.cancel()
