"""Embeds queries, for as long as the model is the one that filled the index."""

import math
import time

import structlog

from citeloom_common.embedding.dense import Embedder, EmbeddingFailed
from citeloom_common.embedding.guard import verify_embedder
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

    async def encode(self, text: str) -> list[float] | Cause:
        """The text's vector, or why there is none that can be compared with the index."""
        try:
            if time.monotonic() > self._trusted_until:
                await verify_embedder(self._embedder, self._vectors)
                self._trusted_until = time.monotonic() + VERIFY_SECONDS
            (vector,) = await self._embedder.embed([text])
        except (Paused, EmbeddingFailed, StoreDown) as error:
            if (fault := Cause.of(error)) != self._fault:
                log.warning("search.keywords_only", code=fault.code, cause=fault.message)
            self._fault = fault
            return fault
        self._fault = None
        return vector
