"""The critic's wiring."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from citeloom_common.llm.models import open_models
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import Service, WorkerSpec
from citeloom_critic.stage import CriticStage, EpisodeCriticStage, ModelCriticStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[WorkerSpec]:
    async with open_models(settings, stores) as models:
        yield WorkerSpec([CriticStage(), ModelCriticStage(models, settings), EpisodeCriticStage()])


SERVICE = Service("critic", build)
