"""What callers send to memory. Every model refuses unknown fields, so a misspelt filter never widens anything."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from citeloom_domain.fields import Moment, ShortText, SourceId, Strict, UserId
from citeloom_domain.memory import keys
from citeloom_domain.memory.assertions import Category
from citeloom_domain.memory.episodes import EpisodeText, NewEpisode
from citeloom_query_api.base.paging import DEFAULT_LIMIT, MAX_CURSOR_LENGTH, MAX_LIMIT, Paging

MAX_EPISODES = 1000
MAX_FACT_LENGTH = 1000


FactText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_FACT_LENGTH)]
Origin = Literal["user", "model", "document"]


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
    title: ShortText | None = None
    speaker: ShortText | None = None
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
    session_id: ShortText | None = None
    pinned: bool | None = None


class FactFilter(OfUserOrLibrary, PageRequest):
    valid_at: Moment | None = Field(None, description="True in the world at this time. By default, now.")
    known_at: Moment | None = Field(None, description="As we knew it at this time. By default, now.")
    all_times: bool = Field(False, description="Whenever it was true, in place of `valid_at`.")
    subject: ShortText | None = Field(None, description="Any of its names.")
    entity_id: SourceId | None = Field(None, description="Its subject or its object.")
    predicate: ShortText | None = None
    category: Category | None = None
    origin: Origin | None = None
    pinned: bool | None = None
    archived: bool | None = None

    @model_validator(mode="after")
    def _one_kind_of_time(self) -> Self:
        if self.all_times and self.valid_at:
            raise ValueError("give either valid_at or all_times")
        return self


def owner_key(user_id: str | None) -> str:
    return keys.user_key(user_id) if user_id else keys.LIBRARY


def owner_parameters(user_id: str | None) -> dict[str, Any]:
    """For a statement that reads one user's memory, or the library's, unless it is being erased."""
    return {"user": owner_key(user_id), "owner_id": keys.owner_id(owner_key(user_id))}
