"""The parser's wiring."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from citeloom_common.embedding.dense import open_embedder
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import Service, WorkerSpec
from citeloom_parser.concepts import ConceptIndexer
from citeloom_parser.episode_stage import EpisodeParserStage
from citeloom_parser.sandbox import Sandbox
from citeloom_parser.stage import ParserStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[WorkerSpec]:
    async with aclosing(await open_embedder(settings)) as embedder, aclosing(Sandbox(settings)) as sandbox:
        vectors, concepts = stores.vectors, ConceptIndexer(embedder, settings.concept_phrase_weight)
        yield WorkerSpec(
            [ParserStage(sandbox, embedder, vectors, concepts), EpisodeParserStage(embedder, vectors, concepts)]
        )


SERVICE = Service("parser", build, uses_vectors=True)
