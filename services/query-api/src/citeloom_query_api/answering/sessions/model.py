"""Sessions and what they hold, as the API shows them."""

from datetime import datetime
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, StringConstraints, model_validator

from citeloom_domain.fields import MAX_NAME_LENGTH, SessionId, SourceId, Strict, UserId
from citeloom_domain.ids import digest
from citeloom_domain.text.dates import in_utc
from citeloom_query_api.answering.answers import About, Answer, AnswerFact

MAX_NOTE_LENGTH = 10_000
MAX_LINKS = 50
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NOTE_LENGTH)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]
Moment = Annotated[AwareDatetime, AfterValidator(in_utc)]


class SessionKey(NamedTuple):
    """Two users may give their sessions the same id."""

    user_id: str | None
    session_id: str

    @property
    def node_id(self) -> str:
        return sessions_prefix(self.user_id) + digest(self.session_id)


def sessions_prefix(user_id: str | None) -> str:
    return f"session_{digest(user_id or '')}_"


class NewSession(Strict):
    id: SessionId | None = Field(None, description="One is made up if it is left out.")
    user_id: UserId | None = None
    title: Title | None = None


class SessionChange(Strict):
    title: Title


class Session(BaseModel):
    id: str
    user_id: str | None
    title: str | None = Field(description="Its first question, unless it was given one.")
    created_at: datetime
    active_at: datetime
    last_visit: datetime = Field(description="When its user had last been here, before the present visit.")


class AskedQuestion(BaseModel):
    id: str
    question: str
    asked_at: datetime
    about: list[About]
    answer: Answer | None = Field(description="As it was given. Null once a source that it drew on has been deleted.")


class NewInsight(Strict):
    text: Note | None = None
    question_id: SourceId | None = Field(None, description="A question of this session, whose facts are saved.")
    facts: list[int] | None = Field(None, max_length=MAX_LINKS, description="Their numbers. By default, all.")
    about: list[SourceId] = Field([], max_length=MAX_LINKS, description="Entities and papers, beside those it names.")

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.question_id is None and (self.text is None or self.facts is not None):
            raise ValueError("give a text, or the question_id whose facts are to be saved")
        return self


class Insight(BaseModel):
    id: str
    session_id: str
    created_at: datetime
    text: str | None
    facts: list[AnswerFact]
    facts_erased: bool = Field(description="Whether its facts went with a source that was deleted.")
    about: list[About]


class ReadingChange(Strict):
    note: Note | None = None
    read: bool = False


class Reading(BaseModel):
    id: str
    session_id: str
    paper_id: str
    title: str | None = Field(description="Null if the paper is no longer in the workspace.")
    in_library: bool
    note: str | None
    read: bool
    added_at: datetime


class Arrival(BaseModel):
    document_id: str
    paper_id: str | None
    title: str
    added_at: datetime
    concerns: list[About] = Field(description="What the session is about, and this document names or cites.")
