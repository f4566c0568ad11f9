"""The critic's wiring."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import Duties, Service
from citeloom_critic.stage import CriticStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[Duties]:
    yield Duties([CriticStage()])


SERVICE = Service("critic", build)
