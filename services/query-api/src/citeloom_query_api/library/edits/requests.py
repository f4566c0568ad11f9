"""What a caller sends to make an edit."""

from typing import Annotated, Literal, Self

import regex
from pydantic import AfterValidator, Field, model_validator

from citeloom_domain.fields import SourceId, Strict
from citeloom_domain.research.catalogue import MAX_AUTHORS, ArxivId, Date, Doi, Name, Title
from citeloom_domain.research.ontology import Origin, Split

MAX_LISTED = 100


def _given_name_first(name: str) -> str:
    """Reference managers write "Oskeby, Maren"."""
    family, _, given = name.partition(", ")
    return f"{given} {family}" if given and not regex.fullmatch(r"[JS]r\.?|I+", given) else name


class Merge(Strict):
    action: Literal["merge"]
    ids: list[SourceId] = Field(min_length=2, max_length=MAX_LISTED, description="Entities or papers. The first stays.")


class SplitOff(Strict):
    action: Literal["split"]
    id: SourceId = Field(description="An entity, or a paper with several versions.")
    document_ids: list[SourceId] = Field([], max_length=MAX_LISTED, description="Where it means something else.")
    names: list[Name] = Field([], max_length=MAX_LISTED, description="The spellings that mean something else.")

    @model_validator(mode="after")
    def _takes_something(self) -> Self:
        if not (self.document_ids or self.names):
            raise ValueError("give the document_ids or the names to split off")
        return self


class Rename(Strict):
    action: Literal["rename"]
    id: SourceId
    name: Name


class HeaderFields(Strict):
    """Only those that are sent are changed. Null clears one."""

    title: Title | None = None
    authors: list[Annotated[Name, AfterValidator(_given_name_first)]] | None = Field(None, max_length=MAX_AUTHORS)
    year: int | None = Field(None, ge=1000, le=2999)
    date: Date | None = None
    venue: Name | None = None
    doi: Doi | None = None
    arxiv_id: ArxivId | None = None

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give at least one field")
        if self.year and self.date and not self.date.startswith(str(self.year)):
            raise ValueError("the year is not that of the date")
        return self


class CorrectHeader(Strict):
    action: Literal["correct_header"]
    document_id: SourceId
    fields: HeaderFields


class CellFields(Strict):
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


class CorrectCell(Strict):
    action: Literal["correct_cell"]
    result_id: SourceId
    fields: CellFields = CellFields()


EditRequest = Annotated[Merge | SplitOff | Rename | CorrectHeader | CorrectCell, Field(discriminator="action")]
