"""An ONNX embedding model, run in this process."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Sequence
from functools import cache
from pathlib import Path

from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType

from citeloom_common.embedding.dense import TEXTS_PER_BATCH, Embedder
from citeloom_common.process.priority import bulk_threads
from citeloom_common.resources.embedding_model import model_folder
from citeloom_common.settings import Settings
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest

# More digits than a float32 holds would only lengthen each message.
DECIMALS = 7
# More texts than a message or a question has.
BULK_FROM = 24
# fastembed refuses to register a name twice, and the cache alone lets two threads both make the first call.
_LOADING = threading.Lock()


class LocalEmbedder(Embedder):
    def __init__(self, settings: Settings) -> None:
        self.model = settings.embedding_model
        with _LOADING:
            self._runner = _load(model_folder(settings), settings.embedding_file, settings.embedding_pooling)

    async def embed_batches(self, texts: Sequence[str], *, urgent: bool = False) -> AsyncIterator[list[list[float]]]:
        threads = bulk_threads() if len(texts) >= BULK_FROM else None
        for batch in batches(texts, TEXTS_PER_BATCH):
            yield await asyncio.get_running_loop().run_in_executor(threads, self._embed, batch)

    def _embed(self, texts: Sequence[str]) -> list[list[float]]:
        # Larger batches are no faster, and make a quantised model's vector depend on its neighbours.
        return [vector.astype(float).round(DECIMALS).tolist() for vector in self._runner.embed(texts, batch_size=1)]


@cache
def _load(folder: Path, file: str, pooling: str) -> TextEmbedding:
    name = f"citeloom/{digest(folder, file, pooling)}"
    dimensions = json.loads((folder / "config.json").read_text(encoding="utf-8"))["hidden_size"]
    TextEmbedding.add_custom_model(name, PoolingType(pooling.upper()), True, ModelSource(hf=name), dimensions, file)
    # One thread for each text in hand: the worker's concurrency is what fills the cores.
    return TextEmbedding(name, cache_dir=str(folder), specific_model_path=str(folder), threads=1)
