"""Papers as the API shows them."""

from typing import Any

from pydantic import BaseModel, Field

from citeloom_common.parsed import Box
from citeloom_query_api.findings.reading import Findings


class Author(BaseModel):
    id: str | None = Field(description="The author's entity. A stub's authors have none.")
    name: str
    affiliations: list[str] = []


class Section(BaseModel):
    title: str
    number: str | None
    level: int
    page: int
    parent: int | None = Field(description="An index into the paper's sections.")
    appendix: bool


class CitingSentence(BaseModel):
    text: str = Field(description="In a table, the row.")
    marker: str
    page: int
    section: str | None
    start: int
    end: int
    box: Box | None


class Reference(BaseModel):
    """One entry of the reference list, with its fields as that entry gives them."""

    id: str
    paper_id: str
    in_library: bool
    label: str | None = None
    title: str | None = None
    authors: list[str]
    year: int | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None
    text: str
    page: int
    intent: str | None = None
    contexts: list[CitingSentence]


class PaperSummary(BaseModel):
    id: str
    in_library: bool
    title: str | None = None
    year: int | None = None
    date: str | None = Field(None, description="As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.")
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    authors: list[Author]
    document_ids: list[str] = Field(description="The first is the one that the other fields come from.")


class Paper(PaperSummary, Findings):
    abstract: str | None = None
    sections: list[Section] = []
    references: list[Reference] = []
    claims: list[dict[str, Any]] = []
