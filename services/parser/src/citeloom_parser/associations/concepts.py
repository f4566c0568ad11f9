"""Concepts: one node for each phrase of an owner, and one vector for each source that it tags."""

from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from citeloom_common.embedding.dense import Embedder
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records.evidence import ROWS_PER_WRITE
from citeloom_common.records.projection import blend, concept_spec
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import Point
from citeloom_common.vectors.store import ModelFingerprint
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_parser.associations.phrases import Phrase
from citeloom_parser.associations.texts import Owner, Text

QUERIES = queries_beside(__file__)
# About 15 MB with the default model.
CACHED_PHRASES = 8192
PHRASE_WEIGHT: float = Settings.model_fields["concept_phrase_weight"].default
Vector = NDArray[np.float32]


def concept_id(owner: str, phrase_key: str) -> str:
    return f"concept_{owner}_{digest(phrase_key)}"


class PhraseVectors:
    """Embeds phrases, and keeps the latest. No scope is answered from another's."""

    def __init__(self, embedder: Embedder, capacity: int = CACHED_PHRASES) -> None:
        self._embedder = embedder
        self._capacity = capacity
        self._cache: OrderedDict[str, Vector] = OrderedDict()

    async def embed(self, scope: tuple[str, ...], phrases: Sequence[str]) -> dict[str, Vector]:
        slots = {phrase: digest(*scope, phrase) for phrase in phrases}
        found = {phrase: self._cache[slot] for phrase, slot in slots.items() if slot in self._cache}
        missing = [phrase for phrase in slots if phrase not in found]
        waiting = iter(missing)
        try:
            async for batch in self._embedder.embed_batches(missing):
                found.update((next(waiting), np.asarray(vector, dtype=np.float32)) for vector in batch)
        finally:
            # After a failure too, so that the next attempt does not pay for these again.
            self._keep({slot: found[phrase] for phrase, slot in slots.items() if phrase in found})
        return found

    def _keep(self, vectors: dict[str, Vector]) -> None:
        for slot, vector in vectors.items():
            self._cache[slot] = vector
            self._cache.move_to_end(slot)
        while len(self._cache) > self._capacity:
            self._cache.popitem(last=False)


class Tagger:
    def __init__(self, embedder: Embedder, phrase_weight: float = PHRASE_WEIGHT) -> None:
        self._phrases = PhraseVectors(embedder)
        self._phrase_weight = phrase_weight

    async def tag(self, owner: Owner, fingerprint: ModelFingerprint, texts: Sequence[Text]) -> None:
        """Give all the texts of a source in one call. Whoever erases the source deletes its concepts' vectors."""
        if points := await self._points(owner, fingerprint, texts):
            await owner.workspace.vectors.of_user(owner.key, "concepts").upsert(fingerprint, points)
        for batch in batches(texts, ROWS_PER_WRITE):
            await owner.write(partial(_write_tags, owner.key, batch))

    async def _points(self, owner: Owner, fingerprint: ModelFingerprint, texts: Sequence[Text]) -> list[Point]:
        parents: defaultdict[tuple[str, int, Phrase], list[list[float]]] = defaultdict(list)
        for text in texts:
            for phrase in text.phrases:
                parents[text.source_id, text.generation, phrase] += text.vectors
        scope = (fingerprint.collection, owner.workspace.name, owner.key)
        embedded = await self._phrases.embed(scope, [phrase.words for _, _, phrase in parents])
        index = owner.workspace.vectors.of_user(owner.key, "concepts")
        return [
            concept_spec(source_id, generation, concept_id(owner.key, phrase.key), phrase.words).point(
                index, blend(embedded[phrase.words], vectors, self._phrase_weight)
            )
            for (source_id, generation, phrase), vectors in parents.items()
        ]


async def _write_tags(owner: str, texts: Sequence[Text], transaction: Transaction) -> None:
    rows: list[Row] = [
        {
            "id": text.id,
            "generation": text.generation,
            "wording": digest(owner, *text.words.casefold().split()),
            "tags": [{"id": concept_id(owner, phrase.key), **phrase._asdict()} for phrase in text.phrases],
        }
        for text in texts
    ]
    await transaction.rows(QUERIES["tag_texts"], rows=rows, user=owner, is_memory=owner != keys.LIBRARY)


async def drop_earlier_tags(document_id: str, generation: int, transaction: Transaction) -> None:
    await transaction.rows(QUERIES["drop_earlier_tags"], source_id=document_id, generation=generation)
