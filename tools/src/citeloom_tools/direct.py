"""For the operator's commands, which go straight to the stores."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from citeloom_common.process.logs import configure_logging
from citeloom_common.settings import Settings, load_settings
from citeloom_launcher.folder import join_local_server

if TYPE_CHECKING:
    from citeloom_common.stores import Stores

T = TypeVar("T")


def direct_settings(data_dir: Path | None, **overrides: Any) -> Settings:
    """With the stores that the settings name, or else the local server's."""
    settings = join_local_server(load_settings(data_dir=data_dir, **overrides))
    configure_logging(settings)
    return settings


def on_stores(settings: Settings, action: "Callable[[Stores], Awaitable[T]]") -> T:
    from citeloom_common.stores import open_stores

    async def run() -> T:
        async with open_stores(settings) as stores:
            await stores.prepare()
            return await action(stores)

    return asyncio.run(run())
