"""An embedder that is loaded on first need, for a service that may never have one."""

import asyncio
from collections.abc import Sequence

from citeloom_common.embedding.dense import Embedder, open_embedder
from citeloom_common.embedding.fingerprint import verify_embedder
from citeloom_common.settings import Settings
from citeloom_common.vectors.store import ModelFingerprint, VectorStore


class LazyEmbedder:
    def __init__(self, settings: Settings, vectors: VectorStore) -> None:
        self.model = settings.embedding_model
        self._settings = settings
        self._vectors = vectors
        self._embedder: Embedder | None = None
        self._opening = asyncio.Lock()

    async def ready(self) -> tuple[ModelFingerprint, Embedder]:
        """Loads and verifies the embedder, and opens the index for writing."""
        async with self._opening:
            embedder = self._embedder = self._embedder or await open_embedder(self._settings)
        fingerprint = await verify_embedder(embedder, self._vectors)
        await self._vectors.open_for_writing(fingerprint)
        return fingerprint, embedder

    async def embed(self, texts: Sequence[str]) -> tuple[ModelFingerprint, list[list[float]]]:
        fingerprint, embedder = await self.ready()
        return fingerprint, await embedder.embed(texts)

    async def aclose(self) -> None:
        if self._embedder:
            await self._embedder.aclose()
