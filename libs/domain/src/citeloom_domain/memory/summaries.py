"""A stored summary. It has a `DRAWS_ON` edge to each source whose words it may hold, and is erased with any."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

# A pattern is what recurs among episodes, and a trait what lasts across patterns.
SummaryKind = Literal["community", "session", "synthesis", "pattern", "trait"]
EXTRACTED = "rule:extractive"


class SummarySource(BaseModel):
    """The words that a sentence rests on."""

    model_config = ConfigDict(title="Source")  # The published schema name.

    # The node of the episode or the document.
    source_id: str
    quote: str
    episode_id: str | None = None
    speaker: str | None = None
    document_id: str | None = None
    title: str | None = None
    page: int | None = None
    said_at: datetime | None = Field(None, description="For a document, the start of its year, if that is known.")


class SummarySentence(BaseModel):
    model_config = ConfigDict(title="Sentence")  # The published schema name.

    text: str
    sources: list[SummarySource] = Field(min_length=1)


class Summary(BaseModel):
    id: str
    kind: SummaryKind
    level: int = Field(0, description="A community's. Those of a higher level hold those of the one below.")
    title: str
    sentences: list[SummarySentence]
    size: int = Field(description="How many episodes or documents it stands for.")
    begins: datetime | None = Field(description="The earliest of those that were read for it.")
    ends: datetime | None
    written_at: datetime
    written_by: str = Field(description="The rule or the model.")

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Summary":
        return cls.model_validate_json(stored["summary_json"])

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)
