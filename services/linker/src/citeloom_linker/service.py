"""The linker's wiring."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial

from citeloom_common.embedding.indexing import LazyEmbedder
from citeloom_common.llm.models import open_models
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import PeriodicTask, Service, WorkerSpec
from citeloom_linker.erasure.stages import SourceEraser, WorkspaceEraser
from citeloom_linker.erasure.strays import STRAY_AFTER, remove_stray_files
from citeloom_linker.memory.erasure import MemoryEraser
from citeloom_linker.memory.stages import EpisodeLinkerStage, ModelEpisodeLinkerStage
from citeloom_linker.stage import LinkerStage, ModelLinkerStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[WorkerSpec]:
    strays = PeriodicTask("remove stray files", STRAY_AFTER.total_seconds(), partial(remove_stray_files, stores))
    async with open_models(settings, stores) as models, aclosing(LazyEmbedder(settings, stores.vectors)) as embedder:
        stages = [LinkerStage(), SourceEraser(stores.queue), WorkspaceEraser(), ModelLinkerStage(models, settings)]
        memory = [EpisodeLinkerStage(embedder), ModelEpisodeLinkerStage(models, settings, embedder), MemoryEraser()]
        yield WorkerSpec([*stages, *memory], [strays])


SERVICE = Service("linker", build, uses_vectors=True)
