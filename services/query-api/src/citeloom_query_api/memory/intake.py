"""Accepting, changing and erasing episodes. Each is stored before the caller gets an answer."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records.erasure import erase_one, erase_with_echoes
from citeloom_common.settings import Settings
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import NewEpisode
from citeloom_domain.memory.markers import SecretKind, masked_kinds
from citeloom_domain.memory.withholding import stored_quotes, withheld_properties
from citeloom_query_api.base.jobs import ERASURE_WAIT_SECONDS, replay
from citeloom_query_api.base.problems import Problem, invalid, required
from citeloom_query_api.base.redaction import is_same_text, redact
from citeloom_query_api.memory.episodes import Receipt, progress_of, read_warnings
from citeloom_query_api.memory.requests import EpisodeChange
from citeloom_query_api.memory.unit_of_work import Change, UnitOfWork, lock_existing, read_jobs
from citeloom_query_api.memory.users import erasure_job_id

QUERIES = queries_beside(__file__)

# A batch is one transaction in each stage, and a later message waits for it.
EPISODES_PER_BATCH = 100
CHARACTERS_PER_BATCH = 50_000


class Accepted(NamedTuple):
    id: str
    user_id: str
    job_id: str
    is_new: bool
    redacted: list[SecretKind]


async def accept_episodes(
    unit: UnitOfWork, episodes: list[NewEpisode], idempotency_key: str | None, wait_seconds: float
) -> list[Receipt]:
    """The episodes must have been redacted. One that is stored already is retried if it has failed."""
    graph, new = unit.workspace.graph, with_ids_and_times(episodes, idempotency_key)
    await unit.wait([erasure_job_id(each.user_id) for each in new], ERASURE_WAIT_SECONDS)
    accepted, _ = await unit.run(partial(add_episodes, episodes=new))
    for job in (await read_jobs(graph, (each.job_id for each in accepted if not each.is_new))).values():
        await replay(unit.workspace, unit.context.stores.queue, job.id, unit.correlation_id)
    left = await unit.wait([each.job_id for each in accepted], wait_seconds)
    warnings = await read_warnings(graph, [(each.user_id, each.id) for each in accepted])
    return [
        Receipt(**each._asdict() | progress_of(left.get(each.job_id), own))
        for each, own in zip(accepted, warnings, strict=True)
    ]


def with_ids_and_times(episodes: list[NewEpisode], idempotency_key: str | None) -> list[NewEpisode]:
    """Those with no time are a microsecond apart, so that they keep their order."""
    start = datetime.now(UTC) - timedelta(microseconds=len(episodes))
    return [
        episode.model_copy(
            update={
                "id": episode.id or (digest(idempotency_key, number) if idempotency_key else uuid.uuid4().hex),
                "occurred_at": episode.occurred_at or start + timedelta(microseconds=number),
            }
        )
        for number, episode in enumerate(episodes)
    ]


async def add_episodes(change: Change, episodes: list[NewEpisode]) -> list[Accepted]:
    """All of them, or none. The caller redacts them first, since that is too slow to do under the lock."""
    for user_id in sorted({episode.user_id for episode in episodes}):
        await change.open(user_id)
    rows = [_row(episode, change.generation, number) for number, episode in enumerate(episodes)]
    stored = await _find(change, [row["id"] for row in rows])
    known, by_user = dict(stored), defaultdict(list)
    for row in rows:
        if known.setdefault(row["id"], row) is row:
            by_user[row["user_key"]].append(row)
        elif not await is_same_text(known[row["id"]]["text"], row["text"]):
            detail = f"The user has an episode “{row['episode_id']}” with another text. Nothing was added."
            raise Problem(409, "episode_exists", detail)
    for user, own in by_user.items():
        for batch in _batches(own):
            await _store(change, user, batch)
    return [_accepted(known[row["id"]], is_new=known[row["id"]] is row) for row in rows]


def _accepted(stored: Row, *, is_new: bool) -> Accepted:
    redacted = masked_kinds(stored["text"], stored.get("title"), stored.get("speaker"))
    return Accepted(stored["episode_id"], stored["user_id"], stored["job_id"], is_new, redacted)


def position_of(moment: datetime, generation: int, number: int) -> str:
    """Sorts by a time in UTC, and then by arrival."""
    return f"{moment.isoformat(timespec='microseconds')} {generation:016d} {number:04d}"


def _row(episode: NewEpisode, generation: int, number: int) -> Row:
    assert episode.id is not None
    assert episode.occurred_at is not None
    user, moment = keys.user_key(episode.user_id), episode.occurred_at.astimezone(UTC)
    occasion, words = episode.session_id or moment.date(), episode.text.casefold().split()
    return episode.model_dump(exclude={"id", "occurred_at"}) | {
        "id": keys.episode_node_id(user, episode.id),
        "episode_id": episode.id,
        "user_key": user,
        "occurred_at": moment,
        "written_at": episode.occurred_at.isoformat(),
        "position": position_of(moment, generation, number),
        "generation": generation,
        "pinned": False,
        # To say the same again on another occasion is a repeat, and adds evidence.
        "text_key": digest(user, occasion, episode.role, episode.speaker, episode.title, *words),
    }


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    for row in rows:
        characters = sum(len(each["text"]) for each in (*batch, row))
        if batch and (len(batch) == EPISODES_PER_BATCH or characters > CHARACTERS_PER_BATCH):
            yield batch
            batch = []
        batch.append(row)
    yield batch


async def _find(change: Change, node_ids: list[str]) -> dict[str, Row]:
    rows = await change.transaction.rows(QUERIES["find_episodes"], ids=node_ids)
    return {row["episode"]["id"]: row["episode"] for row in rows}


async def _store(change: Change, user: str, rows: list[Row], erased_keys: list[str] | None = None) -> None:
    """`erased_keys` are given where the rows replace episodes that have just been erased."""
    ids = [row["id"] for row in rows]
    erased_ids = None if erased_keys is None else ids
    job = await change.add_job(user, Topic.EPISODES_ADDED, erased_keys or (), episode_ids=ids, erased_ids=erased_ids)
    await change.transaction.rows(QUERIES["add_episodes"], rows=rows, job_id=job.id)
    for row in rows:
        row["job_id"] = job.id


async def _locked(change: Change, user_id: str, episode_id: str) -> Row:
    user = keys.user_key(user_id)
    await lock_existing(change.transaction, user, "episode")
    node_id = keys.episode_node_id(user, episode_id)
    return required((await _find(change, [node_id])).get(node_id), "episode")


async def erase_episode(change: Change, user_id: str, episode_id: str) -> None:
    """Its words go at once, with the replies that echo it. The job deletes their vectors, and derives facts again."""
    episode = await _locked(change, user_id, episode_id)
    erased = await erase_with_echoes(change.transaction, [episode["id"]])
    await change.add_job(episode["user_key"], Topic.EPISODES_READ, erased.dirty_keys, erased_ids=erased.ids)


async def change_episode(
    change: Change, user_id: str, episode_id: str, wanted: EpisodeChange, settings: Settings
) -> None:
    """Any change but a pin erases the episode, and adds it again as it is now."""
    episode, fields = await _locked(change, user_id, episode_id), wanted.given()
    pinned = fields.pop("pinned", episode["pinned"])
    if not fields:
        await change.transaction.rows(QUERIES["pin_episode"], id=episode["id"], pinned=pinned)
        return
    before = {name: episode.get(name) for name in NewEpisode.model_fields}
    try:
        after = NewEpisode.model_validate(before | {"id": episode_id, "occurred_at": episode["written_at"]} | fields)
    except ValidationError as error:
        raise invalid(error.errors()[0]["msg"]) from None
    # All of it, since the fields that stay may have been stored unredacted.
    after = await redact(after, settings)
    kept = {"pinned": pinned, "forgotten_ids": episode.get("forgotten_ids")}
    kept |= {} if wanted.text else {"characters_cut": episode.get("characters_cut")}
    row = _row(after, change.generation, 0) | kept | ({} if wanted.occurred_at else {"position": episode["position"]})
    row |= withheld_properties(after.text, stored_quotes(episode.get("withheld_json")))
    await _store(change, episode["user_key"], [row], await erase_one(change.transaction, episode["id"]))
