"""What callers send to memory. Every model refuses unknown fields, so a misspelt filter never widens anything."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citeloom_domain import limits
from citeloom_domain.memory.assertions import Category
from citeloom_domain.memory.episodes import EpisodeKind, Role
from citeloom_query_api.base.fields import MAX_NAME_LENGTH, SourceId, UserId
from citeloom_query_api.base.paging import DEFAULT_LIMIT, MAX_CURSOR_LENGTH, MAX_LIMIT, Paging

MAX_EPISODES = 1000
MAX_TEXT_LENGTH = limits.EPISODE_CHARACTERS.most
MAX_FACT_LENGTH = 1000
# Leaves room to count back or forward from any time that is accepted.
YEARS = range(1000, 9000)


def _in_range(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(f"the year must be from {YEARS.start} to {YEARS.stop - 1}")
    return moment


def _not_blank(text: str) -> str:
    if text.isspace():
        raise ValueError("must not be blank")
    return text


Moment = Annotated[AwareDatetime, AfterValidator(_in_range)]
# For a time whose offset says nothing. Neo4j refuses an offset of more than 18 hours, which RFC 3339 allows.
Instant = Annotated[Moment, AfterValidator(lambda moment: moment.astimezone(UTC))]
Label = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_not_blank)]
EpisodeText = Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH), AfterValidator(_not_blank)]
FactText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_FACT_LENGTH)]
Origin = Literal["user", "model", "document"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewEpisode(Strict):
    id: Label | None = Field(None, description="Unique for its user. Sending it again adds nothing.")
    user_id: UserId
    session_id: Label | None = None
    kind: EpisodeKind = "message"
    role: Role = "user"
    speaker: Label | None = Field(None, description='Who "I" is. By default, the `user_id`.')
    title: Label | None = Field(None, description="What a text is about.")
    text: EpisodeText
    occurred_at: Moment | None = Field(None, description="With the writer's own offset. By default, now.")

    @model_validator(mode="after")
    def _json_is_json(self) -> Self:
        try:
            if self.kind == "json":
                json.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the kind is json, but the text is not: {error}") from None
        return self


class NewEpisodes(Strict):
    episodes: list[NewEpisode] = Field(min_length=1, max_length=MAX_EPISODES)
    wait: bool = Field(False, description="Answer only when reads show them.")


class SomeChange(Strict):
    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.given():
            raise ValueError("give at least one field to change")
        return self

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class EpisodeChange(SomeChange):
    text: EpisodeText | None = None
    title: Label | None = None
    speaker: Label | None = None
    occurred_at: Moment | None = None
    pinned: bool | None = None


class FactChange(SomeChange):
    text: FactText | None = None
    object: FactText | None = None
    category: Category | None = None
    valid_at: Moment | None = None
    invalid_at: Moment | None = None
    pinned: bool | None = None


class OfUser(Strict):
    user_id: UserId


class OfUserOrLibrary(Strict):
    user_id: UserId | None = Field(None, description="Without it, only what the workspace's documents state.")


class PageRequest(Strict):
    cursor: str | None = Field(None, max_length=MAX_CURSOR_LENGTH)
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=MAX_LIMIT)

    @property
    def paging(self) -> Paging:
        return Paging(self.cursor, self.limit)


class EpisodeFilter(OfUser, PageRequest):
    session_id: Label | None = None
    pinned: bool | None = None


class FactFilter(OfUserOrLibrary, PageRequest):
    valid_at: Moment | None = Field(None, description="True in the world at this time. By default, now.")
    known_at: Moment | None = Field(None, description="As we knew it at this time. By default, now.")
    all_times: bool = Field(False, description="Whenever it was true, in place of `valid_at`.")
    subject: Label | None = Field(None, description="Any of its names.")
    entity_id: SourceId | None = Field(None, description="Its subject or its object.")
    predicate: Label | None = None
    category: Category | None = None
    origin: Origin | None = None
    pinned: bool | None = None
    archived: bool | None = None

    @model_validator(mode="after")
    def _one_kind_of_time(self) -> Self:
        if self.all_times and self.valid_at:
            raise ValueError("give either valid_at or all_times")
        return self
