"""Episodes: those that the index matched with the turns around them, those of a period, and those asked for by id."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.vectors.index import Payload
from citeloom_domain.memory import keys
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.withholding import corrections_of, without_blanks
from citeloom_query_api.retrieval.candidates import EARLIEST, LATEST, EpisodeCandidate, IndexMatch, Span
from citeloom_query_api.retrieval.retrievers.index import Matches
from citeloom_query_api.retrieval.scope import RetrievalScope

QUERIES = queries_beside(__file__)
# How many of the best matches are read with their neighbours, and how many turns on either side.
WITH_NEIGHBOURS, REACH = 16, 2
EPISODES_PER_PERIOD = 30
# An episode that the index did not find is shown by its first passage. That may come after some recalled text.
OPENING_READ, OPENING_SHOWN = 12_000, 1000


class _StoredEpisode(NamedTuple):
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


async def retrieve_episodes(
    scope: RetrievalScope,
    matches: Matches,
    best: Sequence[IndexMatch] = (),
    node_ids: Collection[str] = (),
    periods: Sequence[Span] = (),
) -> list[EpisodeCandidate]:
    """`best` are those of the `matches` that are to be read. The turns around the first of them are read too."""
    if not (scope.user and (best or node_ids or periods)):
        return []
    hits = defaultdict(list)
    for hit, *_ in best:
        hits[hit.source_id].append(hit)
    rows = await scope.workspace.graph.read(
        QUERIES["read_episodes"],
        user=scope.user,
        owner_id=keys.owner_id(scope.user),
        ids=[*hits, *sorted(each for each in node_ids if each not in hits and keys.owner_of(each) == scope.user)],
        extents={node_id: [list(keys.extent_of(hit.chunk_id)) for hit in own] for node_id, own in hits.items()},
        periods=[[moment.astimezone(UTC).isoformat(timespec="microseconds") for moment in each] for each in periods],
        seeds=min(len(hits), WITH_NEIGHBOURS),
        reach=REACH,
        per_period=EPISODES_PER_PERIOD,
        opening=OPENING_READ,
    )
    episodes = {key: each for row in rows for key, each in _episodes(row, hits) if each.node_id not in scope.left_out}
    for key, match in matches.by_id.items():
        # An episode that was read from its start may be one of the weaker matches too, if that is its first passage.
        opening = episodes.get(match.payload.source_id)
        if episode := (opening if opening and keys.extent_of(key)[0] < len(opening.text) else episodes.get(key)):
            episode.found_by = match
    return list(episodes.values())


def _episodes(row: Row, hits: Mapping[str, list[Payload]]) -> Iterator[tuple[str, EpisodeCandidate]]:
    """Each with the id of its passage in the index, or with its node's if it was read from its start."""
    previous = {later: earlier for _, run in row["runs"] for earlier, later in pairwise(run)}
    openers = {run[0] for is_opening, run in row["runs"] if is_opening}
    for stored in map(_StoredEpisode._make, row["episodes"]):
        for key, text, offset in _passages(stored, hits.get(stored.node_id)):
            shown = text.strip() if stored.unquoted is None else without_blanks(text)
            episode = _episode(stored, _opening(shown) if key == stored.node_id else shown)
            episode.corrections = corrections_of(text, stored.outdated, offset)
            episode.previous_id, episode.is_opener = previous.get(stored.node_id), stored.node_id in openers
            yield key, episode


def _passages(stored: _StoredEpisode, hits: list[Payload] | None) -> Iterator[tuple[str, str, int]]:
    """Each with its offset. A hit counts only if its episode is current. A system prompt is no memory."""
    texts = [without_recalled(text) for text in stored.texts] if stored.role != "system" else []
    if hits is None:
        yield from ((stored.node_id, text, 0) for text in texts if text.strip() or stored.unquoted)
    for hit, text in zip(hits or (), texts, strict=False):
        if text.strip() and hit.generation == stored.generation:
            yield hit.chunk_id, text, keys.extent_of(hit.chunk_id)[0]


def _opening(text: str) -> str:
    return text if len(text) <= OPENING_SHOWN else text[:OPENING_SHOWN].rsplit(maxsplit=1)[0] + "…"


def _episode(stored: _StoredEpisode, text: str) -> EpisodeCandidate:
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
        # A fact that had ended when the episode was written does not make it outdated.
        stated=[span for span in spans if span.ends > said_at],
        unquoted=stored.unquoted or [],
    )


def span_of(valid_at: str | None, invalid_at: str | None) -> Span:
    return Span(
        datetime.fromisoformat(valid_at) if valid_at else EARLIEST,
        datetime.fromisoformat(invalid_at) if invalid_at else LATEST,
    )
