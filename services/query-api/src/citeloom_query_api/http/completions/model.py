"""As much of OpenAI's request as Citeloom reads. The rest is passed on."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from citeloom_domain.fields import MAX_NAME_LENGTH, ShortText, Strict
from citeloom_query_api.http.access.users import NamedUsers

MAX_MESSAGES = 10_000


class Message(BaseModel):
    model_config = ConfigDict(extra="allow")

    role: str
    content: str | list[dict[str, Any]] | None = None
    name: str | None = Field(None, max_length=MAX_NAME_LENGTH, description='Who "I" is in a user\'s message.')

    @property
    def text(self) -> str:
        parts = [self.content] if isinstance(self.content, str) else [part.get("text") for part in self.content or ()]
        return "\n\n".join(part for part in parts if isinstance(part, str)).strip()


class MemoryOptions(Strict):
    session_id: ShortText | None = Field(None, description="By default, one for each day.")
    token_budget: int | None = Field(None, ge=0, description="For what is recalled. With 0, nothing is.")
    read_only: bool | None = Field(None, description="Store nothing.")
    documents: bool = Field(True, description="Recall from the library too.")


class CompletionRequest(BaseModel):
    model_config = ConfigDict(extra="allow")

    messages: list[Message] = Field(min_length=1, max_length=MAX_MESSAGES)
    model: str | None = Field(None, description="Whatever it names, the configured model answers.")
    stream: bool | None = None
    user: str | None = Field(None, max_length=MAX_NAME_LENGTH, description="Whose memory it is.")
    safety_identifier: str | None = Field(None, max_length=MAX_NAME_LENGTH, description="In place of `user`.")
    citeloom: MemoryOptions = Field(MemoryOptions(), description="It is not passed on.")

    @property
    def named_users(self) -> NamedUsers:
        """OpenAI has replaced `user`, and a program that has followed must not pour all its users into one memory."""
        if self.user:
            return [("`user`", self.user)]
        return [("`safety_identifier`", self.safety_identifier)] if self.safety_identifier else []

    def passed_on(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True, exclude={"citeloom"})


class ListedModel(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "citeloom"


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[ListedModel]
