"""Claims and numbers as the analyses show them, and the links between two of them."""

from typing import Literal

from pydantic import BaseModel, Field


class PaperName(BaseModel):
    id: str
    title: str | None = None
    year: int | None = None
    in_library: bool = True


class Statement(BaseModel):
    """A claim or a result."""

    id: str
    paper: PaperName
    document_id: str
    page: int
    text: str = Field(description="A claim's sentence, or a result's row label and cell.")


class Link(BaseModel):
    """From the newer statement to the older."""

    type: Literal["supports", "contradicts", "qualifies", "beaten", "misquotes", "quotes", "reproduces", "corrects"]
    source: Statement
    target: Statement
    basis: str | None = None
