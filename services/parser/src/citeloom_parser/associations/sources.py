"""Which of a document's chunks and of a user's episodes are tagged and joined, and by how many phrases."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records.dirty import lock_library
from citeloom_common.records.episodes import Batch
from citeloom_common.vectors.store import ModelFingerprint
from citeloom_common.worker.stage import Work
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.markers import without_masks, without_recalled
from citeloom_parser.associations.concepts import Tagger, drop_earlier_tags
from citeloom_parser.associations.phrases import key_phrases
from citeloom_parser.associations.relating import relate
from citeloom_parser.associations.texts import Owner, Text

PHRASES_PER_TEXT = 3
PHRASES_PER_DOCUMENT = 32
# Any two of these look alike, whatever they are about.
UNTAGGED_KINDS = ("reference", "table")


async def associate_chunks(
    work: Work, tagger: Tagger, fingerprint: ModelFingerprint, chunks: Sequence[Row], vectors: Sequence[list[float]]
) -> None:
    prose = [each for each in zip(chunks, vectors, strict=True) if each[0]["kind"] not in UNTAGGED_KINDS]
    limit = min(PHRASES_PER_DOCUMENT, PHRASES_PER_TEXT * len(prose))
    found = await asyncio.to_thread(key_phrases, [chunk["text"] for chunk, _ in prose], limit)
    texts = [
        Text(chunk["id"], work.event.generation, work.source_id, chunk["text"], [vector], phrases)
        for (chunk, vector), phrases in zip(prose, found, strict=True)
        if phrases is not None
    ]
    owner = Owner(work.workspace, keys.LIBRARY, partial(_write_to_library, work))
    await tagger.tag(owner, fingerprint, texts)
    await relate(owner, texts)


async def forget_earlier_parse(work: Work) -> None:
    await _write_to_library(work, partial(drop_earlier_tags, work.source_id, work.event.generation))


async def _write_to_library(work: Work, change: Callable[[Transaction], Awaitable[Any]]) -> None:
    async def locked(transaction: Transaction) -> None:
        await lock_library(transaction)
        await change(transaction)

    await work.write(locked)


async def associate_episodes(
    batch: Batch,
    tagger: Tagger,
    fingerprint: ModelFingerprint,
    episodes: Sequence[Episode],
    vectors: Mapping[str, list[list[float]]],
) -> None:
    texts = await asyncio.to_thread(_episode_texts, episodes, vectors)
    owner = Owner(batch.work.workspace, batch.user, batch.write)
    await tagger.tag(owner, fingerprint, texts)
    await relate(owner, texts)


def _episode_texts(episodes: Sequence[Episode], vectors: Mapping[str, list[list[float]]]) -> list[Text]:
    texts = []
    # A system prompt is sent with every turn, and would be tied to everything.
    for episode in (each for each in episodes if each.role != "system" and each.id in vectors):
        words = "\n".join(filter(None, (episode.title, without_recalled(episode.text))))
        if phrases := key_phrases([without_masks(words)], PHRASES_PER_TEXT)[0]:
            texts.append(Text(episode.id, episode.generation, episode.id, words, vectors[episode.id], phrases))
    return texts
