"""What recall takes and gives."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from citeloom_common.jobs.job import Cause
from citeloom_domain.memory.summaries import SummarySentence
from citeloom_query_api.base.fields import UserId
from citeloom_query_api.memory.requests import Moment, Strict
from citeloom_query_api.retrieval.search import MAX_QUERY_LENGTH, MAX_RESULTS

ItemKind = Literal["fact", "episode", "chunk", "summary", "intent"]


class RecallRequest(Strict):
    query: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUERY_LENGTH)]
    user_id: UserId
    token_budget: int = Field(2000, ge=0, description="The most that `context` may have, in cl100k_base tokens.")
    k: int = Field(30, ge=1, le=MAX_RESULTS, description="The most items.")
    documents: bool = Field(True, description="Search the library too.")
    rewrite: bool = Field(False, description="Have a model rewrite the query as questions, and search by them too.")
    asked_at: Moment | None = Field(None, description='What "now" and "last week" are read against. By default, now.')


class RecalledItem(BaseModel):
    n: int = Field(description="Its mark in the context.")
    kind: ItemKind
    text: str
    score: float = Field(description="The sum of its `signals`. It compares the items of one reply.")
    reasons: list[str] = Field(description="Why it was chosen, the strongest reason first.")
    signals: dict[str, float] = Field({}, description="What each signal has added to its score.")
    id: str | None = Field(None, description="That of the fact, episode, chunk, summary or intent.")
    episode_ids: list[str] = []
    document_id: str | None = None
    page: int | None = None
    title: str | None = None
    speaker: str | None = None
    occurred_at: datetime | None = None
    valid_at: datetime | None = Field(None, description="A fact's.")
    invalid_at: datetime | None = Field(None, description="When a fact, or all that an episode states, ceased to hold.")
    sentences: list[SummarySentence] = Field([], description="A summary's, each with its sources.")
    is_cut: bool = Field(False, description="Only a part of it was within the budget.")


class Recalled(BaseModel):
    context: str = Field(description="The items as one `<memory>` block for a prompt, or empty.")
    tokens: int
    items: list[RecalledItem] = Field(description="Best first.")
    questions: list[str] = Field([], description="What a model rewrote the query as.")
    warnings: list[Cause] = []
    # The nodes of all episodes and documents that it quotes.
    source_ids: list[str] = Field([], exclude=True)
