"""Dense vectors, from a local ONNX model or an OpenAI-compatible endpoint.

The configured model is checked to be the one that filled the index, so that two spaces never mix.
"""

import asyncio
import math
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence

from citeloom_common.errors import Paused
from citeloom_common.settings import Settings
from citeloom_common.vectors.store import ModelFingerprint, VectorStore
from citeloom_domain.errors import CiteloomError

# Most endpoints take this many, and a deleted source or a stopping worker is noticed within a second or two.
TEXTS_PER_BATCH = 32
PROBE_TEXT = "A loom weaves 1,204 threads into one cloth, and each can be traced back to its spool."
# One quantised model differs a little between processors. Two models agree far less than this.
SAME_SPACE_COSINE = 0.98


class EmbeddingFailed(CiteloomError):
    code = "embedding_failed"


class Embedder(ABC):
    """Takes any number of texts, and cuts them into batches itself. `urgent` means that a person is waiting."""

    model: str

    @abstractmethod
    def embed_batches(self, texts: Sequence[str], *, urgent: bool = False) -> AsyncIterator[list[list[float]]]:
        """The vectors in order, a batch at a time, so that a caller can keep those that came before a failure."""

    async def embed(self, texts: Sequence[str], *, urgent: bool = False) -> list[list[float]]:
        return [vector async for batch in self.embed_batches(texts, urgent=urgent) for vector in batch]

    async def aclose(self) -> None:  # noqa: B027
        """A local model stays loaded for the life of the process."""


async def open_embedder(settings: Settings) -> Embedder:
    # Imported here so that a process loads only the model that it uses.
    if settings.embedding_url:
        from citeloom_common.embedding.endpoint import EndpointEmbedder

        return EndpointEmbedder(settings)
    from citeloom_common.embedding.local import LocalEmbedder

    return await asyncio.to_thread(LocalEmbedder, settings)


class EmbeddingChanged(Paused):
    code = "embedding_changed"


async def verify_embedder(embedder: Embedder, vectors: VectorStore, *, urgent: bool = False) -> ModelFingerprint:
    """The index's fingerprint, if this embedder's vectors belong in it. An empty index adopts the embedder."""
    configured = await fingerprint_of(embedder, urgent=urgent)
    stored = await vectors.claim(configured)
    if not same_space(stored, configured):
        replaced = None if stored.used else await vectors.replace_unused(configured)
        if replaced is None:
            raise EmbeddingChanged(_explain(stored, configured))
        stored = replaced
    vectors.verified = stored.collection
    return stored


async def fingerprint_of(embedder: Embedder, *, urgent: bool = False) -> ModelFingerprint:
    """This embedder's fingerprint, with the name of a new collection."""
    try:
        (probe,) = await embedder.embed([PROBE_TEXT], urgent=urgent)
    except EmbeddingFailed as error:
        raise Paused(error.message, code=error.code) from error
    return ModelFingerprint(model=embedder.model, probe=probe)


def same_space(one: ModelFingerprint, other: ModelFingerprint) -> bool:
    stored, probe = one.probe, other.probe
    if len(stored) != len(probe):
        return False
    product = sum(a * b for a, b in zip(stored, probe, strict=True))
    return product >= SAME_SPACE_COSINE * math.hypot(*stored) * math.hypot(*probe)


def _explain(stored: ModelFingerprint, configured: ModelFingerprint) -> str:
    was, now = (f"{fingerprint.model} ({len(fingerprint.probe)} dimensions)" for fingerprint in (stored, configured))
    change = f"{now} now returns different vectors" if was == now else f"the configured model is {now}"
    return (
        f"The index was built with {was}, but {change}. Nothing was dropped: search uses keywords alone, "
        "and new documents wait. To go on with the index as it is, give the services its model "
        "(CITELOOM_EMBEDDING_MODEL) and restart them. To move it to the configured model, run `citeloom reembed`."
    )
