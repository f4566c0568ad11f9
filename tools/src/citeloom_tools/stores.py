"""Direct access to the stores, for commands that need no API. The drivers are imported late, as they are slow."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from citeloom_common.errors import refusal_is_final
from citeloom_common.process.logs import configure_logging
from citeloom_common.settings import Settings, load_settings
from citeloom_launcher.folder import join_local_server

if TYPE_CHECKING:
    from citeloom_common.graph.store import Graph
    from citeloom_common.stores import Stores

T = TypeVar("T")


def store_settings(data_dir: Path | None, **overrides: Any) -> Settings:
    """With the stores that the settings name, or else the local server's."""
    settings = join_local_server(load_settings(data_dir=data_dir, **overrides))
    configure_logging(settings)
    return settings


def run_on_stores(settings: Settings, action: "Callable[[Stores], Awaitable[T]]") -> T:
    from citeloom_common.stores import open_stores

    async def run() -> T:
        async with open_stores(settings) as stores:
            await stores.prepare()
            return await action(stores)

    return asyncio.run(run())


def run_on_graph(data_dir: Path | None, action: "Callable[[Graph], Awaitable[T]]") -> T:
    from citeloom_common.graph.schema import migrate
    from citeloom_common.graph.store import Graph

    async def run() -> T:
        async with Graph.open(join_local_server(load_settings(data_dir=data_dir))) as graph:
            await migrate(graph)
            return await action(graph)

    return asyncio.run(run())


async def migrate_schema(settings: Settings, *, wait: bool) -> tuple[list[int], int]:
    """The migrations that were applied, and the version reached."""
    from citeloom_common.graph import schema
    from citeloom_common.graph.store import Graph
    from citeloom_common.process.tasks import retry_with_backoff

    async def attempt() -> tuple[list[int], int]:
        with refusal_is_final():
            return await schema.migrate(graph), await schema.stored_version(graph)

    async with Graph.open(settings) as graph:
        return await (retry_with_backoff(attempt) if wait else attempt())
