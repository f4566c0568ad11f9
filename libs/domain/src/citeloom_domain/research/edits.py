"""The user's own edits. They are evidence of the highest rank: the rest is derived with them, and again without."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from citeloom_domain.parsed import Box
from citeloom_domain.research.ontology import Origin, Split

# The scope of an edit that belongs to no one document.
LIBRARY = "library"


class EntityChange(BaseModel):
    # Maps each proposing paper's own key to its entity's key, so that a later namesake cannot take the entity over.
    held: dict[str, str] = {}


class MergeEntities(EntityChange):
    action: Literal["merge_entities"] = "merge_entities"
    # Entity keys. The first is the one that stays.
    keys: list[str]


class SplitEntity(EntityChange):
    """Takes the mentions of some names, in some sources or in all, to an entity of their own."""

    action: Literal["split_entity"] = "split_entity"
    # Each a name's key, and its long form's or "".
    names: list[tuple[str, str]]
    source_ids: list[str]
    key: str


class RenameEntity(EntityChange):
    action: Literal["rename_entity"] = "rename_entity"
    key: str
    name: str


class MergePapers(BaseModel):
    action: Literal["merge_papers"] = "merge_papers"
    # A key of each paper's records.
    keys: list[str]


class SplitPaper(BaseModel):
    """Its document is no version of any other."""

    action: Literal["split_paper"] = "split_paper"


class CorrectHeader(BaseModel):
    action: Literal["correct_header"] = "correct_header"
    # Only those that the user gave. None clears a field.
    fields: dict[Literal["title", "authors", "year", "date", "venue", "doi", "arxiv_id"], list[str] | str | int | None]


class CellAnchor(BaseModel):
    """Finds a cell again after a new parse, when its offsets may have changed."""

    page: int
    quote: str
    label: str
    part: int
    start: int
    box: Box | None = None
    # Whether the user saw it with a language model's reading of its header.
    read_by_llm: bool = False


class CellFields(BaseModel):
    value: float | None = None
    method: str | None = None
    dataset: str | None = None
    metric: str | None = None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: str | None = None
    setting: str | None = None
    origin: Origin | None = None
    held: bool | None = None


class CorrectCell(BaseModel):
    action: Literal["correct_cell"] = "correct_cell"
    anchor: CellAnchor
    # Only those that are set count.
    fields: CellFields


Change = MergeEntities | SplitEntity | RenameEntity | MergePapers | SplitPaper | CorrectHeader | CorrectCell
CHANGE: TypeAdapter[Change] = TypeAdapter(Annotated[Change, Field(discriminator="action")])


def change_json(change: Change) -> str:
    return change.model_copy(update={"action": change.action}).model_dump_json(exclude_unset=True)
