"""Episodes as the API shows them."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from citeloom_common.errors import StoreDown
from citeloom_common.graph.store import Graph, Row, Transaction, queries_beside
from citeloom_common.jobs.job import Cause, Job
from citeloom_domain import limits
from citeloom_domain.memory import keys
from citeloom_domain.memory.episodes import SKIP_REASONS, EpisodeKind, Role, Skip
from citeloom_domain.memory.markers import SecretKind, masked_kinds
from citeloom_domain.parsed import Notice
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.requests import EpisodeFilter, owner_parameters
from citeloom_query_api.memory.unit_of_work import read_jobs

QUERIES = queries_beside(__file__)


class EpisodeProgress(BaseModel):
    id: str
    user_id: str
    status: Literal["queued", "processing", "retrying", "paused", "done", "partial", "failed"]
    stage: str | None = Field(None, description="Where it is, or where it failed.")
    warnings: list[Notice] = Field(description="What a limit kept from being read.")
    error: Cause | None = Field(None, description="Why it is not going on, or what is missing.")
    job_id: str | None = Field(None, description="Its batch, as `/dead-letters` names it.")
    redacted: list[SecretKind] = Field(description="The kinds of secret that are masked in its text, title or speaker.")


class Receipt(EpisodeProgress):
    is_new: bool


class EpisodeEntity(BaseModel, title="NamedThing"):
    id: str
    name: str
    link: Literal["spoken_by", "about", "mentions"]


class Concept(BaseModel):
    id: str
    phrase: str = Field(description="As this episode has it.")
    weight: float = Field(description="Against its best phrase, which has 1.")


class RelatedText(BaseModel):
    type: Literal["episode", "chunk"]
    id: str
    document_id: str | None = Field(description="A chunk's.")
    weight: float = Field(description="The cosine of the two texts' vectors.")


class Episode(EpisodeProgress):
    session_id: str | None = None
    kind: EpisodeKind
    role: Role
    speaker: str | None = None
    title: str | None = None
    text: str
    occurred_at: datetime
    utc_offset_minutes: int = Field(description="The writer's, against which its relative dates were read.")
    created_at: datetime
    pinned: bool
    information: float | None = Field(None, description="From 0 to 1, once it has been read.")
    emotion: float | None = None
    skipped: Cause | None = Field(description="Why it has yielded no facts, if it has not.")
    model_facts_dropped: int | None = Field(
        None, description="How many of a model's facts its words did not bear out, once a model has read it."
    )
    fact_ids: list[str]
    entities: list[EpisodeEntity]
    concepts: list[Concept]
    related: list[RelatedText]


def progress_of(job: Job | None, warnings: list[Notice]) -> dict[str, Any]:
    """`warnings` are the episode's own. Its job, which is deleted when it is done, speaks for the whole batch."""
    every = [*warnings, *(job.warnings if job else ())]
    missing = next((Cause(code=each.code, message=each.message) for each in every if each.partial), None)
    if job is None:
        return {"status": "partial" if missing else "done", "error": missing, "warnings": warnings, "job_id": None}
    failure = next((step.cause for step in reversed(job.history) if step.cause), None) if job.attempts else None
    status = "paused" if job.paused else "retrying" if job.unfinished and job.attempts else job.status
    error = job.error or job.paused or failure or missing
    return {"status": status, "stage": job.stage, "error": error, "warnings": warnings, "job_id": job.id}


async def read_warnings(graph: Graph, episodes: list[tuple[str, str]]) -> list[list[Notice]]:
    """Those of each episode, which is given by its user's id and its own."""
    ids = [keys.episode_node_id(keys.user_key(user_id), episode_id) for user_id, episode_id in episodes]
    found = {}
    # They are stored by now, and a caller who was told of a failure would send them again.
    with suppress(StoreDown):
        found = {row["id"]: _warnings(row) for row in await graph.rows(QUERIES["read_warnings"], ids=ids)}
    return [found.get(each, []) for each in ids]


def _warnings(stored: Row) -> list[Notice]:
    cut = [limits.EPISODE_CHARACTERS.notice(count)] if (count := stored.get("characters_cut")) else []
    return cut + [Notice.model_validate_json(each) for each in stored.get("warnings") or ()]


async def note_cut(graph: Graph | Transaction, node_id: str, whole_text: str) -> None:
    """Gives an episode its warning, if it holds only the start of this text."""
    if (count := len(whole_text) - limits.EPISODE_CHARACTERS.most) > 0:
        await graph.rows(QUERIES["note_cut"], id=node_id, count=count)


async def list_episodes(graph: Graph, wanted: EpisodeFilter, node_id: str = "") -> Page[Episode]:
    paging = wanted.paging
    filters = wanted.model_dump(include={"session_id", "pinned"}) | paging.parameters
    rows = await graph.rows(QUERIES["read_episodes"], id=node_id, **owner_parameters(wanted.user_id), **filters)
    jobs = await read_jobs(graph, (row["episode"]["job_id"] for row in rows))
    return paging.page(rows, lambda row: _episode(row, jobs.get(row["episode"]["job_id"])))


async def read_episode(graph: Graph, user_id: str, episode_id: str) -> Episode:
    node_id = keys.episode_node_id(keys.user_key(user_id), episode_id)
    for episode in (await list_episodes(graph, EpisodeFilter(user_id=user_id), node_id)).items:
        return episode
    raise not_found("episode")


def _episode(row: Row, job: Job | None) -> Episode:
    stored = row["episode"]
    offset = datetime.fromisoformat(stored["written_at"]).utcoffset()
    skip = stored.get("skipped") or (None if job and job.status != "partial" else _why_no_facts(row))
    related = [each | {"type": "chunk" if each["document_id"] else "episode"} for each in row["related"]]
    derived = {
        "id": stored["episode_id"],
        "redacted": masked_kinds(stored["text"], stored.get("title"), stored.get("speaker")),
        "utc_offset_minutes": offset.total_seconds() // 60 if offset else 0,
        "skipped": Cause(code=skip, message=SKIP_REASONS[skip]) if skip else None,
        "fact_ids": sorted({fact_id for fact_id, part in row["parts"] if part == "evidence"}),
        "entities": list({(each["id"], each["link"]): each for each in row["entities"]}.values()),
        "concepts": _strongest_first(row["concepts"]),
        "related": _strongest_first(related),
    }
    return Episode.model_validate(stored | progress_of(job, _warnings(stored)) | derived)


def _strongest_first(links: list[Row]) -> list[Row]:
    return sorted(links, key=lambda link: (-link["weight"], link["id"]))


def _why_no_facts(row: Row) -> Skip | None:
    """These depend on the user's other episodes, and so are not stored."""
    parts = {part for _, part in row["parts"]}
    if "evidence" in parts:
        return None
    if row["has_twin"] or "duplicate" in parts:
        return "duplicate"
    # An assertion that only ends a fact has had its effect.
    return "recalled" if parts else None if row["has_assertions"] else "nothing_stated"
