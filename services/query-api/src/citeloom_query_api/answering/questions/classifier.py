"""Classifies questions by the configured embedding model, or by words alone while that gives no vectors."""

import asyncio
import uuid
from contextlib import suppress
from pathlib import Path

import numpy as np

from citeloom_common.embedding.dense import TEXTS_PER_BATCH
from citeloom_common.jobs.job import Cause
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_query_api.answering.questions.examples import examples
from citeloom_query_api.answering.questions.regression import KernelRidge, Matrix
from citeloom_query_api.base.context import Context
from citeloom_query_api.base.encoder import QueryEncoder

# Enough to tell two models apart, and few enough that a hosted one gives the same each time.
PROBE_DIGITS = 2


class QuestionClassifier:
    def __init__(self, encoder: QueryEncoder, cache_dir: Path | None = None) -> None:
        self._encoder = encoder
        self._cache_dir = cache_dir
        self._labelled = [(question_type, text) for question_type, texts in examples().items() for text in texts]
        self._fitting = asyncio.Lock()
        self._by_meaning: KernelRidge | None = None
        self._space: str | None = None
        self._by_words: KernelRidge | None = None
        # The vectors of the examples so far. Under a rate limit, it takes several questions to get them all.
        self._embedded: list[list[float]] = []

    async def scores(self, wordings: list[str]) -> list[dict[str, float]]:
        vectors = await self._encoder.encode_all(wordings)
        async with self._fitting:
            if self._space != self._encoder.space:
                self._space, self._by_meaning, self._embedded = self._encoder.space, None, []
            if not isinstance(vectors, Cause) and (fitted := self._by_meaning or await self._fit()):
                return [fitted.scores(*pair) for pair in zip(wordings, vectors, strict=True)]
            self._by_words = self._by_words or await asyncio.to_thread(KernelRidge, self._labelled, None)
        return [self._by_words.scores(wording, None) for wording in wordings]

    async def _fit(self) -> KernelRidge | None:
        if (vectors := await self._embed_examples()) is not None:
            self._by_meaning = await asyncio.to_thread(KernelRidge, self._labelled, vectors)
        return self._by_meaning

    async def _embed_examples(self) -> Matrix | None:
        """This takes seconds, so it is kept in the cache folder if that can be written."""
        wordings = [wording for _, wording in self._labelled]
        probe = await self._encoder.encode(wordings[0])
        if isinstance(probe, Cause):
            return None
        key = digest(self._encoder.model, [round(value, PROBE_DIGITS) for value in probe], *wordings)
        path = self._cache_dir and self._cache_dir / "intents" / f"{key}.npy"
        if path and (kept := await asyncio.to_thread(_load, path)) is not None:
            return kept
        for batch in batches(wordings[len(self._embedded) :], TEXTS_PER_BATCH):
            vectors = await self._encoder.encode_all(batch)
            if isinstance(vectors, Cause):
                return None
            self._embedded += vectors
        matrix, self._embedded = np.array(self._embedded, dtype=np.float32), []
        if path:
            await asyncio.to_thread(_keep, path, matrix)
        return matrix


def open_classifier(context: Context) -> QuestionClassifier:
    return QuestionClassifier(context.encoder, context.settings.cache_dir)


def _load(path: Path) -> Matrix | None:
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), dtype=np.float32)
    return None


def _keep(path: Path, matrix: Matrix) -> None:
    """Under another name first, since replicas may share the folder."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_stem(uuid.uuid4().hex)
        np.save(unfinished, matrix)
        unfinished.replace(path)
