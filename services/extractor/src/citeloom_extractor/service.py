"""The extractor's wiring."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from citeloom_common.llm.models import open_models
from citeloom_common.resources.english import make_english_importable
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_common.stores import Stores
from citeloom_common.worker.stage import Service, WorkerSpec
from citeloom_extractor.assertions.sentences import load_parser
from citeloom_extractor.episode_stage import EpisodeExtractorStage, ModelEpisodeExtractorStage
from citeloom_extractor.mentions.ner import english
from citeloom_extractor.stage import ExtractorStage, ModelExtractorStage


@asynccontextmanager
async def build(settings: Settings, stores: Stores) -> AsyncIterator[WorkerSpec]:
    await asyncio.to_thread(make_english_importable, settings)
    await asyncio.to_thread(english)
    await asyncio.to_thread(load_parser)
    vocabulary = load_vocabulary(settings.vocabulary_file)
    async with open_models(settings, stores) as models:
        documents = [ExtractorStage(vocabulary), ModelExtractorStage(models, settings, vocabulary)]
        yield WorkerSpec([*documents, EpisodeExtractorStage(), ModelEpisodeExtractorStage(models, settings)])


SERVICE = Service("extractor", build)
