"""A source's key phrases, from which the linker derives concepts, and each concept's vector for that source."""

from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeloom_common.embedding.dense import Embedder
from citeloom_common.graph.store import Row
from citeloom_common.records.projection import blend, concept_spec
from citeloom_common.settings import Settings
from citeloom_common.stores import Workspace
from citeloom_common.vectors.store import ModelFingerprint
from citeloom_domain.ids import digest
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.markers import without_masks, without_recalled
from citeloom_parser.key_phrases import Phrase, key_phrases

PHRASES_PER_TEXT = 3
PHRASES_PER_DOCUMENT = 32
# Any two of these look alike, whatever they are about.
UNTAGGED_KINDS = ("reference", "table")
# About 15 MB with the default model.
CACHED_PHRASES = 8192
PHRASE_WEIGHT: float = Settings.model_fields["concept_phrase_weight"].default
Vector = NDArray[np.float32]


class TaggedText(NamedTuple):
    """A chunk or an episode, with its key phrases."""

    id: str
    generation: int
    # The document that it is part of, or its own id.
    source_id: str
    words: str
    phrases: list[Phrase]

    def properties(self, owner: str) -> Row:
        """What its node stores. `wording` is the same for texts that repeat each other word for word."""
        return {
            "wording": digest(owner, *self.words.casefold().split()),
            "concept_ids": [concept_id(owner, phrase.key) for phrase in self.phrases],
            "phrase_keys": [phrase.key for phrase in self.phrases],
            "phrases": [phrase.words for phrase in self.phrases],
            "phrase_weights": [phrase.weight for phrase in self.phrases],
        }


def concept_id(owner: str, phrase_key: str) -> str:
    return f"concept_{owner}_{digest(phrase_key)}"


def tag_chunks(document_id: str, generation: int, chunks: Sequence[Row]) -> list[TaggedText]:
    prose = [chunk for chunk in chunks if chunk["kind"] not in UNTAGGED_KINDS]
    found = key_phrases([chunk["text"] for chunk in prose], min(PHRASES_PER_DOCUMENT, PHRASES_PER_TEXT * len(prose)))
    return [
        TaggedText(chunk["id"], generation, document_id, chunk["text"], phrases)
        for chunk, phrases in zip(prose, found, strict=True)
        if phrases is not None
    ]


def tag_episodes(episodes: Sequence[Episode]) -> list[TaggedText]:
    texts = []
    # A system prompt is sent with every turn, and would be related to everything.
    for episode in (each for each in episodes if each.role != "system"):
        words = "\n".join(filter(None, (episode.title, without_recalled(episode.text))))
        if phrases := key_phrases([without_masks(words)], PHRASES_PER_TEXT)[0]:
            texts.append(TaggedText(episode.id, episode.generation, episode.id, words, phrases))
    return texts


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


class ConceptIndexer:
    def __init__(self, embedder: Embedder, phrase_weight: float = PHRASE_WEIGHT) -> None:
        self._phrases = PhraseVectors(embedder)
        self._phrase_weight = phrase_weight

    async def index(
        self,
        workspace: Workspace,
        owner: str,
        fingerprint: ModelFingerprint,
        texts: Sequence[tuple[TaggedText, list[list[float]]]],
    ) -> None:
        """Give all the texts of a source in one call, each with the vectors of its passages."""
        parents: defaultdict[tuple[str, int, Phrase], list[list[float]]] = defaultdict(list)
        for text, vectors in texts:
            for phrase in text.phrases:
                parents[text.source_id, text.generation, phrase] += vectors
        scope = (fingerprint.collection, workspace.name, owner)
        embedded = await self._phrases.embed(scope, [phrase.words for _, _, phrase in parents])
        index = workspace.vectors.of_user(owner, "concepts")
        points = [
            concept_spec(source_id, generation, concept_id(owner, phrase.key), phrase.words).point(
                index, blend(embedded[phrase.words], vectors, self._phrase_weight)
            )
            for (source_id, generation, phrase), vectors in parents.items()
        ]
        if points:
            await index.upsert(fingerprint, points)
