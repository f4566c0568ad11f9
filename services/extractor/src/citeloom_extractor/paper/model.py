"""What the extractor finds in a paper."""

from typing import Literal

from pydantic import BaseModel

from citeloom_domain.parsed import Box
from citeloom_domain.research.ontology import Origin, Split

Kind = Literal["method", "dataset", "metric", "task"]


class Named(BaseModel, frozen=True):
    """A name, and the words that it was taken from. The two differ where "Ours" stands for a method."""

    name: str
    kind: Kind
    start: int
    end: int


class ExtractedTask(Named, frozen=True):
    # The paper's methods and datasets that are for this task.
    of: tuple[str, ...] = ()


class ExtractedResult(BaseModel):
    method: Named
    label: str
    dataset: Named | None
    metric: Named | None
    higher_is_better: bool | None
    split: Split | None
    subset: str | None
    setting: str | None
    value: float
    spread: float | None
    printed: str
    origin: Origin
    confidence: float = 1.0
    held: bool = False
    # Why the confidence is not higher.
    doubts: list[str]
    table: str | None
    page: int
    start: int
    end: int
    box: Box | None
    # Which number of an "a/b" cell it is.
    part: int
    # The LLM and prompt that interpreted its header, if one did.
    read_by: str | None = None
    # The ids of the user's corrections of it.
    edit_ids: list[str] = []


class PaperFindings(BaseModel):
    results: list[ExtractedResult] = []
    proposes: list[Named] = []
    introduces: list[Named] = []
    uses: list[Named] = []
    evaluates_on: list[Named] = []
    tasks: list[ExtractedTask] = []
