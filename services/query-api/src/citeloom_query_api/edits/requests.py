"""What a caller sends to make an edit."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Literal, Self
from urllib.parse import unquote

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citeloom_common.identifiers import find_arxiv_id, find_doi
from citeloom_common.names import plain_name
from citeloom_common.research.terms import Origin, Split
from citeloom_query_api.fields import MAX_NAME_LENGTH, SourceId

MAX_LISTED = 100
MAX_AUTHORS = 5000
MAX_TITLE_LENGTH = 1000


def _has_words(text: str) -> str:
    words = " ".join(text.split())
    if not plain_name(words):
        raise ValueError("it has no letter or digit")
    if regex.search(r"\p{Cc}", words):
        raise ValueError("it has a control character")
    return words


def _given_name_first(name: str) -> str:
    """Reference managers write "Oskeby, Maren"."""
    family, _, given = name.partition(", ")
    return f"{given} {family}" if given and not regex.fullmatch(r"[JS]r\.?|I+", given) else name


def _bare_doi(text: str) -> str:
    """As a header has it, whether it was copied as a link or with its prefix."""
    if doi := find_doi(unquote(text)):
        return doi
    raise ValueError("a DOI has the form 10.1234/abc")


def _bare_arxiv_id(text: str) -> str:
    if arxiv_id := find_arxiv_id(f"arXiv:{text}"):
        return arxiv_id
    raise ValueError("an arXiv id has the form 2101.00001")


def _real_date(text: str) -> str:
    with suppress(ValueError):
        if regex.fullmatch(r"[12]\d{3}(-\d\d){0,2}", text) and date.fromisoformat(f"{text}-01-01"[:10]):
            return text
    raise ValueError("a date has the form 2021, 2021-05 or 2021-05-10")


Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH), AfterValidator(_has_words)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Merge(_Request):
    action: Literal["merge"]
    ids: list[SourceId] = Field(min_length=2, max_length=MAX_LISTED, description="Entities or papers. The first stays.")


class SplitOff(_Request):
    action: Literal["split"]
    id: SourceId = Field(description="An entity, or a paper with several versions.")
    document_ids: list[SourceId] = Field([], max_length=MAX_LISTED, description="Where it means something else.")
    names: list[Name] = Field([], max_length=MAX_LISTED, description="The spellings that mean something else.")

    @model_validator(mode="after")
    def _takes_something(self) -> Self:
        if not (self.document_ids or self.names):
            raise ValueError("give the document_ids or the names to split off")
        return self


class Rename(_Request):
    action: Literal["rename"]
    id: SourceId
    name: Name


class HeaderFields(_Request):
    """Only those that are sent are changed. Null clears one."""

    title: Annotated[str, StringConstraints(max_length=MAX_TITLE_LENGTH), AfterValidator(_has_words)] | None = None
    authors: list[Annotated[Name, AfterValidator(_given_name_first)]] | None = Field(None, max_length=MAX_AUTHORS)
    year: int | None = Field(None, ge=1000, le=2999)
    date: Annotated[Name, AfterValidator(_real_date)] | None = None
    venue: Name | None = None
    doi: Annotated[Name, AfterValidator(_bare_doi)] | None = None
    arxiv_id: Annotated[Name, AfterValidator(_bare_arxiv_id)] | None = None

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give at least one field")
        if self.year and self.date and not self.date.startswith(str(self.year)):
            raise ValueError("the year is not that of the date")
        return self


class CorrectHeader(_Request):
    action: Literal["correct_header"]
    document_id: SourceId
    fields: HeaderFields


class CellFields(_Request):
    """Only those that are sent are changed. With none, the cell is confirmed as it is, and no longer held."""

    value: float = Field(0, allow_inf_nan=False)
    method: Name = ""
    dataset: Name = ""
    metric: Name | None = None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: Name | None = None
    setting: Name | None = None
    origin: Origin = "baseline_run"
    held: bool = Field(False, description="True keeps the result out of every analysis.")


class CorrectCell(_Request):
    action: Literal["correct_cell"]
    result_id: SourceId
    fields: CellFields = CellFields()


EditRequest = Annotated[Merge | SplitOff | Rename | CorrectHeader | CorrectCell, Field(discriminator="action")]
