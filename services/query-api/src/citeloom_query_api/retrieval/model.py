"""Search and recall as the API shows them."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citeloom_common.jobs.job import Cause
from citeloom_domain.fields import Moment, SourceId, Strict, UserId
from citeloom_domain.memory.summaries import SummarySentence
from citeloom_domain.parsed import Box
from citeloom_query_api.library.visibility import LabelFilter

MAX_QUERY_LENGTH = 10_000
MAX_RESULTS = 200
MAX_DOCUMENT_FILTERS = 1000
RECALLED_ITEMS = 30
QueryText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUERY_LENGTH)]
Year = Annotated[int, Field(ge=0, le=9999)]
ItemKind = Literal["fact", "episode", "chunk", "summary", "intent"]


class SearchRequest(LabelFilter):
    # A misspelt filter must not silently widen the search.
    model_config = ConfigDict(extra="forbid")

    query: QueryText
    k: int = Field(10, ge=1, le=MAX_RESULTS)
    document_ids: list[SourceId] | None = Field(None, max_length=MAX_DOCUMENT_FILTERS)
    year_from: Year | None = Field(None, description="Inclusive. A bound leaves out documents with no year.")
    year_to: Year | None = Field(None, description="Inclusive.")

    @model_validator(mode="after")
    def _years_in_order(self) -> Self:
        if self.year_from is not None and self.year_to is not None and self.year_from > self.year_to:
            raise ValueError("year_from is after year_to")
        return self


class SearchHit(BaseModel):
    text: str
    score: float
    document_id: str
    page: int
    chunk_id: str
    kind: str
    heading: str | None
    start: int
    end: int
    box: Box | None = Field(description="Left, top, right and bottom, in points from the page's top left corner.")
    filename: str
    title: str | None
    year: int | None


class SearchResult(BaseModel):
    items: list[SearchHit]
    warnings: list[Cause] = Field(description="Why the search used keywords alone, if it did.")


class RecallRequest(Strict):
    query: QueryText
    user_id: UserId
    token_budget: int = Field(2000, ge=0, description="The most that `context` may have, in cl100k_base tokens.")
    k: int = Field(RECALLED_ITEMS, ge=1, le=MAX_RESULTS, description="The most items.")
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
