"""Dense vectors, from a local ONNX model or an OpenAI-compatible endpoint."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence

from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError

# Most endpoints take this many, and a deleted source or a stopping worker is noticed within a second or two.
TEXTS_PER_BATCH = 32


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
