"""Reading candidates from the graph. The index finds, and the graph decides."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_common.vectors.index import Payload
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import extent_of
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.withholding import corrections_of, without_blanks
from citeloom_domain.text.names import name_key
from citeloom_query_api.retrieval.candidates import ChunkCandidate, EpisodeCandidate
from citeloom_query_api.retrieval.query.cues import EARLIEST, LATEST, Span
from citeloom_query_api.retrieval.query.keywords import WORD
from citeloom_query_api.retrieval.retrievers.index import Match

QUERIES = queries_beside(__file__)
# For so many of the best matches, so many turns on either side are read.
WITH_NEIGHBOURS, REACH = 16, 2
EPISODES_PER_PERIOD = 30
# An episode that the index did not find is shown by its first passage. That may come after some recalled text.
OPENING_READ, OPENING_SHOWN = 12_000, 1000
LONGEST_NAME_WORDS = 4
MOST_NAME_WORDS = 60
# For a chunk that mentions a named entity, in any paper but the one that brought it in.
MENTIONED_ELSEWHERE = 0.4


class Stored(NamedTuple):
    node_id: str
    generation: int
    id: str
    kind: str
    role: str
    speaker: str | None
    title: str | None
    session_id: str | None
    written_at: str
    texts: list[str]
    names_json: str | None
    pinned: bool
    stated: list[tuple[str | None, str | None]]
    outdated: list[tuple[int, int, str]]
    # The facts whose sentence is withheld for another fact's sake. None if nothing is withheld.
    unquoted: list[str] | None


async def read_episodes(
    graph: Graph,
    user: str,
    matches: Sequence[Match] = (),
    node_ids: Collection[str] = (),
    periods: Sequence[Span] = (),
) -> dict[str, EpisodeCandidate]:
    """By the id of their passage in the index, or by their node's where the index did not find them.

    The turns around the first matches are read too.
    """
    hits = defaultdict(list)
    for hit, *_ in matches:
        hits[hit.source_id].append(hit)
    rows = await graph.read(
        QUERIES["read_episodes"],
        user=user,
        owner_id=keys.owner_id(user),
        ids=[*hits, *sorted(each for each in node_ids if each not in hits and keys.owner_of(each) == user)],
        extents={node_id: [list(extent_of(hit.chunk_id)) for hit in own] for node_id, own in hits.items()},
        periods=[[moment.astimezone(UTC).isoformat(timespec="microseconds") for moment in each] for each in periods],
        seeds=min(len(hits), WITH_NEIGHBOURS),
        reach=REACH,
        per_period=EPISODES_PER_PERIOD,
        opening=OPENING_READ,
    )
    return {key: episode for row in rows for key, episode in _episodes(row, hits)}


def _episodes(row: Row, hits: Mapping[str, list[Payload]]) -> Iterator[tuple[str, EpisodeCandidate]]:
    previous = {later: earlier for _, run in row["runs"] for earlier, later in pairwise(run)}
    openers = {run[0] for is_opening, run in row["runs"] if is_opening}
    for stored in map(Stored._make, row["episodes"]):
        for key, text, offset in _passages(stored, hits.get(stored.node_id)):
            shown = text.strip() if stored.unquoted is None else without_blanks(text)
            episode = _episode(stored, _opening(shown) if key == stored.node_id else shown)
            episode.corrections = corrections_of(text, stored.outdated, offset)
            episode.previous_id, episode.is_opener = previous.get(stored.node_id), stored.node_id in openers
            yield key, episode


def _passages(stored: Stored, hits: list[Payload] | None) -> Iterator[tuple[str, str, int]]:
    """Each with its offset. A hit counts only if its episode is current. A system prompt is no memory."""
    texts = [without_recalled(text) for text in stored.texts] if stored.role != "system" else []
    if hits is None:
        yield from ((stored.node_id, text, 0) for text in texts if text.strip() or stored.unquoted)
    for hit, text in zip(hits or (), texts, strict=False):
        if text.strip() and hit.generation == stored.generation:
            yield hit.chunk_id, text, extent_of(hit.chunk_id)[0]


def _opening(text: str) -> str:
    return text if len(text) <= OPENING_SHOWN else text[:OPENING_SHOWN].rsplit(maxsplit=1)[0] + "…"


def _episode(stored: Stored, text: str) -> EpisodeCandidate:
    said_at = datetime.fromisoformat(stored.written_at)
    spans = (span_of(begins, ends) for begins, ends in stored.stated)
    return EpisodeCandidate(
        "episode",
        stored.id,
        stored.node_id,
        text,
        source_ids=[stored.node_id],
        episode_ids=[stored.id],
        title=stored.title,
        speaker=stored.speaker,
        occurred_at=said_at,
        is_message=stored.kind == "message",
        is_pinned=stored.pinned,
        role=stored.role,
        session_id=stored.session_id,
        names=[name["name"] for name in json.loads(stored.names_json or "[]")] if stored.kind == "message" else [],
        # What it tells as past, or brings to an end, does not outdate it.
        stated=[span for span in spans if span.ends > said_at],
        unquoted=stored.unquoted or [],
    )


def span_of(valid_at: str | None, invalid_at: str | None) -> Span:
    return Span(
        datetime.fromisoformat(valid_at) if valid_at else EARLIEST,
        datetime.fromisoformat(invalid_at) if invalid_at else LATEST,
    )


async def read_chunks(
    graph: Graph, query: str, matches: Mapping[str, Match], node_ids: Collection[str]
) -> dict[str, ChunkCandidate]:
    wanted: list[Row] = [{"id": key, "generation": match.payload.generation} for key, match in matches.items()]
    wanted += [{"id": node_id} for node_id in sorted(node_ids) if node_id not in matches]
    rows = await graph.read(QUERIES["read_chunks"], wanted=wanted, name_keys=_name_keys(query)) if wanted else []
    return {chunk["id"]: _chunk(chunk) for row in rows for chunk in row["chunks"]}


def _name_keys(query: str) -> list[str]:
    words = list(WORD.finditer(query))[:MOST_NAME_WORDS]
    names = (
        query[first.start() : last.end()]
        for place, first in enumerate(words)
        for last in words[place : place + LONGEST_NAME_WORDS]
    )
    return sorted(set(map(name_key, names)))


def _chunk(row: Row) -> ChunkCandidate:
    place = {name: row[name] for name in ("document_id", "page", "title")}
    text = without_blanks(row["text"]) if row["has_blanks"] else row["text"]
    chunk = ChunkCandidate("chunk", row["id"], row["id"], text, [row["document_id"]], block_kind=row["kind"], **place)
    chunk.corrections = corrections_of(row["text"], row["outdated"])
    for entity in row["named"]:
        chunk.mark("library_entity", 1.0 if entity["is_own"] else MENTIONED_ELSEWHERE, entity["name"])
    return chunk
