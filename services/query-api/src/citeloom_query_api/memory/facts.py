"""Facts as the API shows them, at any valid time and as known at any time."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import Category
from citeloom_domain.memory.tiers import Tier, is_permanent
from citeloom_domain.text.periods import Precision
from citeloom_query_api.base.paging import Page
from citeloom_query_api.base.problems import not_found
from citeloom_query_api.memory.requests import FactFilter, Origin

QUERIES = queries_beside(__file__)
TIMES = ("valid_at", "invalid_at", "created_at", "expired_at", "archived_at")
# A fact that is repeated every day would otherwise fill each page.
MAX_QUOTES_LISTED = 5
MAX_VERSIONS = 10_000


class SourceSentence(BaseModel, title="Words"):
    """A sentence of an episode or of a document."""

    quote: str = Field(description="Empty if the sentence also states a fact that has been deleted.")
    start: int
    end: int
    episode_id: str | None
    document_id: str | None
    page: int | None
    speaker: str | None
    said_at: datetime
    read_by: str = Field(description="The rule or model that read it.")


class Ending(BaseModel):
    reason: Literal["replaced", "ended", "stated", "edited"] = Field(
        description="By another value, by a later statement, by its own words, or by the user."
    )
    fact_id: str | None = Field(description="The fact that took its place, if one did.")
    words: SourceSentence | None = Field(description="Null if they are those of a deleted fact.")


class Fact(BaseModel):
    id: str
    text: str
    subject: str
    predicate: str
    object: str
    category: Category
    origin: Origin
    confidence: float = Field(description="That of its surest statement. Repeats do not raise it.")
    valid_at: datetime | None = Field(description="Null if it is not known when it began.")
    invalid_at: datetime | None
    precision: Precision = Field(description="Of the time that its words give, which is that period's start.")
    time_words: str | None = None
    created_at: datetime
    expired_at: datetime | None = Field(description="When this version of it gave way to another.")
    ending: Ending | None
    pinned: bool
    is_edited: bool
    tier: Tier = Field("episodic", description="A semantic fact is permanent.")
    strength: float = Field(1, description="From 0 to 1, as of the last daily cycle.")
    archived_at: datetime | None = Field(None, description="Recall leaves an archived fact out.")
    episode_ids: list[str]
    document_ids: list[str]
    evidence: list[SourceSentence] = Field(
        description=f"The earliest first. A list of facts gives {MAX_QUOTES_LISTED} at most."
    )


class FactHistory(Fact):
    versions: list[Fact] = Field(description="All that has been believed of it, oldest first.")


def users_of(user_id: str | None) -> list[str]:
    """Documents are shared, so what they state is everyone's."""
    return [keys.LIBRARY, *([keys.user_key(user_id)] if user_id else [])]


def require_visible(node_id: str, kind: str, user_id: str | None, what: str) -> None:
    if not node_id.startswith(tuple(f"{kind}_{user}_" for user in users_of(user_id))):
        raise not_found(what)


async def list_facts(graph: Graph, wanted: FactFilter) -> Page[Fact]:
    paging, users = wanted.paging, users_of(wanted.user_id)
    entities = []
    if wanted.subject:
        names = [keys.memory_entity_id(user, wanted.subject) for user in users]
        entities.append(await _entity_filter(graph, names, "subject"))
    if wanted.entity_id:
        entities.append(await _entity_filter(graph, [wanted.entity_id], "subject", "value"))
    rows = await _read(
        graph,
        users=users,
        valid_at=None if wanted.all_times else (wanted.valid_at or datetime.now(UTC)).astimezone(UTC),
        known_at=wanted.known_at and wanted.known_at.astimezone(UTC),
        fields=wanted.model_dump(include={"predicate", "category", "origin"}, exclude_none=True),
        pinned=wanted.pinned,
        archived=wanted.archived,
        entities=entities,
        **paging.parameters,
    )
    return paging.page(rows, lambda row: _fact(row, MAX_QUOTES_LISTED))


async def read_history(graph: Graph, fact_id: str) -> FactHistory:
    rows = await _read(graph, id=fact_id, limit=MAX_VERSIONS)
    if not rows:
        raise not_found("fact")
    return FactHistory(**dict(_fact(rows[-1], None)), versions=[_fact(row, MAX_QUOTES_LISTED) for row in rows])


async def _entity_filter(graph: Graph, ids: list[str], *roles: str) -> Row:
    return await graph.one(QUERIES["read_roots"], ids=ids) | {"roles": list(roles)}


async def _read(graph: Graph, **parameters: Any) -> list[Row]:
    unfiltered: Row = dict.fromkeys(("valid_at", "known_at", "pinned", "archived"))
    unfiltered |= {"fields": {}, "entities": [], "after": [""]}
    return await graph.rows(QUERIES["read_facts"], **{"id": "", "users": []} | unfiltered | parameters)


def _words(row: Row) -> SourceSentence:
    return SourceSentence.model_validate(row | {"document_id": None if row["episode_id"] else row["source_id"]})


def _with_tier(stored: Row) -> Row:
    """A new fact, a pin and an edit show here at once, without waiting for the consolidator's next pass."""
    if is_permanent(stored):
        return stored | {"tier": "semantic", "strength": 1.0, "archived_at": None}
    return stored if stored["tier"] else stored | {"tier": "episodic", "strength": 1.0}


def _fact(row: Row, most_quotes: int | None) -> Fact:
    stored, cause, evidence = _with_tier(row["fact"]), row["cause"], list(map(_words, row["evidence"]))
    reason = stored.get("ending")
    ending = reason and Ending(
        reason=reason,
        fact_id=cause["fact_id"] if cause and reason == "replaced" else None,
        words=_words(cause) if cause and cause["quote"] else None,
    )
    times = {name: stored[name].to_native().astimezone(UTC) if stored.get(name) else None for name in TIMES}
    sources = {
        "episode_ids": list(dict.fromkeys(each.episode_id for each in evidence if each.episode_id)),
        "document_ids": list(dict.fromkeys(each.document_id for each in evidence if each.document_id)),
    }
    return Fact.model_validate(stored | times | sources | {"ending": ending, "evidence": evidence[:most_quotes]})
