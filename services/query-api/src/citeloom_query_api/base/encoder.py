"""Embeds queries, for as long as the model is the one that filled the index."""

import math
import time
from collections.abc import Sequence

import structlog

from citeloom_common.embedding.dense import Embedder, EmbeddingFailed, verify_embedder
from citeloom_common.errors import Paused, StoreDown
from citeloom_common.jobs.job import Cause
from citeloom_common.vectors.store import VectorStore

# An endpoint can change its model while we run.
VERIFY_SECONDS = 30.0

log = structlog.get_logger()


class QueryEncoder:
    def __init__(self, embedder: Embedder, vectors: VectorStore) -> None:
        self._embedder = embedder
        self._vectors = vectors
        self._trusted_until = -math.inf
        self._fault: Cause | None = None

    @property
    def model(self) -> str:
        return self._embedder.model

    @property
    def space(self) -> str | None:
        """Changes when an endpoint's new vectors, under the same name, have been re-embedded."""
        return self._vectors.verified

    async def encode(self, text: str) -> list[float] | Cause:
        """The text's vector, or why there is none that can be compared with the index."""
        vectors = await self.encode_all([text])
        return vectors if isinstance(vectors, Cause) else vectors[0]

    async def encode_all(self, texts: Sequence[str]) -> list[list[float]] | Cause:
        try:
            if time.monotonic() > self._trusted_until or await self._is_reembedded():
                await verify_embedder(self._embedder, self._vectors, urgent=True)
                self._trusted_until = time.monotonic() + VERIFY_SECONDS
            vectors = await self._embedder.embed(texts, urgent=True)
        except (Paused, EmbeddingFailed, StoreDown) as error:
            if (fault := Cause.of(error)) != self._fault:
                log.warning("search.keywords_only", code=fault.code, cause=fault.message)
            self._fault = fault
            return fault
        self._fault = None
        return vectors

    async def _is_reembedded(self) -> bool:
        fingerprint = await self._vectors.fingerprint()
        return fingerprint is not None and fingerprint.collection != self._vectors.verified
