"""An episode, its place in a conversation, and the reasons why one may yield no facts.

A conversation is the turns of one session, or all of a user's messages that have no session.
"""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, model_validator

from citeloom_domain import limits
from citeloom_domain.fields import Moment, ShortText, Strict, UserId, not_blank

EpisodeKind = Literal["message", "text", "json"]
Role = Literal["user", "assistant", "system", "tool"]
MAX_TEXT_LENGTH = limits.EPISODE_CHARACTERS.most
EpisodeText = Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH), AfterValidator(not_blank)]

Skip = Literal[
    "slight",
    "past_limit",
    "duplicate",
    "recalled",
    "system_prompt",
    "assistants_words",
    "transcript",
    "unreadable",
    "nothing_stated",
]
SKIP_REASONS: dict[Skip, str] = {
    "slight": "It is low in both information and emotion.",
    "past_limit": "What it holds is past a limit. Its warnings say which.",
    "duplicate": "It repeats an earlier episode word for word.",
    "recalled": "It only repeats what was recalled from memory.",
    "system_prompt": "A system prompt gives instructions, and states no facts.",
    "assistants_words": "What an assistant says may be a guess or a recollection, and is no evidence.",
    "transcript": "It quotes a conversation, in which “I” need not be the user. Send each turn as an episode.",
    "unreadable": "The reader failed on it. The extractor's log has the cause.",
    "nothing_stated": "No statement was found in it. A question or a supposition is none.",
}


class NewEpisode(Strict):
    id: ShortText | None = Field(None, description="Unique for its user. Sending it again adds nothing.")
    user_id: UserId
    session_id: ShortText | None = None
    kind: EpisodeKind = "message"
    role: Role = "user"
    speaker: ShortText | None = Field(None, description='Who "I" is. By default, the `user_id`.')
    title: ShortText | None = Field(None, description="What a text is about.")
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


class Episode(BaseModel):
    # The node's id, and not the caller's.
    id: str
    user_id: str
    session_id: str | None
    kind: EpisodeKind
    role: Role
    speaker: str | None
    title: str | None
    # Without the sentences of deleted facts, which are blanked.
    text: str
    # In the writer's own zone.
    written_at: AwareDatetime
    generation: int
    # As it was sent, if anything is blanked.
    original_text: str | None = None
    is_read_by_model: bool = False

    def as_written(self) -> "Episode":
        """With blanked sentences restored. Only for the rule-based reader, which needs them to resolve pronouns."""
        return self.model_copy(update={"text": self.original_text or self.text})

    @property
    def voice(self) -> str | None:
        """Who "I" is."""
        return self.speaker or (self.user_id if self.role == "user" else None)


def is_turn(episode: dict[str, Any]) -> bool:
    """Whether it belongs to a conversation. A text does only if it has no title and was sent within a session."""
    is_pasted = episode["kind"] == "text" and episode["session_id"] is not None and episode["title"] is None
    return episode["role"] != "system" and (episode["kind"] == "message" or is_pasted)


def time_of(position: str) -> datetime:
    return datetime.fromisoformat(position.partition(" ")[0])


def position_after(moment: datetime) -> str:
    """A position is a sortable time and a tie-breaker. This one follows every episode up to the moment."""
    return f"{moment.astimezone(UTC).isoformat(timespec='microseconds')} ~"
