"""What a caller sends to chat, and what comes back."""

import base64
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Base64Encoder, BaseModel, ConfigDict, EncodedBytes, Field, model_validator

from citeloom_common.jobs.job import Cause
from citeloom_common.llm.streaming import Delta, Retraction
from citeloom_common.settings import Settings
from citeloom_domain.fields import MAX_ID_LENGTH, ShortText, Strict, UserId
from citeloom_domain.memory.episodes import MAX_TEXT_LENGTH, EpisodeText
from citeloom_query_api.library.documents.records import Document
from citeloom_query_api.retrieval.model import RecalledItem

STAGE = "chat"
MAX_ATTACHMENTS = 10
MAX_HISTORY = 1000
Role = Literal["user", "assistant"]
Kept = Literal["memory", "buffer", "nowhere"]
MessageId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"\S")]


class ChatMessage(Strict):
    role: Role
    text: EpisodeText
    speaker: ShortText | None = None


class Turn(ChatMessage):
    id: str
    occurred_at: datetime
    kept: Kept = Field(description="`memory` for an episode, and `buffer` for a turn of a read-only chat.")
    node_id: str = Field(exclude=True)


class _ExactBase64(Base64Encoder):
    """pydantic's own skips what is not base64, and would store the rest as if it were the file."""

    @classmethod
    def decode(cls, data: bytes) -> bytes:
        try:
            # Many encoders break their lines.
            return base64.b64decode(b"".join(data.split()), validate=True)
        except ValueError as error:
            raise ValueError(f"it is not base64: {error}") from None


class Attachment(Strict):
    filename: ShortText
    text: Annotated[str, Field(min_length=1)] | None = None
    content: Annotated[bytes, EncodedBytes(_ExactBase64)] | None = Field(
        None, description="The file's bytes in base64, in place of `text`."
    )

    @model_validator(mode="after")
    def _has_one_body(self) -> Self:
        if (self.text is None) == (self.content is None):
            raise ValueError("give either text or content")
        return self


class ChatRequest(Strict):
    user_id: UserId
    message: EpisodeText
    session_id: ShortText | None = Field(None, description="A new id begins a session. With none, one is made up.")
    id: MessageId | None = Field(None, description="The message's. Sending it again stores nothing twice.")
    speaker: ShortText | None = Field(None, description='Who "I" is. By default, the `user_id`.')
    system: str | None = Field(None, max_length=MAX_TEXT_LENGTH, description="The system prompt. It is not stored.")
    history: list[ChatMessage] | None = Field(
        None, max_length=MAX_HISTORY, description="Earlier turns, oldest first, to show in place of the stored ones."
    )
    attachments: list[Attachment] = Field([], max_length=MAX_ATTACHMENTS)
    token_budget: int | None = Field(None, ge=0, description="For what is recalled. With 0, nothing is.")
    read_only: bool | None = Field(None, description="Keep this turn out of long-term memory.")
    condense: bool | None = Field(None, description="Have the main model condense what is recalled.")
    ingest: bool | None = Field(None, description="Add the attachments to the library. If not, they are refused.")
    rewrite: bool = Field(False, description="Have a model rewrite the message as questions to recall by.")
    documents: bool = Field(True, description="Recall from the library too.")

    def with_defaults(self, settings: Settings) -> Self:
        defaults = {
            "system": settings.chat_system_prompt,
            "token_budget": settings.chat_memory_tokens,
            "read_only": settings.chat_read_only,
            "condense": settings.chat_condense,
            "ingest": settings.chat_ingest,
        }
        return self.model_copy(update={name: value for name, value in defaults.items() if getattr(self, name) is None})


class Citation(BaseModel):
    n: int
    kind: str
    document_id: str | None
    page: int | None
    episode_ids: list[str]
    title: str | None = None
    quote: str | None = Field(None, description="What the model was shown. A repeated reply has none, and no title.")


class RetrievedContext(BaseModel):
    """What the model is shown besides the message."""

    # The published schema name.
    model_config = ConfigDict(title="Grounds")

    context: str = ""
    tokens: int = 0
    items: list[RecalledItem] = []
    is_condensed: bool = False
    turns: int = Field(0, description="How many earlier messages are shown.")
    warnings: list[Cause] = []
    source_ids: list[str] = Field([], exclude=True)


class StoredReply(BaseModel):
    """What is kept of a reply, so that a retry gets the same one."""

    reply: str
    citations: list[Citation]
    model: str | None
    finish_reason: str = Field(description="`stop`, `length`, `content_filter`, or `no_model`.")


class ChatReply(StoredReply):
    session_id: str
    message_id: str
    reply_id: str | None = Field(description="Null if the reply was not stored.")
    kept: Kept = Field(description="Where the message went.")
    recalled: RetrievedContext | None = Field(None, description="Null for a repeated reply.")
    is_repeat: bool = Field(False, description="It was given before to a message with this id.")
    attachments: list[Document] = []
    warnings: list[Cause] = []


Progress = RetrievedContext | Delta | Retraction
