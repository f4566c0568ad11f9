"""The format of a gold graph: what some papers really say, to score a workspace against or to load into one."""

import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from citeloom_domain.research.ontology import CitationIntent, ClaimType, Origin, RelationType, Split
from citeloom_domain.text.names import plain_name

MAX_NAME_LENGTH = 1000
MAX_TEXT_LENGTH = 10_000
WHOLE_DATASET = "all"
_SPLITS: dict[str, Split] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "val", "valid", "validation"), "dev"),
    "test": "test",
}


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value] if value else []


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _real_date(text: str) -> str:
    datetime.date.fromisoformat(f"{text}-01-01"[:10])
    return text


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT_LENGTH)]
Date = Annotated[str, StringConstraints(pattern=r"^[0-9]{4}(-[0-9]{2}){0,2}$"), AfterValidator(_real_date)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]
_ANY_CASE = BeforeValidator(_lower)


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_is_absent(cls, data: Any) -> Any:
        is_object = isinstance(data, dict)
        return {key: value for key, value in data.items() if value not in (None, "")} if is_object else data


class Paper(_Part):
    id: Name
    title: Name
    in_library: bool = True
    file: Name | None = None
    year: int | None = Field(None, ge=1000, le=2999)
    date: Date | None = None
    venue: Name | None = None
    authors: list[Name] = []
    # Each has one item for each author.
    author_ids: list[Name] = []
    affiliations: list[Annotated[list[Name], BeforeValidator(_listed)]] = []


class Entity(_Part):
    id: Name
    name: Name
    aliases: list[Name] = []
    short: Name | None = None
    task: Name | None = None
    higher_is_better: bool | None = None

    @property
    def spellings(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.name, self.short, *self.aliases))))


class Link(_Part):
    src: Name
    dst: Name
    basis: Text = ""
    reason: Text = ""


class Citation(Link):
    intent: Annotated[CitationIntent, _ANY_CASE] | None = None
    ref_no: Count | None = None


class Relation(Link):
    type: Annotated[RelationType, _ANY_CASE]


class Result(_Part):
    id: Name
    paper: Name
    method: Name
    dataset: Name
    metric: Name | None = None
    value: Annotated[float, BeforeValidator(_not_boolean), Field(allow_inf_nan=False)]
    split: Name | None = None
    subset: Name | None = None
    origin: Annotated[Origin, _ANY_CASE] | None = None
    setting: Name | None = None
    reported_as: Name | None = None
    quoted_from: Name | None = None
    page: Count = 1

    @property
    def part(self) -> tuple[str | None, str | None]:
        """The split and the subset. A `split` that is not train, dev or test names a subset."""
        if split := _SPLITS.get(plain_name(self.split or "").removesuffix("set")):
            return split, _subset(self.subset)
        return None, _subset(self.subset or self.split)


def _subset(name: str | None) -> str | None:
    return None if plain_name(name or "") == WHOLE_DATASET else name


class Scope(NamedTuple):
    dataset: str
    part: str
    metric: str


class Claim(_Part):
    id: Name
    paper: Name
    text: Annotated[Text, Field(min_length=1)]
    type: Annotated[ClaimType, _ANY_CASE] | None = None
    about: list[Name] = []
    scope: list[Annotated[Name, Field(pattern=r"^[^|]+\|[^|]*\|[^|]*$")]] = []
    page: Count = 1

    @property
    def scopes(self) -> list[Scope]:
        return [Scope(*map(str.strip, each.split("|"))) for each in self.scope]


class Gold(_Part):
    """A section that is absent says nothing. One that is empty says that there are none."""

    papers: list[Paper] = []
    methods: list[Entity] = []
    datasets: list[Entity] = []
    metrics: list[Entity] = []
    tasks: list[Entity] = []
    authors: list[Entity] = []
    institutions: list[Entity] = []
    venues: list[Entity] = []
    results: list[Result] = []
    claims: list[Claim] = []
    cites: list[Citation] = []
    proposes: list[Link] = []
    introduces: list[Link] = []
    uses: list[Link] = []
    evaluates_on: list[Link] = []
    extends: list[Link] = []
    similar_to: list[Link] = []
    reproduces: list[Link] = []
    corrects: list[Link] = []
    claim_relations: list[Relation] = []
    conflicts_with_result: list[Link] = []

    def has(self, section: str) -> bool:
        return section in self.model_fields_set

    def sections_by_id(self) -> dict[str, str]:
        return {item.id: section for section in NODE_SECTIONS for item in getattr(self, section)}


# The sections that hold entities, with each one's type in the graph.
ENTITY_SECTIONS = {
    "methods": "Method",
    "datasets": "Dataset",
    "metrics": "Metric",
    "tasks": "Task",
    "authors": "Author",
    "institutions": "Institution",
    "venues": "Venue",
}
NODE_SECTIONS = ("papers", *ENTITY_SECTIONS, "results", "claims")
# The sections that hold links, with the sections that each may join.
LINK_SECTIONS = {
    "cites": [("papers", "papers")],
    "proposes": [("papers", "methods")],
    "introduces": [("papers", "datasets")],
    "uses": [("papers", "methods"), ("papers", "datasets")],
    "evaluates_on": [("papers", "datasets")],
    "extends": [("methods", "methods")],
    "similar_to": [("methods", "methods")],
    "reproduces": [("results", "results"), ("papers", "papers")],
    "corrects": [("results", "results"), ("papers", "papers")],
    "claim_relations": [("claims", "claims")],
    "conflicts_with_result": [("claims", "results"), ("results", "results")],
}
