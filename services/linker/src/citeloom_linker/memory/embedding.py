"""What the linker's two uses of vectors share. Both work off their marks under no lock."""

import asyncio
from collections.abc import Sequence

from citeloom_common.embedding.dense import Embedder, open_embedder
from citeloom_common.embedding.guard import verify_embedder
from citeloom_common.graph.queries import queries_beside
from citeloom_common.settings import Settings
from citeloom_common.vectors.store import Stamp, VectorStore
from citeloom_common.worker.stage import Work

QUERIES = queries_beside(__file__)


class LazyEmbedder:
    """Loaded on first need, which a linker that only sees documents never has."""

    def __init__(self, settings: Settings, vectors: VectorStore) -> None:
        self.model = settings.embedding_model
        self._settings = settings
        self._vectors = vectors
        self._embedder: Embedder | None = None
        self._opening = asyncio.Lock()

    async def embed(self, texts: Sequence[str]) -> tuple[Stamp, list[list[float]]]:
        """With the stamp of the index, which is ready for them."""
        async with self._opening:
            embedder = self._embedder = self._embedder or await open_embedder(self._settings)
        stamp = await verify_embedder(embedder, self._vectors)
        await self._vectors.open_for_writing(stamp)
        return stamp, await embedder.embed(texts)

    async def aclose(self) -> None:
        if self._embedder:
            await self._embedder.aclose()


async def read_marks(work: Work, kind: str) -> tuple[list[str], set[str]]:
    """The ids of a job's marks of one kind, and their keys."""
    marks = await work.workspace.graph.rows(QUERIES["read_marks"], source_id=work.source_id, kind=kind)
    return [mark["id"] for mark in marks], {key for mark in marks for key in mark["keys"]}
