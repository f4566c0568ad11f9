"""What a caller sends to make an edit."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from citeloom_common.names import plain_name
from citeloom_common.research.terms import Origin, Split
from citeloom_query_api.fields import MAX_NAME_LENGTH, SourceId

MAX_LISTED = 100
MAX_AUTHORS = 5000
MAX_TITLE_LENGTH = 1000


def _has_words(text: str) -> str:
    if not plain_name(text):
        raise ValueError("it has no letter or digit")
    return " ".join(text.split())


def _bare_doi(text: str) -> str:
    """As a header has it, whether it was copied as a link or with its prefix."""
    _, prefix, rest = text.strip().lower().partition("10.")
    if "/" not in rest:
        raise ValueError("a DOI has the form 10.1234/abc")
    return prefix + rest


def _bare_arxiv_id(text: str) -> str:
    bare = text.strip().lower().rpartition("/abs/")[2].removeprefix("arxiv:").strip()
    number, _, revision = bare.rpartition("v")
    return number if number[-1:].isdigit() and revision.isdigit() else bare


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
    authors: list[Name] | None = Field(None, max_length=MAX_AUTHORS)
    year: int | None = Field(None, ge=1000, le=2999)
    date: str | None = Field(None, pattern=r"^[12]\d{3}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$")
    venue: Name | None = None
    doi: Annotated[Name, AfterValidator(_bare_doi)] | None = None
    arxiv_id: Annotated[Name, AfterValidator(_bare_arxiv_id)] | None = None

    @model_validator(mode="after")
    def _is_not_empty(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give at least one field")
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
