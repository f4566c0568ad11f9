"""The parser's wiring."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from citeloom_common.embedding.dense import open_embedder
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import Duties, Service
from citeloom_parser.episodes import EpisodeParserStage
from citeloom_parser.sandbox import Sandbox
from citeloom_parser.stage import ParserStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[Duties]:
    async with aclosing(await open_embedder(settings)) as embedder, aclosing(Sandbox(settings)) as sandbox:
        yield Duties([ParserStage(sandbox, embedder, stores.vectors), EpisodeParserStage(embedder, stores.vectors)])


SERVICE = Service("parser", build, uses_vectors=True)
