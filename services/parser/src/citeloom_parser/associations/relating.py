"""RELATES_TO: the index finds what is close, and the graph decides what is joined."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.vectors.index import Probe
from citeloom_common.vectors.store import Vectors
from citeloom_domain.grouping import batches
from citeloom_domain.memory import keys
from citeloom_parser.associations.closeness import Known, Neighbour, Pair, closest, offer
from citeloom_parser.associations.texts import Owner, Text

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


class Match(NamedTuple):
    text: Text
    other_id: str
    other_generation: int
    weight: float


async def relate(owner: Owner, texts: Sequence[Text]) -> None:
    """Call it once the texts are indexed and tagged. Of two writers at once, the later then finds the other's."""
    library = owner.workspace.vectors
    for batch in batches(texts, TEXTS_PER_WRITE):
        if owner.key == keys.LIBRARY:
            peers, chunks = await _matches(library, batch, "chunk_id", REACH, MIN_FOR_CHUNKS), []
        else:
            episodes = library.of_user(owner.key, "episodes")
            peers = await _matches(episodes, batch, "source_id", REACH, MIN_FOR_EPISODES)
            # More than are kept, since some will be tables, references or copies.
            chunks = await _matches(library, batch, "chunk_id", 3 * CHUNKS_PER_EPISODE, MIN_FOR_EPISODES)
        if peers or chunks:
            await owner.write(partial(_join, peers, chunks))


async def _matches(index: Vectors, texts: Sequence[Text], id_field: str, limit: int, least: float) -> list[Match]:
    """Weakest first, so that in a dictionary two texts are as close as their closest passages."""
    asking = [(text, Probe(source_id=text.source_id, dense=vector)) for text in texts for vector in text.vectors]
    found = await index.neighbours([probe for _, probe in asking], limit, least)
    matches = [
        Match(text, getattr(hit.payload, id_field), hit.payload.generation, round(hit.score, WEIGHT_DECIMALS))
        for (text, _), hits in zip(asking, found, strict=True)
        for hit in hits
    ]
    return sorted(matches, key=lambda match: match.weight)


async def _join(peers: list[Match], chunks: list[Match], transaction: Transaction) -> None:
    known = await _read(transaction, [*peers, *chunks])
    pairs = {_pair(match): match.weight for match in peers if _is_current(match, known)}
    lists, joined = offer(known, pairs)
    edges = {pair: pairs[pair] for pair in joined} | _edges_to_chunks(chunks, known)
    if lists or edges:
        await transaction.rows(
            QUERIES["join_texts"],
            lists=[_list_row(text_id, neighbours) for text_id, neighbours in lists.items()],
            edges=[{"from": one, "to": other, "weight": weight} for (one, other), weight in edges.items()],
        )


async def _read(transaction: Transaction, matches: list[Match]) -> dict[str, Known]:
    ids = sorted({text_id for match in matches for text_id in _pair(match)})
    texts = (await transaction.one(QUERIES["read_closest"], ids=ids))["texts"]
    # Close texts list much the same others, so each of those is read once.
    other_ids = {each for _, _, _, listed, *_ in texts for each in listed or ()}.difference(ids)
    others = (await transaction.one(QUERIES["read_wordings"], ids=sorted(other_ids)))["texts"] if other_ids else []
    wordings = {(text_id, generation): wording for text_id, generation, wording, *_ in (*texts, *others)}
    return {
        text_id: Known(generation, wording, _still_there(columns, wordings))
        for text_id, generation, wording, *columns in texts
    }


def _still_there(columns: list[list[Any] | None], wordings: dict[tuple[str, int], str]) -> list[Neighbour]:
    """Of a stored list, those that have not been erased or replaced since."""
    return [
        Neighbour(text_id, generation, wordings[text_id, generation], weight)
        for text_id, generation, weight in zip(*(column or () for column in columns), strict=True)
        if (text_id, generation) in wordings
    ]


def _pair(match: Match) -> Pair:
    return min(match.text.id, match.other_id), max(match.text.id, match.other_id)


def _is_current(match: Match, known: dict[str, Known]) -> bool:
    ends = ((match.text.id, match.text.generation), (match.other_id, match.other_generation))
    return all(text_id in known and known[text_id].generation == generation for text_id, generation in ends)


def _edges_to_chunks(matches: list[Match], known: dict[str, Known]) -> dict[Pair, float]:
    """The chunk has no say, since memory never alters the library."""
    near = defaultdict(list)
    for text, chunk_id, generation, weight in (match for match in matches if _is_current(match, known)):
        near[text.id].append(Neighbour(chunk_id, generation, known[chunk_id].wording, weight))
    return {
        (text_id, chunk.id): chunk.weight
        for text_id, chunks in near.items()
        for chunk in closest(chunks, CHUNKS_PER_EPISODE)
    }


def _list_row(text_id: str, neighbours: list[Neighbour]) -> Row:
    ids, generations, _, weights = map(list, zip(*neighbours, strict=True))
    return {"id": text_id, "closest_ids": ids, "closest_generations": generations, "closest_weights": weights}
