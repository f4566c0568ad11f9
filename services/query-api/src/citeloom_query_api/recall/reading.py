"""Reading candidates from the graph. The index finds, and the graph decides."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_common.memory import keys
from citeloom_common.memory.passages import extent_of, passage_id
from citeloom_common.memory.recalled import without_recalled
from citeloom_common.names import name_key
from citeloom_query_api.recall.candidates import Chunk, Episode
from citeloom_query_api.recall.cues import EARLIEST, LATEST, WORD, Span
from citeloom_query_api.recall.searching import Match

QUERIES = queries_beside(__file__)
# Turns on either side of a seed.
REACH = 2
EPISODES_PER_PERIOD = 30
# An episode that the index did not find is shown by its first passage. That may come after some recalled text.
OPENING_READ, OPENING_SHOWN = 12_000, 1000
LONGEST_NAME_WORDS = 4
MOST_NAME_WORDS = 60
# For a chunk that mentions a named entity, in any paper but the one that brought it in.
MENTIONED_ELSEWHERE = 0.4


async def read_episodes(
    graph: Graph,
    user: str,
    matches: Sequence[Match] = (),
    node_ids: Collection[str] = (),
    seed_ids: Sequence[str] = (),
    periods: Sequence[Span] = (),
) -> dict[str, Episode]:
    """By the id of their passage in the index, or by their node's where the index did not find them."""
    wanted: list[Row] = [
        {"id": hit.source_id, "generation": hit.generation, "extent": list(extent_of(hit.chunk_id))}
        for hit, *_ in matches
    ]
    rows = await graph.rows(
        QUERIES["read_episodes"],
        user=user,
        owner_id=keys.owner_id(user),
        wanted=[*wanted, *({"id": node_id} for node_id in sorted(node_ids))],
        seed_ids=list(seed_ids),
        periods=[[moment.astimezone(UTC).isoformat(timespec="microseconds") for moment in each] for each in periods],
        reach=REACH,
        per_period=EPISODES_PER_PERIOD,
        opening=OPENING_READ,
    )
    # A system prompt is sent with every turn, and is no memory.
    return {key: episode for row in rows if row["role"] != "system" for key, episode in _passages(row)}


def _passages(row: Row) -> Iterator[tuple[str, Episode]]:
    found = [passage_id(row["node_id"], tuple(extent)) for extent in row["extents"]]
    for key, stored in zip(found or [row["node_id"]], row["texts"], strict=True):
        if text := without_recalled(stored).strip():
            yield key, _episode(row, text if found else _opening(text))


def _opening(text: str) -> str:
    return text if len(text) <= OPENING_SHOWN else text[:OPENING_SHOWN].rsplit(maxsplit=1)[0] + "…"


def _episode(row: Row, text: str) -> Episode:
    return Episode(
        "episode",
        row["id"],
        row["node_id"],
        text,
        source_ids=[row["node_id"]],
        episode_ids=[row["id"]],
        occurred_at=datetime.fromisoformat(row["written_at"]),
        is_message=row["kind"] == "message",
        stated=[span_of(*times) for times in row["stated"]],
        **{name: row[name] for name in ("title", "speaker", "role", "session_id", "previous_id", "names")},
    )


def span_of(valid_at: str | None, invalid_at: str | None) -> Span:
    return Span(
        datetime.fromisoformat(valid_at) if valid_at else EARLIEST,
        datetime.fromisoformat(invalid_at) if invalid_at else LATEST,
    )


async def read_chunks(
    graph: Graph, query: str, matches: Mapping[str, Match], node_ids: Collection[str]
) -> dict[str, Chunk]:
    wanted: list[Row] = [{"id": key, "generation": match.payload.generation} for key, match in matches.items()]
    wanted += [{"id": node_id} for node_id in sorted(node_ids) if node_id not in matches]
    rows = await graph.rows(QUERIES["read_chunks"], wanted=wanted, name_keys=_name_keys(query)) if wanted else []
    return {row["id"]: _chunk(row) for row in rows}


def _name_keys(query: str) -> list[str]:
    words = list(WORD.finditer(query))[:MOST_NAME_WORDS]
    names = (
        query[first.start() : last.end()]
        for place, first in enumerate(words)
        for last in words[place : place + LONGEST_NAME_WORDS]
    )
    return sorted(set(map(name_key, names)))


def _chunk(row: Row) -> Chunk:
    place = {name: row[name] for name in ("document_id", "page", "title")}
    chunk = Chunk("chunk", row["id"], row["id"], row["text"], [row["document_id"]], block_kind=row["kind"], **place)
    for entity in row["named"]:
        chunk.mark("library_entity", 1.0 if entity["is_own"] else MENTIONED_ELSEWHERE, entity["name"])
    return chunk
