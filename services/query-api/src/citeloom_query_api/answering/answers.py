"""Questions and answers as the API shows them."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from citeloom_common.jobs.job import Cause
from citeloom_domain.fields import SessionId, UserId
from citeloom_domain.parsed import Box
from citeloom_query_api.library.visibility import LabelFilter

MAX_QUESTION_LENGTH = 1000


class AskRequest(LabelFilter):
    model_config = ConfigDict(extra="forbid")

    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_LENGTH)]
    session_id: SessionId | None = Field(None, description="Keeps the question there. A new id starts a session.")
    user_id: UserId | None = Field(None, description="Whose memory, session, insights and reading list are meant.")
    use_model: bool = Field(True, description="Whether a configured language model may word the answer.")


class Evidence(BaseModel):
    document_id: str
    page: int
    quote: str = Field(description="The sentence, or the table's row, as the document has it.")
    title: str | None = Field(None, description="The document's title, or else its file's name.")
    box: Box | None = Field(None, description="Around the words or the cell that bear the fact out.")
    node_id: str | None = Field(None, description="The result, claim or other item that was found there.")


class Said(BaseModel):
    episode_id: str
    quote: str
    speaker: str | None = None
    said_at: datetime | None = None


class AnswerFact(BaseModel):
    n: int
    text: str
    evidence: list[Evidence] = Field(description="Empty only for what the user wrote.")
    said: list[Said] = Field([], description="The words of the user's episodes that it rests on.")
    queries: list[int] = Field([], description="The positions, in the answer's `queries`, of those that found it.")


class QueryRun(BaseModel):
    name: str
    cypher: str
    params: dict[str, Any]


class About(BaseModel):
    id: str
    name: str
    kind: str


class Choice(BaseModel):
    id: str
    label: str
    question: str = Field(description="The question with this meaning in it, to be asked as it is.")


class Clarification(BaseModel):
    text: str
    choices: list[Choice] = []


class Answer(BaseModel):
    answer: str = Field(description="Each sentence ends with the numbers of its facts, as in [1].")
    verdict: bool | None = Field(None, description="For a yes-or-no question that the graph can decide.")
    facts: list[AnswerFact] = []
    queries: list[QueryRun] = []
    clarification: Clarification | None = None
    intent: str = Field(description="What the question was taken to ask for.")
    about: list[About] = []
    worded_by: str | None = Field(None, description="The language model that worded it, if one did.")
    warnings: list[Cause] = Field([], description="Faults of a model, which the answer had to do without.")
    question_id: str | None = Field(None, description="Its id in the session, if it was asked in one.")


class Step(BaseModel):
    name: Literal["understand", "plan", "run", "attach", "check", "answer", "remember"]
    detail: str
    round: int | None = None
