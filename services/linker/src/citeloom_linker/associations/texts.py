"""Derives TAGS and RELATES_TO for the chunks and episodes that the parser has given key phrases and vectors.

The index finds what is close, under no lock. The graph then decides what is joined, under the owner's lock.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from citeloom_common.errors import Superseded
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.records import dirty
from citeloom_common.records.episodes import lock_memory
from citeloom_common.vectors.index import Payload, Probe
from citeloom_common.vectors.store import Vectors
from citeloom_common.worker.stage import Work
from citeloom_domain.grouping import batches
from citeloom_domain.memory import keys
from citeloom_linker.associations.neighbours import IdPair, ListedText, Neighbour, closest, offer

QUERIES = queries_beside(__file__)
# Cosines. The papers of one field share so many words that two chunks need more.
MIN_FOR_EPISODES = 0.6
MIN_FOR_CHUNKS = 0.7
# How many texts a new one is offered to. Order can matter only where more than these are close to one text.
REACH = 32
CHUNKS_PER_EPISODE = 3
# The index's last digits depend on which of two texts asked.
WEIGHT_DECIMALS = 2
# Keeps each hold on the owner's lock short.
TEXTS_PER_WRITE = 100


class TextVersion(NamedTuple):
    """A chunk or an episode. Nothing is joined to one that has another generation by now."""

    id: str
    generation: int


class CloseTexts(NamedTuple):
    text: TextVersion
    other: TextVersion
    weight: float

    @property
    def ids(self) -> IdPair:
        return min(self.text.id, self.other.id), max(self.text.id, self.other.id)


Probes = Mapping[TextVersion, list[Probe]]


async def associate_texts(work: Work, owner: str) -> None:
    """Every text is indexed before it is marked, so of two jobs at once each finds the other's."""
    mark_ids, source_ids = await dirty.read_marks(work, dirty.TEXTS)
    if not mark_ids:
        return
    library = work.workspace.vectors
    is_library = owner == keys.LIBRARY
    own_index = library if is_library else library.of_user(owner, "episodes")
    rows = await work.workspace.graph.rows(QUERIES["list_texts"], ids=sorted(source_ids))
    stored = await _read_probes(own_index, sorted(source_ids)) if rows else {}
    for batch in batches(rows, TEXTS_PER_WRITE):
        texts = [TextVersion(row["id"], row["generation"]) for row in batch if row["has_wording"]]
        probes = {text: stored.get(text, []) for text in texts}
        peers = await _search(own_index, probes, REACH, MIN_FOR_CHUNKS if is_library else MIN_FOR_EPISODES)
        # More are asked for than are kept, since some will be tables, references or copies.
        chunks = [] if is_library else await _search(library, probes, 3 * CHUNKS_PER_EPISODE, MIN_FOR_EPISODES)
        await work.write(partial(_write, owner, [row["id"] for row in batch], peers, chunks))
    await work.write(lambda transaction: dirty.clear_marks(transaction, mark_ids))


def _text_of(payload: Payload) -> TextVersion:
    """A chunk has one point, and an episode has one for each of its passages."""
    is_episode = payload.source_id.startswith(keys.EPISODE_PREFIX)
    return TextVersion(payload.source_id if is_episode else payload.chunk_id, payload.generation)


async def _read_probes(index: Vectors, source_ids: list[str]) -> Probes:
    probes = defaultdict(list)
    for point in await index.current_points(source_ids=source_ids):
        probes[_text_of(point.payload)].append(Probe(source_id=point.payload.source_id, dense=point.dense))
    return probes


async def _search(index: Vectors, probes: Probes, limit: int, min_score: float) -> list[CloseTexts]:
    """Weakest first, so that in a dictionary two texts are as close as their closest passages."""
    asking = [(text, probe) for text, own in probes.items() for probe in own]
    found = await index.neighbours([probe for _, probe in asking], limit, min_score) if asking else []
    close = [
        CloseTexts(text, _text_of(hit.payload), round(hit.score, WEIGHT_DECIMALS))
        for (text, _), hits in zip(asking, found, strict=True)
        for hit in hits
    ]
    return sorted(close, key=lambda each: each.weight)


async def _write(
    owner: str, ids: list[str], peers: list[CloseTexts], chunks: list[CloseTexts], transaction: Transaction
) -> None:
    if not await lock_memory(transaction, owner):
        raise Superseded("The user's memory is being erased.")
    await transaction.rows(QUERIES["replace_tags"], ids=ids, user=owner, is_memory=owner != keys.LIBRARY)
    if not (peers or chunks):
        return
    known = await _read_lists(transaction, [*peers, *chunks])
    pairs = {each.ids: each.weight for each in peers if _is_current(each, known)}
    lists, joined = offer(known, pairs)
    edges = {pair: pairs[pair] for pair in joined} | _edges_to_chunks(chunks, known)
    if lists or edges:
        await transaction.rows(
            QUERIES["join_texts"],
            lists=[_list_row(text_id, neighbours) for text_id, neighbours in lists.items()],
            edges=[{"from": one, "to": other, "weight": weight} for (one, other), weight in edges.items()],
        )


async def _read_lists(transaction: Transaction, close: Sequence[CloseTexts]) -> dict[str, ListedText]:
    ids = sorted({text_id for each in close for text_id in each.ids})
    texts = (await transaction.one(QUERIES["read_closest"], ids=ids))["texts"]
    # Close texts list much the same others, so each of those is read once.
    other_ids = {each for _, _, _, listed, *_ in texts for each in listed or ()}.difference(ids)
    others = (await transaction.one(QUERIES["read_wordings"], ids=sorted(other_ids)))["texts"] if other_ids else []
    wordings = {(text_id, generation): wording for text_id, generation, wording, *_ in (*texts, *others)}
    return {
        text_id: ListedText(generation, wording, _still_there(columns, wordings))
        for text_id, generation, wording, *columns in texts
    }


def _still_there(columns: list[list[Any] | None], wordings: dict[tuple[str, int], str]) -> list[Neighbour]:
    """Of a stored list, those that have not been erased or replaced since."""
    return [
        Neighbour(text_id, generation, wordings[text_id, generation], weight)
        for text_id, generation, weight in zip(*(column or () for column in columns), strict=True)
        if (text_id, generation) in wordings
    ]


def _is_current(close: CloseTexts, known: dict[str, ListedText]) -> bool:
    return all(each.id in known and known[each.id].generation == each.generation for each in (close.text, close.other))


def _edges_to_chunks(close: list[CloseTexts], known: dict[str, ListedText]) -> dict[IdPair, float]:
    """These edges are on no chunk's list, since memory never alters the library."""
    near = defaultdict(list)
    for episode, chunk, weight in (each for each in close if _is_current(each, known)):
        near[episode.id].append(Neighbour(*chunk, known[chunk.id].wording, weight))
    return {
        (episode_id, chunk.id): chunk.weight
        for episode_id, chunks in near.items()
        for chunk in closest(chunks, CHUNKS_PER_EPISODE)
    }


def _list_row(text_id: str, neighbours: list[Neighbour]) -> Row:
    ids, generations, _, weights = map(list, zip(*neighbours, strict=True))
    return {"id": text_id, "closest_ids": ids, "closest_generations": generations, "closest_weights": weights}
