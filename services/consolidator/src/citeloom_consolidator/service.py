"""The consolidator's wiring. It has no topic: it looks for the owners that are due."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from citeloom_common.clock import Clock, system_clock
from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.llm import metrics as llm_metrics
from citeloom_common.llm.models import open_models
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import PeriodicTask, Service, WorkerSpec
from citeloom_consolidator import metrics
from citeloom_consolidator.scheduler import Consolidator
from citeloom_consolidator.summaries.abstractive import STAGE

POLL_SECONDS = 1.0


@asynccontextmanager
async def open_consolidator(settings: Settings, stores: Stores, clock: Clock) -> AsyncIterator[Consolidator]:
    async with open_models(settings, stores) as models, aclosing(LazyEmbedder(settings, stores.vectors)) as embedder:
        yield Consolidator(settings, stores, embedder, models, clock)


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[WorkerSpec]:
    metrics.start_at_zero()
    llm_metrics.start_at_zero(STAGE, settings)
    async with open_consolidator(settings, stores, system_clock) as consolidator:
        yield WorkerSpec([], [PeriodicTask("consolidate", POLL_SECONDS, consolidator.catch_up)])


SERVICE = Service("consolidator", build, uses_vectors=True)
